#pragma once

#include "support/recording_log.hpp"

#include <creator/behaviour.hpp>
#include <creator/module.hpp>
#include <creator/physics.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <utility>

namespace creator::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

MATCHER_P2(IsWithin, tolerance, expected, "")
{
    *result_listener << "which is " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(arg, expected) <= tolerance;
}

/// Prints each enter and exit, as "own +other" or "own -other".
struct Ear : Behaviour {
    void on_trigger_enter(const Collision& collision) override { tell("+", collision); }
    void on_trigger_stay(const Collision& /*collision*/) override { ++stays; }
    void on_trigger_exit(const Collision& collision) override { tell("-", collision); }
    void on_collision_enter(const Collision& collision) override { tell("+", entered = collision); }
    void on_collision_stay(const Collision& /*collision*/) override { ++stays; }
    void on_collision_exit(const Collision& collision) override { tell("-", collision); }

    void tell(const char* sign, const Collision& collision) const
    {
        world().print(std::string(world().name(entity())) + ' ' + sign + std::string(world().name(collision.other)));
    }

    Collision entered;
    int stays = 0;
};

/// A world with physics.
struct Yard {
    explicit Yard(WorldOptions options = {}) : world((options.log = log, options))
    {
        install_modules(world, Modules{physics_module()});
        register_script<Ear>(world, "Ear");
    }

    EntityRef at(std::string_view name, Vec3 position, EntityRef parent = {})
    {
        const EntityRef entity = world.create(name, parent);
        world.set_local_position(entity, position);
        return entity;
    }

    EntityRef block(std::string_view name, Vec3 position, Vec3 half = Vec3(0.5F), EntityRef parent = {})
    {
        const EntityRef entity = at(name, position, parent);
        world.add<BoxCollider>(entity)->edit().half_extents = half;
        return entity;
    }

    EntityRef body(std::string_view name, Vec3 position, BodySettings settings = {}, Vec3 half = Vec3(0.5F))
    {
        const EntityRef entity = block(name, position, half);
        world.add<RigidBody>(entity)->edit() = settings;
        return entity;
    }

    /// Its top is at y = 0.
    EntityRef floor() { return block("Floor", {0, -0.5F, 0}, {50, 0.5F, 50}); }

    /// Its entity is at its feet.
    CharacterController& hero(Vec3 position = Vec3(0.0F))
    {
        auto& character = *world.add<CharacterController>(at("Hero", position));
        character.edit() = {.offset = {0, 0.9F, 0}, .radius = 0.4F, .height = 1};
        return character;
    }

    void play(double seconds, int rate = 60, const std::function<void()>& before_each = {})
    {
        for (auto frames = std::lround(seconds * rate); frames > 0; --frames) {
            if (before_each) {
                before_each();
            }
            world.step(1.0 / rate);
        }
    }

    void configure(const std::function<void(PhysicsSettings&)>& change)
    {
        PhysicsSettings settings = physics_settings(world);
        change(settings);
        set_physics_settings(world, settings);
    }

    [[nodiscard]] Vec3 where(EntityRef entity) const { return world.world_position(entity); }
    [[nodiscard]] RigidBody& rigid(EntityRef entity) const { return *world.get<RigidBody>(entity); }
    [[nodiscard]] std::vector<std::string> heard() const { return std::exchange(log->lines, {}); }

    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world;
};

} // namespace creator::testing
