#pragma once

#include <creator/state.hpp>

#include <cstdint>

namespace creator {

class World;

/// Where in the frame a system runs, in frame order.
enum class Slot : std::uint8_t {
    /// Before a requested scene switch. Reloads are applied here, at negative orders.
    BeforeFrame,
    /// After each `FixedUpdate`. Posted events are delivered next.
    FixedStep,
    /// After `Update`. Awaits resume here.
    AfterUpdate,
    Trees,
    Animators,
    /// Posted events are delivered next, then comes `LateUpdate`.
    AfterAnimators,
    /// After destruction, with world matrices up to date.
    AfterFrame,
};

/// Work that a world runs in a slot of each frame.
class System {
public:
    virtual ~System() = default;

    /// `dt` is the scaled frame time, or the fixed step in `Slot::FixedStep`.
    virtual void run(World& world, float dt) = 0;
    /// Visits the state that the system keeps outside components.
    virtual void visit_state(StateVisitor& /*visitor*/) {}
    /// These three are steps of a restore: see <creator/state.hpp>. The first is given what `visit_state` will be.
    virtual void check_state(StateVisitor& /*visitor*/) {}
    virtual void before_restore(World& /*world*/) {}
    virtual void after_restore(World& /*world*/) {}
    /// Called once when the world ends, after the last entity is gone.
    virtual void end(World& /*world*/) {}
};

} // namespace creator
