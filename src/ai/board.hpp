#pragma once

#include "ai/agent.hpp"

#include <creator/state.hpp>

#include <cstddef>
#include <vector>

namespace creator::ai {

/// A value on its way from one plan to the next.
struct CarriedValue {
    std::uint32_t scope = 0;
    std::string name;
    Cell cell;
    /// The type that the old plan gave its key.
    ValueType declared = ValueType::None;
};

/// One scope of one agent's blackboard, with all that the inline paths leave out.
class Board {
public:
    explicit Board(Agent& agent, std::uint32_t scope = 0) : agent_(agent), plan_(agent.plan()), scope_(scope) {}

    /// Empty for a default-made view.
    [[nodiscard]] static std::optional<Board> of(const Blackboard& view);
    [[nodiscard]] static Blackboard view(const Agent& agent, const detail::KeyTable* keys)
    {
        Blackboard view;
        view.cells_ = &agent.cells;
        view.keys_ = keys;
        return view;
    }
    /// The view must be of an agent.
    [[nodiscard]] static Agent& agent_of(const Blackboard& view)
    {
        static_assert(offsetof(Agent, cells) == 0);
        return *reinterpret_cast<Agent*>(const_cast<detail::BoardCells*>(view.cells_));
    }
    static void set_cells(Blackboard& view, const Agent& agent) { view.cells_ = &agent.cells; }
    static void set_keys(Blackboard& view, const detail::KeyTable* keys) { view.keys_ = keys; }

    /// As `Blackboard` reads: a missing key or another type warns once and gives an empty cell.
    /// With None, any type will do, and a missing key is no mistake.
    [[nodiscard]] Cell read(std::string_view name, ValueType type) const;
    /// An empty cell removes the key.
    void write(std::string_view name, const Cell& cell) const;
    /// The key's value, or else the port's literal. Only an input warns.
    [[nodiscard]] Cell read_port(const BoundPort& port, bool is_input = true) const;
    /// Does nothing unless the port is bound to a key.
    void write_port(const BoundPort& port, const Cell& cell) const;
    /// A write that no trace or watching node learns of.
    void store(const Key& key, const Cell& cell) const;
    /// Without looking up an entity, a warning or a trace.
    [[nodiscard]] Cell peek(const Key& key) const;
    [[nodiscard]] Cell peek(std::string_view name) const { return peek(plan_.layout.find(scope_, name)); }

    [[nodiscard]] std::vector<std::string> keys() const;
    [[nodiscard]] std::uint32_t scope() const { return scope_; }
    [[nodiscard]] StringPool& strings() const { return plan_.store->strings(); }

    // These cover all scopes.

    template <class Visit>
    void for_each_value(Visit visit) const
    {
        for (std::uint32_t slot = 0; slot < plan_.layout.slot_count(); ++slot) {
            if (const Cell cell = peek_slot(slot); cell.tag != 0) {
                visit(plan_.layout.key_of(slot), cell);
            }
        }
        if (agent_.has_spare_cells) {
            for (const auto& [hash, spare] : plan_.store->spare_cells(agent_)) {
                visit(Key{none, spare.scope, spare.name}, spare.cell);
            }
        }
    }
    void visit_state(StateVisitor& visitor) const;
    /// The values that differ from the authored ones.
    [[nodiscard]] std::vector<CarriedValue> changed_values() const;
    /// Leaves out a value whose scope is gone, or whose key has been given another type.
    void restore(const std::vector<CarriedValue>& values, const BoardLayout& old) const;

private:
    [[nodiscard]] Cell peek_slot(std::uint32_t slot) const;
    [[nodiscard]] Cell fetch(const Key& key) const;
    [[nodiscard]] Cell resolve(Cell cell) const;
    /// A write that traces and watching nodes learn of.
    void store_traced(const Key& key, const Cell& cell) const;
    void warn_of_misread(const Key& key, ValueType wanted, ValueType found) const;

    Agent& agent_;
    Plan& plan_;
    std::uint32_t scope_;
};

} // namespace creator::ai
