#include "navigation/pathfinder.hpp"

#include <recastnavigation/DetourNode.h>

#include <algorithm>

namespace creator::navigation {
namespace {

/// The last polygon of the corridor that is in `others`.
Corridor::iterator last_shared(Corridor& corridor, std::span<const dtPolyRef> others)
{
    return std::find_first_of(corridor.rbegin(), corridor.rend(), others.begin(), others.end()).base() - 1;
}

} // namespace

Pathfinder::Pathfinder(const Mesh& mesh, int nodes) : mesh_(&mesh), found_(static_cast<std::size_t>(nodes))
{
    if (dtStatusFailed(query_.init(&mesh.detour(), nodes))) {
        throw std::bad_alloc();
    }
}

std::optional<Spot> Pathfinder::nearest(Vec3 point, float max_distance) const
{
    // Detour visits every tile's place in the box, so the box grows from small and stays near the mesh.
    const Bounds& area = mesh_->area();
    const float whole = glm::distance(area.low, area.high) + snap_distance;
    const Vec3 center = glm::clamp(point, area.low - whole, area.high + whole);
    const float most = std::min(max_distance, 3 * whole);
    for (float reach = std::min(most, 1.0F);;) {
        const Vec3 half(reach);
        Spot spot;
        query_.findNearestPoly(&center.x, &half.x, &filter_, &spot.polygon, &spot.point.x);
        const float distance = spot.polygon != 0 ? glm::distance(spot.point, center) : reach * 4;
        if (reach >= most || (spot.polygon != 0 && distance <= reach)) {
            return spot.polygon != 0 && glm::distance(spot.point, point) <= max_distance ? std::optional(spot)
                                                                                         : std::nullopt;
        }
        reach = std::min(distance * 1.01F, most);
    }
}

std::span<dtPolyRef> Pathfinder::cross(const Spot& from, Vec3 to, std::span<dtPolyRef> room) const
{
    float part = 0;
    Vec3 normal(0.0F);
    int count = 0;
    const dtStatus status = query_.raycast(from.polygon, &from.point.x, &to.x, &filter_, &part, &normal.x, room.data(),
                                           &count, static_cast<int>(room.size()));
    return room.first(status == DT_SUCCESS && part > 0.999F ? static_cast<std::size_t>(count) : 0);
}

dtStatus Pathfinder::search(const Spot& start, const Spot& goal, Corridor& corridor)
{
    std::span<dtPolyRef> way = cross(start, goal.point, found_);
    dtStatus status = DT_SUCCESS;
    if (way.empty() || way.back() != goal.polygon) {
        int count = 0;
        status = query_.findPath(start.polygon, goal.polygon, &start.point.x, &goal.point.x, &filter_, found_.data(),
                                 &count, static_cast<int>(found_.size()));
        way = std::span(found_).first(static_cast<std::size_t>(count));
    }
    corridor.assign(way.begin(), way.end());
    return status;
}

Spot Pathfinder::nearest_searched(Vec3 goal) const
{
    const dtNodePool& nodes = *query_.getNodePool();
    Spot best;
    for (int i = 1; i <= nodes.getNodeCount(); ++i) {
        Spot spot{nodes.getNodeAtIdx(static_cast<unsigned>(i))->id};
        query_.closestPointOnPoly(spot.polygon, &goal.x, &spot.point.x, nullptr);
        if (best.polygon == 0 || glm::distance(spot.point, goal) < glm::distance(best.point, goal)) {
            best = spot;
        }
    }
    return best;
}

Route Pathfinder::route(const Spot& start, Vec3 goal)
{
    Route route;
    Spot end = nearest(goal, std::numeric_limits<float>::infinity()).value_or(start);
    const dtStatus status = search(start, end, route.corridor);
    if (dtStatusDetail(status, DT_PARTIAL_RESULT)) {
        // Detour judges a polygon by the edge that it entered, which on a large one is far from its best point.
        end = nearest_searched(goal);
        search(start, end, route.corridor);
        route.is_cut_short = dtStatusDetail(status, DT_OUT_OF_NODES) && end.polygon != start.polygon;
    }
    if (route.corridor.empty()) {
        route.corridor.push_back(start.polygon);
    }
    route.end = end.point;
    if (route.corridor.back() != end.polygon) {
        query_.closestPointOnPoly(route.corridor.back(), &goal.x, &route.end.x, nullptr);
    }
    // The mesh keeps clear of walls, but a goal beside one is reached.
    const BakeSettings& settings = mesh_->settings();
    const bool is_reached =
        !dtStatusDetail(status, DT_PARTIAL_RESULT) && std::abs(goal.y - route.end.y) <= settings.agent_height &&
        glm::distance(level(goal), level(route.end)) <= settings.agent_radius + (2 * settings.cell_size);
    route.status = is_reached ? PathStatus::Complete : PathStatus::Partial;
    return route;
}

Vec3 Pathfinder::random_point(const Spot& center, float radius, Random& random)
{
    // Detour's own draws from a global function, and may leave the circle. Here each polygon offers the part of its
    // box that is near enough, and a point that misses the polygon or the circle is drawn again.
    int count = 0;
    query_.findPolysAroundCircle(center.polygon, &center.point.x, radius, &filter_, found_.data(), nullptr, nullptr,
                                 &count, static_cast<int>(found_.size()));
    std::vector<Bounds> boxes;
    std::vector<float> sums;
    for (const dtPolyRef each : std::span(found_).first(static_cast<std::size_t>(count))) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh_->detour().getTileAndPolyByRefUnsafe(each, &tile, &polygon);
        Bounds box;
        for (const unsigned short vertex : std::span(polygon->verts, polygon->vertCount)) {
            const Vec3 corner(tile->verts[vertex * 3], 0, tile->verts[(vertex * 3) + 2]);
            box.add({corner, corner});
        }
        boxes.push_back({glm::max(box.low, center.point - radius), glm::min(box.high, center.point + radius)});
        const Vec2 size = glm::max(level(boxes.back().high - boxes.back().low), 0.0F);
        sums.push_back((sums.empty() ? 0 : sums.back()) + (size.x * size.y));
    }
    for (int tries = 0; tries < 100 && !sums.empty(); ++tries) {
        const auto index =
            static_cast<std::size_t>(std::ranges::lower_bound(sums, random.unit() * sums.back()) - sums.begin());
        Vec3 point(random.range(boxes[index].low.x, boxes[index].high.x), 0, 0);
        point.z = random.range(boxes[index].low.z, boxes[index].high.z);
        if (float height = 0; glm::distance(level(point), level(center.point)) <= radius &&
                              dtStatusSucceed(query_.getPolyHeight(found_[index], &point.x, &height))) {
            return {point.x, height, point.z};
        }
    }
    return center.point;
}

