#pragma once

#include "ai/cell.hpp"

#include <creator/detail/native_node.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace creator::ai {

/// How the executor treats a node. Up to `Relay`, entering a node only leads on to a child, and where each result
/// of a child leads is known when the tree is compiled.
enum class Op : std::uint8_t {
    /// Sequence and Fallback: resumes at the running child.
    Chain,
    /// The same, from the first child on every tick.
    Reactive,
    /// IfThenElse.
    Branch,
    /// One child, whose status is translated.
    Relay,
    Condition,
    Action,
    Guard,
    /// Directs its children by returning a `Flow`.
    Control,
    Constant,
};

using StatusMap = std::array<NodeStatus, 5>;

inline constexpr StatusMap same_status{NodeStatus::Success, NodeStatus::Failure, NodeStatus::Aborted,
                                       NodeStatus::Running, NodeStatus::Skipped};

/// What is wrong with a built-in node's literals, if anything.
struct LiteralMistake {
    std::string cause;
    std::string remedy;
};

/// A node as written, with a literal for each port that has one.
struct NodeLiterals {
    const TreeNode& node;
    std::span<const Cell> ports;
    const StringPool& strings;
};

/// All that the compiler knows of a node type. It outlives every program that uses it.
struct NodeDefinition {
    NodeType type;
    Op op = Op::Action;
    detail::NodeFunctions functions;
    std::shared_ptr<void> prototype;
    /// By port, for a C++ type: where its member lies in an object.
    std::vector<std::uint32_t> port_members;
    /// Its calls are yielded to the script runtime.
    bool scripted = false;

    std::uint32_t min_children = 0;
    std::uint32_t max_children = 0;
    /// The result of a node without children, which then does nothing else.
    std::optional<NodeStatus> childless;
    /// Chain and Reactive: the status that leads to the next child.
    NodeStatus goes_on = NodeStatus::Success;
    /// Relay and Guard: the node's status by its child's.
    StatusMap statuses = same_status;
    /// As the kinds of a .bt file do: Aborted is no Failure, and the place survives an abort.
    bool creator_engine_rules = false;
    /// It may return Skipped although no child did.
    bool skips = false;
    /// The first port names a key, with or without braces.
    bool keyed = false;
    /// Ports case_1 and up are added, one for each child but the last.
    bool has_cases = false;
    /// The first port is a script: a test, unless the node is an action.
    bool has_code = false;
    /// The first byte of its object is set at each write of its first port's key.
    bool watches_key = false;
    /// It asks `Executor::was_child_skipped`.
    bool retries_skipped = false;
    /// It asks `Executor::was_left_failed`.
    bool goes_on_if_left_failed = false;
    /// Asked when the node is aborted: whether its last child gets one tick first.
    bool (*wants_cleanup)(void* object, NodeContext& context) = nullptr;
    std::optional<LiteralMistake> (*validate)(const NodeLiterals& literals) = nullptr;
};

/// A user's node of a kind, with no functions or ports yet.
[[nodiscard]] NodeDefinition define_node(std::string name, NodeKind kind);

[[nodiscard]] std::span<const NodeDefinition> built_in_nodes();
/// Also knows the names of BehaviorTree.CPP 3.
[[nodiscard]] const NodeDefinition* find_built_in(std::string_view name, NodeRules rules);
/// What to write in place of a node of BehaviorTree.CPP that does not exist here. Empty for other names.
[[nodiscard]] std::string_view unsupported_node_remedy(std::string_view name);

} // namespace creator::ai
