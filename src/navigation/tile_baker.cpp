#include "navigation/tile_baker.hpp"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace creator::navigation {
namespace {

template <class T>
using RecastOwned = std::unique_ptr<T, void (*)(T*)>;

int cells_in(float length, float cell)
{
    return static_cast<int>(std::ceil((length / cell) - 1e-3F));
}

bool covers(const Carving& carving, Vec2 point, float margin)
{
    const auto separates = [&](Vec2 normal) {
        float reach = margin * (std::abs(normal.x) + std::abs(normal.y));
        for (const Vec3& axis : carving.half_axes) {
            reach += std::abs(glm::dot(normal, Vec2(axis.x, axis.z)));
        }
        return std::abs(glm::dot(normal, point - Vec2(carving.center.x, carving.center.z))) > reach;
    };
    return !separates({1, 0}) && !separates({0, 1}) &&
           std::ranges::none_of(carving.half_axes, [&](Vec3 axis) { return separates({-axis.z, axis.x}); });
}

class TileBaker {
public:
    explicit TileBaker(const TileInput& input)
        : input_(input),
          cell_(input.settings.cell_size),
          border_(border_cells(input.settings)),
          side_(tile_cells + (2 * border_))
    {
        Bounds all;
        for (const Piece* piece : input.pieces) {
            all.add(piece->bounds);
        }
        while ((all.high.y - all.low.y) / layer_ > RC_SPAN_MAX_HEIGHT - 8) {
            layer_ *= 2;
        }
        // Recast rounds heights up. Layers that start half a layer higher, and are moved back, round to the nearest.
        const Vec2 corner = Vec2((input.place * tile_cells) - border_) * cell_;
        const float width = static_cast<float>(side_) * cell_;
        box_ = {{corner.x, (std::floor(all.low.y / layer_) - 1.5F) * layer_, corner.y},
                {corner.x + width, all.high.y + (2 * layer_), corner.y + width}};
        height_ = std::max(cells_in(input.settings.agent_height, layer_), 3);
        // From cell to cell, a slope is a flight of steps.
        const float rise = cell_ * std::tan(glm::radians(input.settings.slope_limit));
        climb_ = std::max(static_cast<int>((input.settings.step_height / layer_) + 1e-3F), cells_in(rise, layer_));
    }

    std::optional<TileData> bake()
    {
        if (!rasterize()) {
            return std::nullopt;
        }
        carve();
        if (!trace()) {
            return std::nullopt;
        }
        return polygons_->npolys == 0 ? TileData() : pack();
    }

private:
    bool make_field(rcHeightfield& field)
    {
        return rcCreateHeightfield(&context_, field, side_, side_, &box_.low.x, &box_.high.x, cell_, layer_);
    }

    bool add_triangles(const Piece& piece, rcHeightfield& field)
    {
        const float least_up = std::cos(glm::radians(input_.settings.slope_limit)) - 1e-4F;
        for (std::size_t i = 0; i < piece.corners.size(); i += 3) {
            const Vec3* corner = &piece.corners[i];
            const Vec3 normal = glm::cross(corner[1] - corner[0], corner[2] - corner[0]);
            const unsigned char area = normal.y > least_up * glm::length(normal) ? RC_WALKABLE_AREA : RC_NULL_AREA;
            if (!rcRasterizeTriangle(&context_, &corner[0].x, &corner[1].x, &corner[2].x, area, field, 1)) {
                return false;
            }
        }
        return true;
    }

