#pragma once

#include "ai/executor.hpp"
#include "ai/played_trees.hpp"
#include "ai/tree_snapshots.hpp"

#include <creator/component_type.hpp>

#include <functional>

namespace creator::ai {

/// Everything about trees in one world, and the type of their component.
class TreeSystem final : public ComponentType {
public:
    /// Performs a request and, by `Executor::resume`, all that follow it.
    using ScriptRunner = std::function<void(Executor& executor, ScriptRequest first)>;

    enum Field : std::uint8_t { TreeName, BoardName, MainTree, TickInterval, Batched };

    explicit TreeSystem(World& world);
    /// Installs it if the world has none.
    [[nodiscard]] static TreeSystem& of(World& world);

    /// Null unless the component is a living one of this type.
    [[nodiscard]] Agent* find(ComponentRef component) const;
    ComponentRef add(EntityRef entity, PlayedTree& played);
    /// It must be set before there are script types.
    void set_script_runner(ScriptRunner runner) { script_runner_ = std::move(runner); }

    [[nodiscard]] NodeRegistry& node_types() { return node_types_; }
    [[nodiscard]] PlayedTrees& played_trees() { return played_trees_; }
    [[nodiscard]] AgentStore& store() { return store_; }
    [[nodiscard]] TreeCounters counters() const;

    std::shared_ptr<const ComponentRecipe> prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                   Diagnostics& diagnostics) override;
    Instance create(const NewComponent& component) override;
    void release(std::uint32_t instance) override;
    void stop(std::span<const std::uint32_t> instances) override;
    [[nodiscard]] Value get_field(std::uint32_t instance, std::size_t field) const override;
    void set_field(std::uint32_t instance, std::size_t field, const Value& value) override;
    void visit_state(std::uint32_t instance, StateVisitor& visitor) override;
    void visit_shared_state(std::span<const std::uint32_t> instances, StateVisitor& visitor) override;

private:
    class Memory;

    void tick_all(float dt);
    void run(Executor& executor);

    NodeRegistry node_types_;
    mutable AgentStore store_;
    PlayedTrees played_trees_;
    TreeSnapshots snapshots_{store_, played_trees_};
    TreeCounters counters_;
    ScriptRunner script_runner_;
    std::vector<std::uint32_t> stopping_;
};

} // namespace creator::ai
