#pragma once

#include "ai/agent.hpp"
#include "ai/node_registry.hpp"

#include <creator/trees.hpp>

#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace creator::ai {

/// False if the name is empty and the GUID is empty or nil.
[[nodiscard]] bool names_something(const TreeReference& reference);

/// What a component names.
struct PlayedTreeNames {
    TreeReference tree;
    TreeReference blackboard;
    /// The tree to play, of those in the file.
    std::string main;
};

/// A tree and a blackboard that agents play together, through every reload of either.
struct PlayedTree {
    PlayedTreeNames names;
    /// The latest versions, which may be ones that did not compile.
    std::shared_ptr<const TreeDescription> tree;
    std::shared_ptr<const BlackboardDescription> blackboard;
    /// What last went wrong in finding them, so that it is not said twice.
    std::string complaint;
    /// Never null once the played tree is made.
    std::unique_ptr<Plan> plan;
};

/// Compiles each played tree of a world once, and again when its files or the node types change.
class PlayedTrees {
public:
    PlayedTrees(AgentStore& store, const NodeRegistry& types) : store_(store), types_(types) {}

    void set_source(std::shared_ptr<TreeSource> source);
    /// Mistakes go to the first caller.
    PlayedTree& named(const PlayedTreeNames& names, Diagnostics& diagnostics);
    PlayedTree& described(std::shared_ptr<const TreeDescription> tree,
                          std::shared_ptr<const BlackboardDescription> blackboard, Diagnostics& diagnostics);

    /// The played tree that the agent plays, or is about to.
    [[nodiscard]] PlayedTree& played_by(const Agent& agent) const;
    /// At once if the agent has not ticked; else before its next tick.
    void assign(Agent& agent, PlayedTree& played);
    /// Makes the agent's state anew from its played tree's plan. Nothing of it may be running.
    void renew(Agent& agent);
    void forget(const Agent& agent) { assigned_.erase(&agent); }

    void request_reload() { reload_requested_ = true; }
    /// Applies what has changed. Nothing may be ticking.
    void refresh();
    /// The latest of each played tree, and those that agents have yet to leave.
    [[nodiscard]] std::vector<Plan*> plans() const;
    /// The agents that have a tree.
    [[nodiscard]] std::size_t built_agents() const;

private:
    using NameKey = std::tuple<std::string, std::string, std::string, std::string, std::string>;

    bool load(PlayedTree& played, Diagnostics& diagnostics);
    bool load_again(PlayedTree& played, Diagnostics& diagnostics);
    std::unique_ptr<Plan> build(PlayedTree& played, std::shared_ptr<const TreeDescription> tree,
                                std::shared_ptr<const BlackboardDescription> blackboard, Diagnostics& diagnostics);
    void rebuild(PlayedTree& played, bool types_changed, Diagnostics& diagnostics);
    void replace_plan(PlayedTree& played, std::unique_ptr<Plan> plan);
    void move_agents();
    void drop_unused();
    template <class Self, class Visit>
    static void for_each_played(Self& self, Visit visit);

    AgentStore& store_;
    const NodeRegistry& types_;
    std::shared_ptr<TreeSource> source_;
    std::map<NameKey, PlayedTree> named_;
    /// Ordered by age, so that nothing depends on addresses.
    std::vector<std::unique_ptr<PlayedTree>> described_;
    std::unordered_map<const Agent*, PlayedTree*> assigned_;
    /// Plans that were replaced, until their last agent has left.
    std::vector<std::unique_ptr<Plan>> retired_;
    std::uint64_t types_revision_ = 0;
    std::uint32_t plan_count_ = 0;
    bool reload_requested_ = false;
};

} // namespace creator::ai
