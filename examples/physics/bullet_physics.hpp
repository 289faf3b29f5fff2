#pragma once

#include <creator/bindings.hpp>
#include <creator/world.hpp>

/// Claims RigidBodyComponent and BoxColliderComponent, and steps Bullet in the world's fixed step.
void add_bullet_physics(creator::World& world);

/// Gives scripts what managed/PhysicsApi.cs declares.
void bind_bullet_physics(creator::HostBindings& bindings);
