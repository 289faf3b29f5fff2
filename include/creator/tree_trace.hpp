#pragma once

#include <creator/tree_node.hpp>

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace creator {

/// Nodes are indices in `TreeAgent::nodes`, or `PlacedNode::none`.
struct TraceEvent {
    enum class Kind : std::uint8_t {
        /// `node` is ticked, and was not running.
        Start,
        /// `node` returned `status`.
        Result,
        /// `by` cut off `node`, which was running; none if the tree was restarted. `cause` is the condition, else
        /// the leaf, whose result led there. `key` is the most recently changed of the keys that it read.
        Abort,
        /// `node` read `value` from `key`.
        Read,
        /// `key` went from `previous` to `value`. `node` is none for a write from outside the tree.
        Write,
        /// The pre-condition called `key`, such as "_skipIf", gave `node` the `status` in place of a tick. `value` is
        /// its answer, or empty if its script had to stop. If the node was running, it is then aborted `by` itself.
        Condition,
    };

    Kind kind = Kind::Start;
    NodeStatus status = NodeStatus::Success;
    std::uint32_t node = PlacedNode::none;
    std::uint32_t by = PlacedNode::none;
    std::uint32_t cause = PlacedNode::none;
    /// A subtree's own key has the subtree's path before it, as in "Patrol/goal".
    std::string key;
    Value value;
    Value previous;
};

/// All that happened to one agent in one frame, in order.
struct TraceFrame {
    std::uint64_t frame = 0;
    double time = 0;
    /// The root's status. Empty if keys were written but the tree did not tick.
    std::optional<NodeStatus> status;
    std::vector<TraceEvent> events;
};

/// Oldest first. Frames in which nothing happened are left out.
using TreeTrace = std::deque<TraceFrame>;

} // namespace creator
