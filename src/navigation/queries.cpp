#include "navigation/navigator.hpp"

#include <fmt/format.h>

namespace creator {
namespace {

/// Null without a mesh or, after an error, if a point or the distance is none.
navigation::Pathfinder* finder_for_query(World& world, std::string_view query, std::initializer_list<Vec3> points,
                                         float distance, float agent_radius)
{
    auto& navigator = navigation::Navigator::of(world);
    if (!std::ranges::all_of(points, navigation::is_in_reach) || !(distance >= 0) || !(agent_radius >= 0)) {
        navigator.complaints.add(world, {Severity::Error,
                                         {},
                                         fmt::format("the search for {} was given NaN, a point that is too far or a "
                                                     "negative distance",
                                                     query),
                                         "look for a division by zero in the code that gives it"});
        return nullptr;
    }
    navigator.catch_up(world.is_dormant());
    return navigator.finder_for(agent_radius);
}

std::optional<navigation::Spot> start_near(const navigation::Pathfinder* finder, Vec3 point)
{
    return finder != nullptr
               ? finder->nearest(point, navigation::snap_distance + finder->mesh().settings().agent_radius)
               : std::nullopt;
}

} // namespace

PathStatus find_path(World& world, Vec3 from, Vec3 to, std::vector<Vec3>& corners, float agent_radius)
{
    corners.clear();
    navigation::Pathfinder* finder = finder_for_query(world, "a path", {from, to}, 0, agent_radius);
    const std::optional<navigation::Spot> start = start_near(finder, from);
    if (!start) {
        return PathStatus::None;
    }
    const navigation::Route route = finder->route(*start, to);
    corners = finder->all_corners(route.corridor, start->point, route.end);
    finder->straighten(corners);
    return route.status;
}

std::optional<Vec3> nearest_nav_point(World& world, Vec3 point, float max_distance, float agent_radius)
{
    const auto* finder = finder_for_query(world, "a nearest point", {point}, max_distance, agent_radius);
    const auto spot = finder != nullptr ? finder->nearest(point, max_distance) : std::nullopt;
    return spot ? std::optional(spot->point) : std::nullopt;
}

std::optional<Vec3> random_nav_point(World& world, Vec3 center, float radius, float agent_radius)
{
    navigation::Pathfinder* finder = finder_for_query(world, "a random point", {center}, radius, agent_radius);
    const std::optional<navigation::Spot> start = start_near(finder, center);
    if (!start) {
        return std::nullopt;
    }
    Random random = world.random().fork();
    return finder->random_point(*start, std::min(radius, navigation::farthest_point), random);
}

void add_nav_mesh_lines(World& world, std::vector<DebugLine>& lines)
{
    auto& navigator = navigation::Navigator::of(world);
    if (world.is_dormant()) {
        navigator.request_bake({});
        navigator.catch_up(true);
    }
    navigator.add_mesh_lines(lines);
}

void add_nav_path_lines(World& world, EntityRef root, std::vector<DebugLine>& lines)
{
    const Vec3 lift(0, 0.08F, 0);
    for (EntityRef entity = root ? root : world.first_child({}); entity; entity = world.next_in_subtree(entity, root)) {
        if (const auto* agent = world.get<NavAgent>(entity)) {
            const Vec4 color = agent->path_status() == PathStatus::Complete ? Vec4(0.6F, 0.2F, 1.0F, 1.0F)
                                                                            : Vec4(1.0F, 0.1F, 0.1F, 1.0F);
            const std::vector<Vec3> corners = agent->path();
            for (std::size_t i = 1; i < corners.size(); ++i) {
                lines.push_back({corners[i - 1] + lift, corners[i] + lift, color});
            }
        }
    }
}

void set_navigation_drawn(World& world, bool drawn)
{
    navigation::Navigator::of(world).is_drawn = drawn;
}

} // namespace creator
