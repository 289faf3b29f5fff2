#pragma once

#include <creator/trees.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace creator::studio::graphs {

/// What a node last did.
struct NodeActivity {
    /// Aborted also stands for being cut off.
    std::optional<NodeStatus> status;
    /// How many of the tree's ticks ago. A running node's is 0.
    std::size_t age = 0;
};

/// One thing that happened in a tick, in words.
struct TickNote {
    enum class Kind : std::uint8_t { Abort, Write, Start, Finish, Condition };

    Kind kind = Kind::Start;
    std::string text;
    /// For an abort: which key changed, from what, when and by whom. For a condition: the keys that it read.
    std::string detail;
    /// Indices of placed nodes, or `PlacedNode::none`.
    std::uint32_t node = PlacedNode::none;
    std::uint32_t cause = PlacedNode::none;
    std::string key;
    /// The name of the pre-condition that decided, or null.
    const char* condition = nullptr;
};

struct KeyValue {
    std::string key;
    Value value;
    /// Written in this tick.
    bool changed = false;
};

/// A run of ticks in which the same leaf was the last to be ticked.
struct LeafRun {
    std::size_t first = 0;
    std::size_t end = 0;
    std::uint32_t node = PlacedNode::none;
};

/// Reads an agent's trace. A tick is an index into it. Valid until the world next steps.
class TreeHistory {
public:
    /// How many ticks a finished node's status is remembered.
    static constexpr std::size_t memory = 45;

    TreeHistory(const World& world, TreeAgent agent);

    [[nodiscard]] std::size_t size() const { return trace_ != nullptr ? trace_->size() : 0; }
    [[nodiscard]] const TraceFrame& operator[](std::size_t tick) const { return (*trace_)[tick]; }
    [[nodiscard]] std::span<const PlacedNode> nodes() const { return nodes_; }
    /// The last tick at or before a frame, or else the oldest.
    [[nodiscard]] std::size_t tick_at(std::uint64_t frame) const;

    /// One for each placed node.
    [[nodiscard]] std::vector<NodeActivity> activity(std::size_t tick) const;
    /// Aborts first.
    [[nodiscard]] std::vector<TickNote> notes(std::size_t tick) const;
    /// The keys as they were after a tick.
    [[nodiscard]] std::vector<KeyValue> keys(std::size_t tick) const;
    [[nodiscard]] std::vector<LeafRun> leaf_runs() const;

    [[nodiscard]] bool has_abort(std::size_t tick) const;
    [[nodiscard]] bool changes_key(std::size_t tick, std::string_view key) const;
    /// The nearest tick with an abort, after `tick` if `forward` and else before it.
    [[nodiscard]] std::optional<std::size_t> next_abort(std::size_t tick, bool forward) const;

private:
    [[nodiscard]] std::string name_of(std::uint32_t node) const;
    [[nodiscard]] bool is_leaf(std::uint32_t node) const;
    [[nodiscard]] std::string describe_write(const TraceEvent& write) const;
    [[nodiscard]] TickNote explain_abort(std::size_t tick, std::size_t event) const;
    [[nodiscard]] std::string describe_condition(const TraceEvent& decision) const;
    [[nodiscard]] TickNote explain_condition(const TraceFrame& frame, std::size_t event) const;
    [[nodiscard]] std::string explain_key(std::size_t tick, std::size_t event) const;

    const World* world_;
    TreeAgent agent_;
    const TreeTrace* trace_;
    std::span<const PlacedNode> nodes_;
};

/// A value for people: an entity by its name, and text in quotes.
[[nodiscard]] std::string show_value(const World& world, const Value& value);

} // namespace creator::studio::graphs
