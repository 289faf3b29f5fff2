#pragma once

#include "physics/yard.hpp"

#include <creator/navigation.hpp>
#include <creator/trees.hpp>

namespace creator::testing {

/// A world with navigation.
struct Park : Yard {
    explicit Park(WorldOptions options = {}) : Yard(std::move(options))
    {
        install_modules(world, Modules{ai_module(), navigation_module()});
    }

    /// A floor whose top is at y = 0.
    NavMeshSurface& lawn(float half = 10)
    {
        return *world.add<NavMeshSurface>(block("Lawn", {0, -0.5F, 0}, {half, 0.5F, half}));
    }

    /// Across the lawn at x = 0, with a doorway of 2 m at z = 0.
    void fence()
    {
        block("Fence", {0, 1.5F, 6}, {0.25F, 1.5F, 5});
        block("Fence", {0, 1.5F, -6}, {0.25F, 1.5F, 5});
    }

    NavAgent& walker(Vec3 position) { return *world.add<NavAgent>(at("Walker", position)); }

    [[nodiscard]] Vec3 place_of(const NavAgent& agent) const { return where(agent.entity()); }

    PathStatus way(Vec3 from, Vec3 to, float radius = 0) { return find_path(world, from, to, corners, radius); }

    [[nodiscard]] std::uint64_t tiles_baked() { return navigation_module().counters(world).front().value; }

    std::vector<Vec3> corners;
};

} // namespace creator::testing
