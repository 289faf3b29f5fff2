// Snapshots of a world the size of a small action game's: walls, tumbling crates, and agents that drive characters.

#include "harness/harness.hpp"

#include <creator/module.hpp>
#include <creator/navigation.hpp>
#include <creator/snapshot.hpp>

#include <stdexcept>

namespace creator::bench {
namespace {

constexpr double brawl_step = 1.0 / 50;

/// `scale` multiplies its area, its 60 walls, its 100 crates and its 40 characters.
void build_brawl(World& world, int scale)
{
    install_modules(world, Modules{physics_module(), navigation_module()});
    const float half = 25 * std::sqrt(static_cast<float>(scale));
    Random random(1);
    const auto anywhere = [&](float y) { return Vec3{random.range(-half, half), y, random.range(-half, half)}; };
    const auto box = [&](Vec3 center, Vec3 half_extents) {
        const EntityRef entity = world.create();
        world.set_local_position(entity, center);
        world.add<BoxCollider>(entity)->edit().half_extents = half_extents;
        return entity;
    };
    world.add<NavMeshSurface>(box({0, -0.5F, 0}, {half, 0.5F, half}));
    for (int i = 0; i < 60 * scale; ++i) {
        box(anywhere(0), {1, 3, 0.3F});
    }
    for (int i = 0; i < 100 * scale; ++i) {
        world.add<RigidBody>(box(anywhere(random.range(1, 6)), Vec3(0.4F)));
    }
    for (int i = 0; i < 40 * scale; ++i) {
        const EntityRef entity = world.create();
        world.set_local_position(entity, anywhere(1.6F));
        world.add<CharacterController>(entity);
        world.add<NavAgent>(entity)->set_destination(anywhere(0));
    }
    for (int frame = 0; frame < 45; ++frame) {
        world.step(brawl_step);
    }
}

/// Taking, restoring, a frame, and the bytes.
Figures measure_brawl(int scale)
{
    World world;
    build_brawl(world, scale);
    Diagnostics problems;
    const auto take = [&] {
        const std::optional<Snapshot> taken = Snapshot::take(world, problems);
        return taken ? *taken : throw std::runtime_error("the world cannot be saved");
    };
    const Snapshot snapshot = take();
    const auto restore = [&] {
        if (!snapshot.restore(world, problems) || was_physics_rebuilt(world)) {
            throw std::runtime_error("the world was not restored exactly");
        }
    };
    Figures figures = race(
        {{"ours", restore, {}}, {"take", [&] { take(); }, {}}, {"baseline", [&] { world.step(brawl_step); }, {}}}, 10);
    figures.emplace_back("bytes", static_cast<double>(snapshot.size()));
    return figures;
}

Figures physics_restore()
{
    Figures figures = measure_brawl(1);
    for (const auto& [name, value] : measure_brawl(10)) {
        figures.emplace_back("tenfold_" + name, value);
    }
    return figures;
}

const Workload restore_workload("physics_restore", 0, physics_restore);

} // namespace
} // namespace creator::bench
