#pragma once

#include <creator/tree_trace.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace creator {

namespace ai {
class TreeSystem;
}

struct Module;

/// Behaviour trees and blackboards.
[[nodiscard]] Module ai_module();

/// A tree or a blackboard as a component names it. Either part may be empty.
struct TreeReference {
    std::string name;
    std::string guid;
    SourceLocation where;
};

/// Finds trees and blackboards for a world. A failure gives null and an error.
/// While a file has not changed, asking again must give the same object.
class TreeSource {
public:
    virtual ~TreeSource() = default;

    virtual std::shared_ptr<const TreeDescription> load_tree(const TreeReference& tree, Diagnostics& diagnostics) = 0;
    virtual std::shared_ptr<const BlackboardDescription> load_blackboard(const TreeReference& blackboard,
                                                                         Diagnostics& diagnostics) = 0;
};

struct TreeCounters {
    /// Agents whose tree was built.
    std::uint64_t alive = 0;
    /// Registered types; the built-in ones are left out.
    std::uint64_t node_types = 0;
    /// Ticks that reached a root.
    std::uint64_t ticks = 0;
    /// Ticks left out because the tree could not be built or its owner was being destroyed.
    std::uint64_t skipped = 0;
    /// The native memory that agents hold now: their records, node states and blackboards.
    std::uint64_t bytes = 0;
};

/// A handle to one BehaviorTreeComponent. Once that is dead, look-ups give empty values and changes do nothing.
/// It must not outlive its world.
class TreeAgent {
public:
    TreeAgent() = default;

    /// Whether the component lives.
    explicit operator bool() const;
    [[nodiscard]] ComponentRef component() const { return component_; }
    /// The root's blackboard, or the one that a node sees. It exists even if the tree could not be built.
    [[nodiscard]] Blackboard blackboard(std::uint32_t node = PlacedNode::none) const;
    /// What is playing: null if no tree was built. It is another object after the file has been reloaded.
    [[nodiscard]] std::shared_ptr<const TreeDescription> description() const;
    /// Valid until the world next steps.
    [[nodiscard]] std::span<const PlacedNode> nodes() const;
    [[nodiscard]] bool is_running(std::uint32_t node) const;
    /// What the root last returned. Empty before the first tick.
    [[nodiscard]] std::optional<NodeStatus> status() const;

    [[nodiscard]] std::uint32_t tick_interval() const;
    /// Ticks every n-th frame, from 1 to 65,535, staggered among agents.
    void set_tick_interval(std::uint32_t frames) const;
    [[nodiscard]] bool is_batched() const;
    /// Lets it tick together with the other batched agents of its tree, node by node, which is faster.
    /// Its own nodes are called as before, but another agent's may be called between two of them.
    void set_batched(bool batched) const;
    /// Before the next tick, aborts what is running and makes every node anew. The blackboard stays.
    void restart() const;

    /// Keeps the last `frames` frames of history; 0 turns that off. A reload of the tree empties it.
    void set_trace_length(std::size_t frames) const;
    /// Null while it is off. Valid until the world next steps.
    [[nodiscard]] const TreeTrace* trace() const;

private:
    friend class Trees;

    TreeAgent(ai::TreeSystem& system, ComponentRef component) : system_(&system), component_(component) {}

    ai::TreeSystem* system_ = nullptr;
    ComponentRef component_;
};

/// The behaviour trees of a world. The first use in a world registers the component type "BehaviorTreeComponent"
/// and the system "Trees". A Trees is a handle: copy it freely, and drop it before the world.
class Trees {
public:
    explicit Trees(World& world);

    /// Where components' `name` and `blackBoardName` are looked up.
    void set_source(std::shared_ptr<TreeSource> source) const;
    /// Asks the source again for all that is in use. What has changed takes effect before the next tick: running
    /// leaves of a changed tree are aborted, values are kept by key, and what is broken leaves the old in use.
    void reload() const;

    /// Adds a component that plays a description. Agents given the same objects share one program.
    /// Mistakes are reported to the world, once.
    TreeAgent add(EntityRef entity, std::shared_ptr<const TreeDescription> tree,
                  std::shared_ptr<const BlackboardDescription> blackboard = nullptr) const;
    [[nodiscard]] TreeAgent find(EntityRef entity) const;

    /// The registered types, C++ and C#, by name. See also `built_in_node_types`.
    [[nodiscard]] std::vector<NodeType> node_types() const;
    [[nodiscard]] TreeCounters counters() const;

private:
    ai::TreeSystem* system_;
};

} // namespace creator
