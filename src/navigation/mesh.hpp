#pragma once

#include "navigation/tile_cache.hpp"

#include <recastnavigation/DetourNavMesh.h>

namespace creator::navigation {

/// What a surface bakes.
struct Terrain {
    BakeSettings settings;
    /// Empty if there is nothing to bake.
    Bounds area;
    /// Whether the area cuts through colliders.
    bool is_cropped = false;
    /// Snapshots keep a surface's earlier terrains, which therefore share those that have not changed.
    std::vector<std::shared_ptr<const ColliderSurface>> colliders;

    [[nodiscard]] std::uint64_t hash() const;
};

/// The tiles of one terrain. The numbers of polygons and the order of their links, by which searches break ties, do
/// not depend on how it was carved before.
class Mesh {
public:
    /// Detour numbers tiles and their polygons in 22 bits.
    static constexpr int most_tiles = 1 << 14;

    struct Changes {
        /// Indexed by `tile_of`. Empty if none changed.
        std::vector<bool> tiles;
        std::size_t baked = 0;
        /// The middle of a tile that is left out, as it is too intricate.
        std::optional<Vec2> failed;
    };

    [[nodiscard]] static double tiles_needed(const Terrain& terrain);

    /// It has no polygons before `update`. The terrain needs 1 to `most_tiles` tiles.
    explicit Mesh(std::shared_ptr<const Terrain> terrain);

    /// Replaces the tiles whose input has changed, baking those that are not in `known`.
    Changes update(std::span<const Carving> carvings, const TileStore& known, JobSystem& jobs);
    [[nodiscard]] TileStore tiles() const;

    [[nodiscard]] const dtNavMesh& detour() const { return detour_; }
    [[nodiscard]] const std::shared_ptr<const Terrain>& terrain() const { return terrain_; }
    /// Equal for meshes with the same polygons.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
    [[nodiscard]] const BakeSettings& settings() const { return terrain_->settings; }
    [[nodiscard]] const Bounds& area() const { return terrain_->area; }
    [[nodiscard]] std::size_t tile_of(dtPolyRef polygon) const { return detour_.decodePolyIdTile(polygon); }
    [[nodiscard]] bool is_blank() const;
    void add_lines(std::vector<DebugLine>& lines) const;

private:
    struct Tile {
        std::vector<const Piece*> pieces;
        std::uint64_t terrain_key = 0;
        std::uint64_t key = 0;
        TileData baked;
        /// Detour writes its links into this copy.
        TileData linked;
        std::uint64_t fingerprint = 0;
        /// Its last few forms, newest last, for a door that shuts again and for a rewind.
        std::vector<std::pair<std::uint64_t, TileData>> earlier;
    };

    template <class Visit>
    void for_tiles_near(const Bounds& bounds, const Visit& visit) const;
    [[nodiscard]] glm::ivec2 place_of(std::size_t tile) const;
    bool replace(std::size_t index, TileData data);
    /// Of these tiles and their neighbours.
    void order_links(const std::vector<bool>& changed);

    std::shared_ptr<const Terrain> terrain_;
    glm::ivec2 first_;
    glm::ivec2 count_;
    std::vector<Piece> pieces_;
    std::vector<Tile> tiles_;
    std::uint64_t fingerprint_ = 0;
    dtNavMesh detour_;
};

} // namespace creator::navigation
