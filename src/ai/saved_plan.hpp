#pragma once

#include "ai/played_trees.hpp"

#include <creator/state.hpp>

namespace creator::ai {

/// What a snapshot says of a plan: how to find it again, and what its agents' cells and states mean.
struct SavedPlan {
    struct Key {
        /// The hash of the scope's path.
        std::uint64_t scope = 0;
        std::string name;
        std::uint32_t type = 0;
        /// These three only for a slot.
        std::uint32_t offset = 0;
        std::uint32_t capacity = 0;
        Cell initial = {};
    };

    [[nodiscard]] static SavedPlan of(const Plan& plan);

    void visit_state(StateVisitor& visitor);

    PlayedTreeNames names;
    /// For a tree that code has described, unless the snapshot went through bytes.
    std::shared_ptr<const TreeDescription> tree;
    std::shared_ptr<const BlackboardDescription> blackboard;
    bool is_described = false;
    std::uint64_t shape = 0;
    std::vector<Key> slots;
    /// The names that play has added, in order.
    std::vector<Key> late_names;
};

/// Equal for plans whose agents' states mean the same. Ports and names may differ. 0 without a program.
[[nodiscard]] std::uint64_t shape_of(const Plan& plan);

/// An agent's state, split by how a snapshot holds it.
class NodeStates {
public:
    NodeStates() = default;
    explicit NodeStates(const Plan& plan);

    /// The agent must be of that plan.
    void visit_state(const Agent& agent, StateVisitor& visitor) const;

private:
    struct Run {
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
    };
    /// A C++ node that may hold addresses.
    struct Object {
        std::uint32_t node = 0;
        /// The bytes outside its ports, each with what a new object has there. None if it visits them itself.
        std::vector<std::pair<std::uint32_t, std::byte>> unknown;
    };

    void visit_object(const Agent& agent, const Object& object, StateVisitor& visitor) const;

    const Program* program_ = nullptr;
    std::vector<Run> plain_;
    std::vector<Object> objects_;
};

/// Whether the executor could have left these words, one for each node, at the end of a tick.
[[nodiscard]] bool are_playable(const Program& program, const NodeWord* words);

} // namespace creator::ai
