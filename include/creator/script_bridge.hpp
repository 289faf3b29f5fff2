#pragma once

// What a world offers to a script runtime that must be entered as seldom as possible.

#include <creator/world.hpp>

#include <cstdint>

namespace creator::detail {

/// One call into script code. Every queue of calls yields these, so one loop in the runtime serves them all.
struct ScriptCall {
    /// A `Hook`, or one of the codes, from `first_system_operation` up, that a C# `ScriptModule` was given.
    std::uint32_t operation = 0;
    /// `ComponentType::index` for a hook.
    std::uint32_t type = 0;
    /// Unused for `FixedUpdate`, `Update` and `LateUpdate`, which cover every ticking instance of the type.
    std::uint32_t instance = 0;
    float dt = 0;
    ComponentRef component;
    EntityRef entity;
    /// For `Hook::OnEvent`.
    Event event;
};

inline constexpr std::uint32_t first_system_operation = 32;

/// Ordered work, part native and part for the runtime.
class CallQueue {
public:
    virtual ~CallQueue() = default;

    /// Performs native calls until one is the runtime's, and yields that. False at the end, after which the queue
    /// may be gone. Never throws. Whether a call is still due is decided when its turn comes.
    virtual bool next(ScriptCall& call) = 0;
};

/// The managed side of a world, which performs the calls of C# scripts.
class ScriptRuntime {
public:
    virtual ~ScriptRuntime() = default;

    /// Performs `first` and then all that `queue.next` yields.
    virtual void run(CallQueue& queue, const ScriptCall& first) = 0;
    /// Called when a restore has ended, before `Hook::OnRestored`. Unlike its steps, this may create entities.
    virtual void resume_after_restore() {}
};

/// Delivers one event to an entity's components, as a part of a larger queue.
class EventDelivery {
public:
    EventDelivery() = default;
    EventDelivery(World& world, EntityRef receiver, const Event& event);

    /// As `CallQueue::next`, but it may be called again after the end.
    bool next(ScriptCall& call);

private:
    World* world_ = nullptr;
    ComponentRef cursor_;
    std::uint64_t newest_ = 0;
    Event event_;
};

// For a `CallQueue` that must know which components got an event.

/// Whether an event would reach the component now: it has a hook for events, and is active and unmarked.
[[nodiscard]] bool can_receive(const World& world, ComponentRef component);
/// The entity's first such component, or its next after one. Null at the end.
[[nodiscard]] ComponentRef next_receiver(const World& world, EntityRef entity, ComponentRef after = {});
/// Delivers to such a component at once or, giving true, fills the call that `CallQueue::next` must yield.
bool send_event(World& world, ComponentRef receiver, const Event& event, ScriptCall& call);

/// A local position. It repeats its slot's generation, so that a script which moves an entity reads one cache line.
struct PositionSlot {
    Vec3 position;
    std::uint32_t generation;
};

struct RotationAndScale {
    Quat rotation;
    Vec3 scale;
};

/// Memory that scripts use directly. None of it moves while the world lives.
///
/// An entity is alive if `index < *slot_count && positions[index].generation == generation`.
/// After writing a part of a local transform, set `moved[i]` and `moved[0]` to 1.
/// `matrices[i]` is current if `moved[0]` is 0. `parents[i]` is 0 for a top-level entity, whose world
/// transform is its local one.
struct SharedMemory {
    const std::uint32_t* slot_count;
    const std::uint32_t* parents;
    PositionSlot* positions;
    RotationAndScale* rotations_and_scales;
    const Mat4* matrices;
    std::uint8_t* moved;
    /// By component index.
    const std::uint8_t* ticking;
    const Time* time;
    Random* random;
};

[[nodiscard]] SharedMemory shared_memory(World& world);

/// Not owned. It must stay until the world has ended.
void set_script_runtime(World& world, ScriptRuntime* runtime);

/// Registers a type whose hooks and events are yielded to the runtime, never passed to `call`, `tick` or `receive`.
ComponentType& register_runtime_type(World& world, std::unique_ptr<ComponentType> type);

/// Drains a queue, entering the runtime at most once.
void run_calls(World& world, CallQueue& queue);
/// Enters the runtime for one call, whose `event.data` may point to a record of the caller's own.
void run_call(World& world, const ScriptCall& call);

/// Spares an entry when scripts themselves call `instantiate`, `add_component`, `set_enabled` or `set_parent`: the
/// next such call stores its hooks in `*queue`, unperformed, for the caller to drain at once. Null withdraws this,
/// which is needed after a call that was refused.
void hold_next_queue(World& world, CallQueue** queue);

/// While `log` is not null, it gains each entity that is created under a parent, reparented or renamed. Of a
/// prefab's instance it gains the roots.
void watch_hierarchy(World& world, std::vector<EntityRef>* log);

/// Undoes every `World::switch_off`. The next start-up makes the opening hooks that a component never got.
void switch_all_on(World& world);

/// Rises with each entity and component that the world creates. 0 if dead.
[[nodiscard]] std::uint64_t creation_order(const World& world, ComponentRef component);

/// Whether the component, or its entity, has been marked for destruction.
[[nodiscard]] bool is_marked(const World& world, ComponentRef component);

} // namespace creator::detail

namespace creator {

// How a module or a host enters its C# half.
using detail::CallQueue;
using detail::can_receive;
using detail::next_receiver;
using detail::run_call;
using detail::run_calls;
using detail::ScriptCall;
using detail::send_event;

} // namespace creator