std::size_t Pathfinder::corners(const Corridor& corridor, Vec3 start, Vec3 end, std::span<Vec3> corners) const
{
    int count = 0;
    query_.findStraightPath(&start.x, &end.x, corridor.data(), static_cast<int>(corridor.size()), &corners.front().x,
                            nullptr, nullptr, &count, static_cast<int>(corners.size()));
    return static_cast<std::size_t>(count);
}

std::vector<Vec3> Pathfinder::all_corners(const Corridor& corridor, Vec3 start, Vec3 end) const
{
    std::vector<Vec3> all((corridor.size() * 2) + 2);
    all.resize(corners(corridor, start, end, all));
    return all;
}

Vec3 Pathfinder::slide(Corridor& corridor, Vec3 from, Vec3 to) const
{
    std::array<dtPolyRef, 64> room; // Only the part that is written is read.
    int count = 0;
    Vec3 reached = from;
    const auto gets_to = [&](Vec3 target) {
        query_.moveAlongSurface(corridor.front(), &from.x, &target.x, &filter_, &reached.x, room.data(), &count,
                                static_cast<int>(room.size()));
        return reached == target;
    };
    // Rounding leaves cracks between polygons, and Detour takes a point in one for a point beyond a wall.
    if (!gets_to(to) && !gets_to(to + Vec3(3e-4F, 0, 7e-4F))) {
        gets_to(to);
    }
    if (count > 1) {
        // Polygons that it strayed into lead back to the corridor.
        const std::span<const dtPolyRef> visited(room.data(), static_cast<std::size_t>(count));
        const auto rejoin = corridor.erase(corridor.begin(), last_shared(corridor, visited));
        corridor.insert(rejoin, visited.rbegin(), std::find(visited.rbegin(), visited.rend(), *rejoin));
    }
    Vec3 on_ground = reached;
    query_.closestPointOnPoly(corridor.front(), &reached.x, &on_ground.x, nullptr);
    return {reached.x, on_ground.y, reached.z};
}

void Pathfinder::cut_corner(Corridor& corridor, Vec3 from, Vec3 to) const
{
    std::array<dtPolyRef, 32> room{};
    const std::span<dtPolyRef> way = cross({corridor.front(), from}, to, room);
    if (!way.empty()) {
        const auto rejoin = corridor.erase(corridor.begin(), last_shared(corridor, way));
        corridor.insert(rejoin, way.begin(), std::ranges::find(way, *rejoin));
    }
}

void Pathfinder::straighten(std::vector<Vec3>& corners) const
{
    std::array<dtPolyRef, 256> room{};
    for (std::size_t i = 0; i + 2 < corners.size();) {
        // A corner lies on several polygons, so the walk starts a little way along.
        const Vec3 to = corners[i + 2];
        const Vec3 from = corners[i] + ((to - corners[i]) * (0.02F / std::max(glm::distance(to, corners[i]), 0.02F)));
        const std::optional<Spot> start = nearest(from, snap_distance);
        const std::span<dtPolyRef> way = start ? cross(*start, to, room) : std::span<dtPolyRef>();
        Vec3 reached = to;
        if (!way.empty() && dtStatusSucceed(query_.closestPointOnPoly(way.back(), &to.x, &reached.x, nullptr)) &&
            glm::distance(reached, to) < mesh_->settings().agent_height / 2) {
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i) + 1);
        } else {
            ++i;
        }
    }
}

} // namespace creator::navigation
