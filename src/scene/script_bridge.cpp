#include "scene/world_state.hpp"

#include <creator/script_bridge.hpp>

#include <stdexcept>

namespace creator::detail {

ScriptCall WorldState::script_call(Hook hook, ComponentRef component) const
{
    const ComponentRecord& record = components[component.index];
    return {.operation = static_cast<std::uint32_t>(hook),
            .type = record.type->index(),
            .instance = record.instance,
            .dt = time.delta,
            .component = component,
            .entity = entities.ref(record.entity)};
}

SharedMemory shared_memory(World& world)
{
    WorldState& state = WorldState::of(world);
    SharedMemory memory{};
    memory.slot_count = &state.tables.slot_count;
    memory.ticking = state.tables.ticking;
    memory.time = &state.time;
    memory.random = &state.random;
    state.entities.transforms.share(memory);
    return memory;
}

void set_script_runtime(World& world, ScriptRuntime* runtime)
{
    WorldState::of(world).runtime = runtime;
}

ComponentType& register_runtime_type(World& world, std::unique_ptr<ComponentType> type)
{
    return WorldState::of(world).register_type({.type = std::move(type), .in_runtime = true});
}

static ScriptRuntime& runtime_of(World& world)
{
    ScriptRuntime* runtime = WorldState::of(world).runtime;
    if (runtime == nullptr) {
        throw std::logic_error("a script call is due, but the world has no script runtime");
    }
    return *runtime;
}

void run_calls(World& world, CallQueue& queue)
{
    if (ScriptCall first; queue.next(first)) {
        runtime_of(world).run(queue, first);
    }
}

void run_call(World& world, const ScriptCall& call)
{
    struct NoMore final : CallQueue {
        bool next(ScriptCall& /*call*/) override { return false; }
    } rest;
    runtime_of(world).run(rest, call);
}

void hold_next_queue(World& world, CallQueue** queue)
{
    WorldState::of(world).held_queue = queue;
}

void watch_hierarchy(World& world, std::vector<EntityRef>* log)
{
    WorldState::of(world).hierarchy_log = log;
}

void switch_all_on(World& world)
{
    WorldState& state = WorldState::of(world);
    for (std::uint32_t slot = 1; slot < state.components.allocator.end(); ++slot) {
        if (state.components[slot].switched_off) {
            state.components[slot].switched_off = false;
            state.components.refresh(slot);
            state.lifecycle.queue_for_start_up(slot);
        }
    }
}

std::uint64_t creation_order(const World& world, ComponentRef component)
{
    return world.is_alive(component) ? WorldState::of(world).components[component.index].creation_order : 0;
}

bool is_marked(const World& world, ComponentRef component)
{
    return world.is_alive(component) && WorldState::of(world).components[component.index].marked;
}

} // namespace creator::detail
