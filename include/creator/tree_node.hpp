#pragma once

#include <creator/blackboard.hpp>
#include <creator/tree_description.hpp>

#include <cstddef>
#include <cstdint>

namespace creator {

class World;

namespace ai {
class Executor;
}
namespace detail {
struct NodeBatch;
struct Waypoint;
} // namespace detail

/// Aborted is a leaf's own result, which the kinds of a .bt file pass over and the others take for Failure.
/// Skipped comes from conditions such as `_skipIf`, and from RunOnce: the node takes no part.
/// From a leaf's own call it counts as Failure.
enum class NodeStatus : std::uint8_t { Success, Failure, Aborted, Running, Skipped };

[[nodiscard]] std::string_view to_string(NodeStatus status);

/// What a decorator or a composite does next: tick a child, or return a status.
/// Returning anything but Running aborts the children that are still running.
class Flow {
public:
    constexpr Flow(NodeStatus status) : code_(static_cast<std::uint32_t>(status)) {}

    [[nodiscard]] static constexpr Flow tick_child(std::uint32_t child = 0) { return {tick_code, child}; }
    /// Aborts the other running children first.
    [[nodiscard]] static constexpr Flow switch_to(std::uint32_t child) { return {switch_code, child}; }

private:
    friend class ai::Executor;
    friend struct detail::NodeBatch;
    friend struct detail::Waypoint;

    static constexpr std::uint32_t tick_code = 8;
    static constexpr std::uint32_t switch_code = 9;

    constexpr Flow(std::uint32_t code, std::uint32_t child) : code_(code), child_(child) {}

    std::uint32_t code_;
    std::uint32_t child_ = 0;
};

/// What a node is given. Valid during the call.
class NodeContext {
public:
    NodeContext(const NodeContext&) = delete;
    NodeContext& operator=(const NodeContext&) = delete;

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] EntityRef entity() const;
    /// Inside a SubTree, that subtree's blackboard.
    [[nodiscard]] const Blackboard& blackboard() const { return board_; }
    /// Game seconds since this tree's last tick.
    [[nodiscard]] float dt() const { return dt_; }
    [[nodiscard]] const TreeNode& node() const;
    [[nodiscard]] std::uint32_t child_count() const;
    [[nodiscard]] bool is_child_running(std::uint32_t child) const;

private:
    friend class ai::Executor;
    friend struct detail::NodeBatch;
    friend struct detail::Waypoint;

    explicit NodeContext(World& world) : world_(&world) {}
    ~NodeContext() = default;

    Blackboard board_;
    World* world_;
    float dt_ = 0;
    /// The node being called.
    std::uint32_t current_ = 0;
    /// For a tick along waypoints: the last one that it passed, and the agent's state.
    const detail::Waypoint* waypoint_ = nullptr;
    std::byte* state_ = nullptr;
};

} // namespace creator
