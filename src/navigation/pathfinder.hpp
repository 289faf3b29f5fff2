#pragma once

#include "navigation/mesh.hpp"

#include <recastnavigation/DetourNavMeshQuery.h>

namespace creator::navigation {

/// How far from the mesh an agent or the start of a query may be.
inline constexpr float snap_distance = 2;

[[nodiscard]] inline Vec2 level(Vec3 vector)
{
    return {vector.x, vector.z};
}

struct Spot {
    dtPolyRef polygon = 0;
    Vec3 point{0.0F};
};

struct Route {
    Corridor corridor;
    Vec3 end{0.0F};
    PathStatus status = PathStatus::None;
    bool is_cut_short = false;
};

/// Asks a mesh. Each thread needs its own.
class Pathfinder {
public:
    /// Detour's limit. Without them it can do all but `route` and `random_point`.
    static constexpr int search_nodes = 65'535;

    explicit Pathfinder(const Mesh& mesh, int nodes = 4);

    [[nodiscard]] const Mesh& mesh() const { return *mesh_; }
    [[nodiscard]] std::optional<Spot> nearest(Vec3 point, float max_distance) const;
    [[nodiscard]] Route route(const Spot& start, Vec3 goal);
    [[nodiscard]] Vec3 random_point(const Spot& center, float radius, Random& random);

    /// Fills in the first corners, `start` included, and gives their number.
    std::size_t corners(const Corridor& corridor, Vec3 start, Vec3 end, std::span<Vec3> corners) const;
    [[nodiscard]] std::vector<Vec3> all_corners(const Corridor& corridor, Vec3 start, Vec3 end) const;
    /// Goes as far towards `to` as the walls allow. The corridor then starts there.
    [[nodiscard]] Vec3 slide(Corridor& corridor, Vec3 from, Vec3 to) const;
    /// Takes the straight way from `from` to `to`, a point further along the corridor, if that is free.
    void cut_corner(Corridor& corridor, Vec3 from, Vec3 to) const;
    /// Drops the corners that can be passed in a straight line.
    void straighten(std::vector<Vec3>& corners) const;

private:
    /// The polygons that a straight walk crosses. None if it meets a wall or they do not fit.
    [[nodiscard]] std::span<dtPolyRef> cross(const Spot& from, Vec3 to, std::span<dtPolyRef> room) const;
    dtStatus search(const Spot& start, const Spot& goal, Corridor& corridor);
    [[nodiscard]] Spot nearest_searched(Vec3 goal) const;

    const Mesh* mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> found_;
};

} // namespace creator::navigation
