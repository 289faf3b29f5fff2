#pragma once

#include "ai/board_layout.hpp"
#include "ai/language/expression.hpp"
#include "ai/node_definition.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace creator::ai {

/// Where the executor is: what it does next, to which node, with which status.
class Step {
public:
    enum Code : std::uint8_t {
        Enter,
        /// The node returns the status, and has nothing to clean up.
        Finish,
        /// The same, after aborting the children that run.
        Conclude,
        /// The node's parent is now running, and resumes at it.
        Hold,
        /// The node's parent is a Control, and is told the status.
        Report,
        /// The node's parent notes whether it was skipped.
        Tally,
        /// The node has returned the status, and its post-conditions are due.
        Leave,
        /// Goes on aborting.
        Abort,
        /// The root has returned the status.
        Done,
        NextAgent,
        /// A call waits for the script runtime.
        Yield,
        End,
    };

    constexpr Step(Code code = End, std::uint32_t node = 0, NodeStatus status = NodeStatus::Success)
        : bits_(code | (static_cast<std::uint32_t>(status) << 4) | (node << 8))
    {
    }

    [[nodiscard]] constexpr Code code() const { return static_cast<Code>(bits_ & 15); }
    [[nodiscard]] constexpr NodeStatus status() const { return static_cast<NodeStatus>((bits_ >> 4) & 15); }
    [[nodiscard]] constexpr std::uint32_t node() const { return bits_ >> 8; }

private:
    std::uint32_t bits_;
};

/// A walk below `top` that aborts running nodes, children before their parent.
struct Abortion {
    /// `none` for the whole tree.
    std::uint32_t top = none;
    std::uint32_t spared = none;
    /// The node whose children are being looked at, and the next of them.
    std::uint32_t owner = none;
    std::uint32_t next = 0;
    /// Where the children of `top` that it covers end.
    std::uint32_t end = 0;
    /// The node that wants it, for traces.
    std::uint32_t by = none;
    /// The node that was aborted last, until its `_onHalted` has run.
    std::uint32_t halted = none;
    Step then;
};

/// An agent has one word for each node: these flags, and the child at which the node resumes.
using NodeWord = std::uint16_t;
inline constexpr NodeWord running_flag = 0x8000;
/// The node threw.
inline constexpr NodeWord off_flag = 0x4000;
inline constexpr NodeWord place_mask = 0x3fff;
/// The word of a node whose constructor threw.
inline constexpr NodeWord never_constructed = off_flag | place_mask;

/// As many words as one load can test.
inline constexpr std::uint8_t longest_short_way = 4;

/// A port as one node binds it.
struct BoundPort {
    /// The key's cell and slot, or `none`.
    std::uint32_t offset = none;
    std::uint32_t slot = none;
    /// The literal or, with a key, the default. Empty if there is neither.
    Cell literal;
    /// The literal as written, or the name of a keyed node's key, in the string pool.
    std::uint32_t text = 0;
    ValueType type = ValueType::None;
};

struct PortRange {
    const BoundPort* first = nullptr;
    std::size_t count = 0;
};

/// Nodes lie in the order of `PlacedNode`: a node's first child follows it, and its next sibling is at `end`.
struct alignas(64) ProgramNode {
    Op op = Op::Constant;
    bool scripted = false;
    /// If entering it leads through first children to a leaf that needs nothing but a call, the number of nodes on
    /// that way, both ends included; else 0. While all their words are zero, the leaf is called at once.
    std::uint8_t short_way = 0;
    /// All its children may be skipped, and then so is it.
    bool counts_skips : 1 = false;
    bool has_preconditions : 1 = false;
    /// Each of its results leads to `Step::Leave`.
    bool is_left_slowly : 1 = false;
    /// Among its parent's children.
    std::uint16_t ordinal = 0;
    std::uint16_t child_count = 0;
    std::uint32_t parent = none;
    std::uint32_t end = 0;
    /// Where each status leads, with all the ancestors that only pass it on left out.
    std::array<Step, 5> next;
    /// Its object: an offset in the agent's state, or 0 for `shared`. For a script, the number among the tree's.
    std::uint32_t object = 0;
    Flow (*tick)(void* object, NodeContext& context) = nullptr;
    void* shared = nullptr;
    const detail::KeyTable* keys = nullptr;
};

static_assert(sizeof(ProgramNode) == 64);

/// What is seldom needed of a node.
struct NodeDetails {
    /// In the order of `node_conditions`.
    enum Condition : std::uint8_t { FailureIf, SuccessIf, SkipIf, While, OnSuccess, OnFailure, OnHalted, Post };

    const NodeDefinition* definition = nullptr;
    std::uint32_t scope = 0;
    std::uint32_t first_child = 0;
    std::uint32_t first_port = 0;
    std::uint32_t port_count = 0;
    /// Indices of expressions, or `none`.
    std::uint32_t code = none;
    std::array<std::uint32_t, node_conditions.size()> conditions{none, none, none, none, none, none, none, none};
    /// Where the agent's state has a byte for what the node last returned, or 0 if nothing asks.
    std::uint32_t last_status = 0;
};

/// A compiled tree, which all its agents share.
struct Program {
    std::vector<ProgramNode> nodes;
    std::vector<NodeDetails> details;
    std::vector<PlacedNode> placed;
    std::vector<std::uint32_t> children;
    std::vector<BoundPort> ports;
    std::vector<Expression> expressions;
    std::vector<std::uint32_t> script_nodes;
    /// By script node, for scripts to read directly.
    std::vector<PortRange> script_ports;
    /// The nodes whose objects need a constructor and a destructor.
    std::vector<std::uint32_t> constructed_nodes;
    /// A new agent's node words, then its nodes' objects.
    std::vector<std::byte> initial_state;
    /// A tick may come to something besides an abort that waypoints do not lead through.
    bool has_exits = false;
    /// Some C++ node has an object in each agent's state.
    bool has_objects = false;

    [[nodiscard]] std::uint32_t child(std::uint32_t node, std::uint32_t ordinal) const
    {
        return children[details[node].first_child + ordinal];
    }
    [[nodiscard]] const NodeDefinition& definition(std::uint32_t node) const { return *details[node].definition; }
    [[nodiscard]] std::span<const BoundPort> ports_of(std::uint32_t node) const
    {
        return std::span(ports).subspan(details[node].first_port, details[node].port_count);
    }

    /// What follows when a node returns a status.
    [[nodiscard]] Step route(std::uint32_t node, NodeStatus status) const;
    /// The same, once the node has been left.
    [[nodiscard]] Step route_to_parent(std::uint32_t node, NodeStatus status) const;
    /// The same, where the parent is known to do as its `Op` says.
    [[nodiscard]] Step route_in_parent(std::uint32_t node, NodeStatus status) const;
    /// Whether it is the first child of an IfThenElse without a third. BehaviorTree.CPP does not reset such a node
    /// when it fails, and trees depend on what follows from that.
    [[nodiscard]] bool is_lone_test(std::uint32_t node) const;
    /// Whether an agent's state means the same in both programs.
    [[nodiscard]] bool has_same_state(const Program& other) const;
};

/// Fills `nodes` and the rest from `placed`, `details` and `ports`. The layout must be frozen.
void link(Program& program, BoardLayout& layout);

} // namespace creator::ai