    /// Recast knows only surfaces, and would find a room inside a tall box. This leaves `shell` empty.
    bool add_filled(const Piece& piece, rcHeightfield& shell, rcHeightfield& field)
    {
        const auto cell_of = [&](Vec3 point) {
            return glm::ivec3(glm::clamp((point - box_.low) / cell_, 0.0F, static_cast<float>(side_ - 1)));
        };
        const glm::ivec3 first = cell_of(piece.bounds.low - cell_);
        const glm::ivec3 last = cell_of(piece.bounds.high + cell_);
        bool is_whole = add_triangles(piece, shell);
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                if (const rcSpan* bottom = std::exchange(shell.spans[x + (z * side_)], nullptr)) {
                    const rcSpan* top = bottom;
                    while (top->next != nullptr) {
                        top = top->next;
                    }
                    is_whole = is_whole && rcAddSpan(&context_, field, x, z, bottom->smin, top->smax, top->area, 1);
                }
            }
        }
        return is_whole;
    }

    bool rasterize()
    {
        rcHeightfield field;
        rcHeightfield shell;
        if (!make_field(field) || !make_field(shell)) {
            return false;
        }
        for (const Piece* piece : input_.pieces) {
            if (!(piece->corners.size() == 3 ? add_triangles(*piece, field) : add_filled(*piece, shell, field))) {
                return false;
            }
        }
        // Recast's filter for ledges is left out: it takes slopes within the limit for ledges, and erosion keeps
        // agents from the real ones.
        rcFilterLowHangingWalkableObstacles(&context_, climb_, field);
        rcFilterWalkableLowHeightSpans(&context_, height_, field);
        return rcBuildCompactHeightfield(&context_, height_, climb_, field, *floors_);
    }

    void block(int cell, float low, float high)
    {
        const rcCompactCell& column = floors_->cells[cell];
        for (unsigned i = column.index, end = i + column.count; i < end; ++i) {
            const float y = box_.low.y + ((static_cast<float>(floors_->spans[i].y) - 0.5F) * layer_);
            if (y >= low && y <= high) {
                floors_->areas[i] = RC_NULL_AREA;
            }
        }
    }

    void carve()
    {
        const Bounds& area = input_.area;
        for (int cell = 0; cell < side_ * side_; ++cell) {
            const Vec2 at =
                Vec2(box_.low.x, box_.low.z) + ((Vec2(glm::ivec2(cell % side_, cell / side_)) + 0.5F) * cell_);
            if (at.x < area.low.x || at.x > area.high.x || at.y < area.low.z || at.y > area.high.z) {
                block(cell, box_.low.y - 1, box_.high.y + 1);
            }
            for (const Carving* carving : input_.carvings) {
                if (covers(*carving, at, cell_ / 2)) {
                    const Bounds bounds = carving->bounds();
                    block(cell, bounds.low.y - input_.settings.agent_height, bounds.high.y + layer_);
                }
            }
        }
    }

    bool trace()
    {
        constexpr int smallest_island = 4;
        constexpr int merged_region = 400;
        constexpr float outline_error = 1;
        const RecastOwned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
        return rcErodeWalkableArea(&context_, cells_in(input_.settings.agent_radius, cell_), *floors_) &&
               rcBuildDistanceField(&context_, *floors_) &&
               rcBuildRegions(&context_, *floors_, border_, smallest_island, merged_region) &&
               rcBuildContours(&context_, *floors_, outline_error, 0, *outlines) &&
               (outlines->nconts == 0 ||
                (rcBuildPolyMesh(&context_, *outlines, DT_VERTS_PER_POLYGON, *polygons_) &&
                 rcBuildPolyMeshDetail(&context_, *polygons_, *floors_, 4 * cell_, layer_, *heights_)));
    }

    std::optional<TileData> pack()
    {
        rcPolyMesh& mesh = *polygons_;
        std::fill_n(mesh.flags, mesh.npolys, 1);
        mesh.bmin[1] -= layer_ / 2;
        // Recast lifts the detail above the polygons. Its first vertex is that of the first polygon.
        const float lift =
            heights_->verts[1] - (mesh.bmin[1] + (static_cast<float>(mesh.verts[(mesh.polys[0] * 3) + 1]) * layer_));
        for (int i = 0; i < heights_->nverts; ++i) {
            heights_->verts[(i * 3) + 1] -= lift;
        }

        dtNavMeshCreateParams tile{};
        tile.verts = mesh.verts;
        tile.vertCount = mesh.nverts;
        tile.polys = mesh.polys;
        tile.polyAreas = mesh.areas;
        tile.polyFlags = mesh.flags;
        tile.polyCount = mesh.npolys;
        tile.nvp = mesh.nvp;
        tile.detailMeshes = heights_->meshes;
        tile.detailVerts = heights_->verts;
        tile.detailVertsCount = heights_->nverts;
        tile.detailTris = heights_->tris;
        tile.detailTriCount = heights_->ntris;
        tile.walkableHeight = input_.settings.agent_height;
        tile.walkableRadius = input_.settings.agent_radius;
        tile.walkableClimb = static_cast<float>(climb_) * layer_;
        tile.tileX = input_.place.x;
        tile.tileY = input_.place.y;
        rcVcopy(tile.bmin, mesh.bmin);
        rcVcopy(tile.bmax, mesh.bmax);
        tile.cs = cell_;
        tile.ch = layer_;
        tile.buildBvTree = true;

        unsigned char* bytes = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&tile, &bytes, &size)) {
            return std::nullopt;
        }
        const std::unique_ptr<void, void (*)(void*)> owner(bytes, dtFree);
        return TileData(bytes, bytes + size);
    }

    const TileInput& input_;
    float cell_;
    /// The height of a voxel.
    float layer_ = 0.05F;
    int border_;
    int side_;
    int height_ = 0;
    int climb_ = 0;
    Bounds box_;
    rcContext context_{false};
    RecastOwned<rcCompactHeightfield> floors_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    RecastOwned<rcPolyMesh> polygons_{rcAllocPolyMesh(), rcFreePolyMesh};
    RecastOwned<rcPolyMeshDetail> heights_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

} // namespace

Bounds Carving::bounds() const
{
    const Vec3 reach = glm::abs(half_axes[0]) + glm::abs(half_axes[1]) + glm::abs(half_axes[2]);
    return {center - reach, center + reach};
}

int border_cells(const BakeSettings& settings)
{
    return cells_in(settings.agent_radius, settings.cell_size) + 3;
}

std::optional<TileData> bake_tile(const TileInput& input)
{
    return input.pieces.empty() ? TileData() : TileBaker(input).bake();
}

} // namespace creator::navigation
