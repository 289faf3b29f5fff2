#include "physics/script_bindings.hpp"

#include "physics/layers.hpp"
#include "physics/simulation.hpp"

namespace creator::physics {
namespace {

/// Binds a member function as an instance method of the component's C# class.
template <class T, class Result, class... Arguments>
void bind_method(HostBindings& bindings, const std::string& name, Result (T::*method)(Arguments...))
{
    bindings.function(name, [method](World& world, EntityRef entity, Arguments... arguments) {
        return (world.get<T>(entity)->*method)(arguments...);
    });
}

template <class T, class Result>
void bind_method(HostBindings& bindings, const std::string& name, Result (T::*method)() const)
{
    bindings.function(name, [method](World& world, EntityRef entity) { return (world.get<T>(entity)->*method)(); });
}

void bind_queries(HostBindings& bindings)
{
    bindings.direct("PhysicsCalls.CastNearest", [](World* world, const Cast* cast, RaycastHit* hit) {
        *hit = {};
        return cast_nearest(*world, *cast, *hit);
    });
    bindings.direct("PhysicsCalls.CastAll", [](World* world, const Cast* cast, std::int32_t* count) {
        const std::span<const RaycastHit> hits =
            sphere_cast_all(*world, cast->origin, cast->radius, cast->direction, cast->distance, cast->filter);
        *count = static_cast<std::int32_t>(hits.size());
        return hits.data();
    });
    bindings.direct("PhysicsCalls.OverlapSphere",
                    [](World* world, const Vec3* center, float radius, const QueryFilter* filter, std::int32_t* count) {
                        const std::span<const EntityRef> found = overlap_sphere(*world, *center, radius, *filter);
                        *count = static_cast<std::int32_t>(found.size());
                        return found.data();
                    });
    bindings.direct("PhysicsCalls.OverlapBox", [](World* world, const Vec3* center, const Vec3* half_extents,
                                                  const Quat* rotation, const QueryFilter* filter,
                                                  std::int32_t* count) {
        const std::span<const EntityRef> found = overlap_box(*world, *center, *half_extents, *rotation, *filter);
        *count = static_cast<std::int32_t>(found.size());
        return found.data();
    });
}

} // namespace

void bind_scripts(HostBindings& bindings)
{
    bind_queries(bindings);
    // The script reports an unknown layer itself, at its own line.
    bindings.function("PhysicsCalls.LayerBit", [](World& world, std::string_view name) {
        Diagnostics problems;
        const std::uint8_t index = layer_named(name, physics_settings(world).layers, {}, problems);
        return problems.empty() ? LayerMask{1} << index : LayerMask{0};
    });
    bindings.function("PhysicsCalls.LayerRemedy", [](World& world, std::string_view name) {
        Diagnostics problems;
        static_cast<void>(layer_named(name, physics_settings(world).layers, {}, problems));
        return problems.empty() ? std::string() : problems.begin()->remedy;
    });
    bindings.function("PhysicsCalls.Gravity", [](World& world) { return physics_settings(world).gravity; });
    bindings.function("PhysicsCalls.SetGravity", [](World& world, Vec3 gravity) {
        PhysicsSettings settings = physics_settings(world);
        settings.gravity = gravity;
        set_physics_settings(world, std::move(settings));
    });
    bindings.function("PhysicsCalls.IsDrawn", [](World& world) { return Simulation::of(world).is_drawn; });
    bindings.function("PhysicsCalls.SetDrawn", set_physics_drawn);

    bind_method(bindings, "RigidBody.ReadVelocity", &RigidBody::velocity);
    bind_method(bindings, "RigidBody.WriteVelocity", &RigidBody::set_velocity);
    bind_method(bindings, "RigidBody.ReadAngularVelocity", &RigidBody::angular_velocity);
    bind_method(bindings, "RigidBody.WriteAngularVelocity", &RigidBody::set_angular_velocity);
    bind_method(bindings, "RigidBody.AddImpulse", &RigidBody::add_impulse);
    bind_method(bindings, "RigidBody.AddImpulseAt", &RigidBody::add_impulse_at);
    bind_method(bindings, "RigidBody.AddAngularImpulse", &RigidBody::add_angular_impulse);
    bind_method(bindings, "RigidBody.AddForce", &RigidBody::add_force);
    bind_method(bindings, "RigidBody.AddForceAt", &RigidBody::add_force_at);
    bind_method(bindings, "RigidBody.AddTorque", &RigidBody::add_torque);
    bind_method(bindings, "RigidBody.ReadSleeping", &RigidBody::is_sleeping);

    bind_method(bindings, "CharacterController.Move", &CharacterController::move);
    bind_method(bindings, "CharacterController.Walk", &CharacterController::walk);
    bind_method(bindings, "CharacterController.ForceMove", &CharacterController::force_move);
    bind_method(bindings, "CharacterController.Jump", &CharacterController::jump);
    bind_method(bindings, "CharacterController.ReadGrounded", &CharacterController::is_grounded);
    bind_method(bindings, "CharacterController.ReadVelocity", &CharacterController::velocity);
    bind_method(bindings, "CharacterController.ReadGround", &CharacterController::ground);
    bind_method(bindings, "CharacterController.ReadGroundNormal", &CharacterController::ground_normal);

    bind_method(bindings, "HingeJoint.ReadAngle", &HingeJoint::angle);
}

} // namespace creator::physics
