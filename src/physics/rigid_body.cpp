#include "physics/simulation.hpp"

namespace creator {
namespace {

using physics::Motion;
using physics::no_id;
using physics::Velocity;

/// A body's node, with the solver up to date.
struct CurrentBody {
    CurrentBody(physics::Simulation& simulation, EntityRef entity)
        : solver(simulation.catch_up()), node(simulation.nodes().find(entity))
    {
    }

    [[nodiscard]] bool is(Motion motion) const { return node->body != no_id && node->motion == motion; }

    [[nodiscard]] Velocity velocity() const
    {
        return node->body == no_id     ? node->kept_velocity
               : is(Motion::Character) ? Velocity{node->walker->velocity}
                                       : solver->velocity(node->body);
    }

    void set(Vec3 Velocity::* part, Vec3 value) const
    {
        Velocity whole = velocity();
        whole.*part = value;
        if (is(Motion::Dynamic)) {
            solver->set_velocity(node->body, whole);
        } else if (node->body == no_id) {
            node->kept_velocity = whole;
        }
    }

    void push(const Velocity& impulse, const Vec3* point = nullptr) const
    {
        if (is(Motion::Dynamic)) {
            solver->push(node->body, impulse, point);
        }
    }

    physics::Solver* solver;
    physics::Node* node;
};

} // namespace

Vec3 RigidBody::velocity() const
{
    return CurrentBody(simulation(), entity()).velocity().linear;
}

void RigidBody::set_velocity(Vec3 velocity)
{
    if (simulation().accepts(*this, "velocity", velocity)) {
        CurrentBody(simulation(), entity()).set(&Velocity::linear, velocity);
    }
}

Vec3 RigidBody::angular_velocity() const
{
    return CurrentBody(simulation(), entity()).velocity().angular;
}

void RigidBody::set_angular_velocity(Vec3 velocity)
{
    if (simulation().accepts(*this, "velocity", velocity)) {
        CurrentBody(simulation(), entity()).set(&Velocity::angular, velocity);
    }
}

void RigidBody::add_impulse(Vec3 impulse)
{
    if (simulation().accepts(*this, "push", impulse)) {
        CurrentBody(simulation(), entity()).push({.linear = impulse});
    }
}

void RigidBody::add_impulse_at(Vec3 impulse, Vec3 point)
{
    if (simulation().accepts(*this, "push", impulse) && simulation().accepts(*this, "point", point)) {
        CurrentBody(simulation(), entity()).push({.linear = impulse}, &point);
    }
}

void RigidBody::add_angular_impulse(Vec3 impulse)
{
    if (simulation().accepts(*this, "push", impulse)) {
        CurrentBody(simulation(), entity()).push({.angular = impulse});
    }
}

void RigidBody::add_force(Vec3 force)
{
    add_impulse(force * simulation().world().time().delta);
}

void RigidBody::add_force_at(Vec3 force, Vec3 point)
{
    add_impulse_at(force * simulation().world().time().delta, point);
}

void RigidBody::add_torque(Vec3 torque)
{
    add_angular_impulse(torque * simulation().world().time().delta);
}

bool RigidBody::is_sleeping() const
{
    const CurrentBody body(simulation(), entity());
    return body.node->body == no_id || !body.solver->is_awake(body.node->body);
}

} // namespace creator
