#pragma once

#include "ai/saved_plan.hpp"

#include <deque>

namespace creator::ai {

/// Saves and restores a world's agents. Plans and strings come first, once, and agents refer to them by number.
class TreeSnapshots {
public:
    TreeSnapshots(AgentStore& store, PlayedTrees& played_trees) : store_(store), played_trees_(played_trees) {}

    void visit_shared_state(StateVisitor& visitor);
    void visit_state(Agent& agent, StateVisitor& visitor);
    void before_restore();
    void after_restore();

private:
    struct SavedAgent;
    struct SavedGroup {
        /// `none` if its plan is gone.
        std::uint32_t plan = none;
        std::vector<NodeWord> words;
    };
    /// Where a saved slot's values go.
    struct Target {
        enum Rule : std::uint8_t {
            Keep,
            /// The file gives another value now, which takes the place of the one that it gave.
            KeepIfChanged,
            /// Its scope is gone.
            Drop,
        };

        Rule rule = Keep;
        Key key;
        /// The type that the file gives now, if that is another.
        ValueType new_type = ValueType::None;
        Cell saved_initial = {};
    };
    /// A saved plan, laid over one of this world.
    struct Binding {
        Plan* plan = nullptr;
        bool has_same_shape = true;
        NodeStates nodes;
        std::vector<Target> targets;
    };

    void gather();
    [[nodiscard]] std::uint32_t number_of(const Plan& plan) const { return numbers_.at(&plan); }
    void save(Agent& agent, StateVisitor& visitor);

    [[nodiscard]] PlayedTree* find(const SavedPlan& saved);
    const Binding& bind(std::uint32_t number, Plan& plan);
    [[nodiscard]] bool translate(Cell& cell);
    void restore(Agent& agent, StateVisitor& visitor);
    void restore_cells(Agent& agent, const SavedPlan& saved, const Binding& binding, StateVisitor& visitor);
    void visit_spare_cells(Agent& agent, StateVisitor& visitor);

    AgentStore& store_;
    PlayedTrees& played_trees_;

    std::vector<SavedPlan> plans_;
    std::vector<std::string> strings_;
    std::vector<SavedGroup> groups_;
    /// By saved plan. The first is the plan that its own names lead to, if there is one.
    std::vector<std::deque<Binding>> bindings_;
    /// Only while saving.
    std::unordered_map<const Plan*, std::uint32_t> numbers_;
    /// Only while restoring: by saved plan, and by saved string. Null and 0 are none and not yet.
    std::vector<PlayedTree*> found_;
    std::vector<std::uint32_t> string_ids_;
};

} // namespace creator::ai
