#pragma once

#include "editing/ai/tree_history.hpp"
#include "editing/ai/tree_shape.hpp"
#include "editing/workspace.hpp"

#include <map>
#include <memory>
#include <optional>

namespace creator::studio::graphs {

enum class BreakOn : std::uint8_t { Start, Success, Failure, Abort };

/// "starts", "succeeds" and so on.
[[nodiscard]] std::string_view name_of(BreakOn event);

/// One tree of a description, which it keeps alive.
using SharedTree = std::shared_ptr<const TreeDefinition>;

/// For each node that an agent plays, the node of `tree` that it stands for, or 0. The tree may have been edited
/// since the agent got it.
[[nodiscard]] std::vector<NodeId> trace_to_tree(const TreeAgent& agent, const TreeDefinition& tree);
/// The agent of an entity, else of its nearest ancestor that has one.
[[nodiscard]] TreeAgent agent_near(World& world, EntityRef entity);

/// Records agents' histories while the workspace plays, and pauses it at breakpoints.
class TreeDebugger {
public:
    /// Frames of history for an agent.
    static constexpr std::size_t history_frames = 600;
    /// How many agents have a history besides the selected one: those selected before it, then the oldest.
    static constexpr std::size_t recorded_agents = 12;

    struct Hit {
        EntityRef entity;
        std::uint64_t frame = 0;
        SharedTree tree;
        NodeId node = 0;
        BreakOn event = BreakOn::Start;
    };

    /// The workspace must not be updated once this is gone.
    explicit TreeDebugger(Workspace& workspace);
    TreeDebugger(const TreeDebugger&) = delete;
    TreeDebugger& operator=(const TreeDebugger&) = delete;

    /// The selected agent of the playing world, or a dead handle.
    [[nodiscard]] TreeAgent agent() const;
    /// The playing world's agents that play a tree.
    [[nodiscard]] std::vector<EntityRef> agents_of(const TreeDefinition& tree) const;

    /// Starts the history of an agent that was selected since the last frame. The workspace must be playing.
    void choose_recorded();

    /// Call it with each new version of a tree, and before setting breakpoints in it. They move with their nodes.
    void follow(const SharedTree& tree);
    /// A breakpoint stops for the selected agent if that plays the tree, and otherwise for any.
    void set_breakpoint(const TreeDefinition& tree, NodeId node, BreakOn event, bool set);
    /// Without an event, for any.
    [[nodiscard]] bool has_breakpoint(const TreeDefinition& tree, NodeId node, std::optional<BreakOn> event = {}) const;
    [[nodiscard]] std::size_t breakpoint_count() const;
    void clear_breakpoints();
    /// Why the world is paused, if a breakpoint did it.
    [[nodiscard]] const Hit* hit() const;
    /// Called at each hit, once the agent is selected.
    void on_hit(std::function<void(const Hit&)> listener) { on_hit_ = std::move(listener); }

    /// Pauses, and shows an earlier frame until the world steps again.
    void scrub_to(std::uint64_t frame);
    /// The tick to show: the latest, unless scrubbing. The history must not be empty.
    [[nodiscard]] std::size_t shown_tick(const TreeHistory& history) const;

private:
    /// The file and the tree's name.
    using TreeKey = std::pair<std::string, std::string>;

    struct Breakpoints {
        SharedTree tree;
        /// One bit for each `BreakOn`.
        std::map<NodeId, unsigned> events;
    };

    void after_frame();
    void find_agents();

    [[nodiscard]] std::optional<Hit> find_hit(const Breakpoints& breakpoints) const;

    Workspace* workspace_;
    std::map<TreeKey, Breakpoints> breakpoints_;
    std::function<void(const Hit&)> on_hit_;

    std::uint64_t world_serial_ = 0;
    std::vector<EntityRef> agents_;
    /// The most recently selected first.
    std::vector<EntityRef> recorded_;
    bool traces_all_ = false;
    std::optional<Hit> hit_;
    std::optional<std::uint64_t> scrubbed_;
};

} // namespace creator::studio::graphs
