#include "navigation/leaves.hpp"
#include "navigation/navigator.hpp"

#include <creator/bindings.hpp>
#include <creator/module.hpp>

#include <algorithm>
#include <stdexcept>

namespace creator {
namespace navigation {
namespace {

void install_navigation(World& world)
{
    const auto has = [&](std::string_view name) {
        return std::ranges::count(installed_modules(world), name, &Module::name) != 0;
    };
    if (!has("physics")) {
        throw std::invalid_argument("navigation bakes colliders; list physics_module() before navigation_module()");
    }
    Navigator::install(world);
    if (has("ai")) {
        register_leaves(world);
    }
}

/// The corners of the last path that a script asked for, until it has made room for them.
struct AskedPath {
    std::vector<Vec3> corners;
};

template <auto method>
auto call_agent(World& world, EntityRef entity)
{
    return (world.get<NavAgent>(entity)->*method)();
}

bool give(std::optional<Vec3> found, Vec3& point)
{
    point = found.value_or(Vec3(0.0F));
    return found.has_value();
}

void bind_navigation(HostBindings& bindings)
{
    bindings.function("NavAgent.SetDestination", [](World& world, EntityRef entity, Vec3 point) {
        return world.get<NavAgent>(entity)->set_destination(point);
    });
    bindings.function("NavAgent.Stop", call_agent<&NavAgent::stop>);
    bindings.function("NavAgent.ReadStatus", call_agent<&NavAgent::path_status>);
    bindings.function("NavAgent.ReadArrived", call_agent<&NavAgent::has_arrived>);
    bindings.function("NavAgent.ReadMoving", call_agent<&NavAgent::is_moving>);
    bindings.function("NavAgent.ReadVelocity", call_agent<&NavAgent::velocity>);
    bindings.function("NavAgent.ReadDestination", call_agent<&NavAgent::destination>);
    bindings.function("NavAgent.ReadRemaining", call_agent<&NavAgent::remaining_distance>);
    bindings.function("NavMeshSurface.Bake",
                      [](World& world, EntityRef entity) { world.get<NavMeshSurface>(entity)->bake(); });

    bindings.function("NavMesh.Search", [](World& world, Vec3 from, Vec3 to, float radius, std::int32_t& count) {
        std::vector<Vec3>& corners = world.resource<AskedPath>().corners;
        const PathStatus status = find_path(world, from, to, corners, radius);
        count = static_cast<std::int32_t>(corners.size());
        return status;
    });
    bindings.function("NavMesh.CopyCorners", [](World& world, std::span<Vec3> room) {
        const std::vector<Vec3>& corners = world.resource<AskedPath>().corners;
        std::copy_n(corners.begin(), std::min(corners.size(), room.size()), room.begin());
    });
    bindings.function("NavMesh.Nearest", [](World& world, Vec3 point, float distance, float radius, Vec3& found) {
        return give(nearest_nav_point(world, point, distance, radius), found);
    });
    bindings.function("NavMesh.Draw", [](World& world, Vec3 center, float distance, float radius, Vec3& found) {
        return give(random_nav_point(world, center, distance, radius), found);
    });
    bindings.function("NavMesh.ReadDrawn", [](World& world) { return Navigator::of(world).is_drawn; });
    bindings.function("NavMesh.WriteDrawn", set_navigation_drawn);
}

} // namespace
} // namespace navigation

Module navigation_module()
{
    return {.name = "navigation",
            .install = navigation::install_navigation,
            .check_records = navigation::check_navigation_records,
            .counters =
                [](World& world) {
                    const auto& navigator = navigation::Navigator::of(world);
                    return std::vector<Counter>{{"navigation/tiles_baked", navigator.tiles_baked},
                                                {"navigation/paths", navigator.paths_found}};
                },
            .assembly = CREATOR_MODULE_ASSEMBLY,
            .bind = navigation::bind_navigation,
            .needs = {"physics"}};
}

} // namespace creator
