#pragma once

#include <creator/navigation.hpp>

#include <array>
#include <limits>
#include <span>

namespace creator::navigation {

/// Along a tile's side.
inline constexpr int tile_cells = 64;

struct Bounds {
    Vec3 low{std::numeric_limits<float>::max()};
    Vec3 high{std::numeric_limits<float>::lowest()};

    void add(const Bounds& other) { *this = {glm::min(low, other.low), glm::max(high, other.high)}; }
    [[nodiscard]] bool is_empty() const { return glm::any(glm::greaterThan(low, high)); }
};

/// A convex collider, or one triangle of another.
struct Piece {
    std::span<const Vec3> corners;
    Bounds bounds;
    std::uint64_t hash = 0;
};

/// An obstacle's box, in world space.
struct Carving {
    ComponentRef obstacle;
    Vec3 center{0.0F};
    std::array<Vec3, 3> half_axes{};

    [[nodiscard]] Bounds bounds() const;
};

/// All that decides a tile.
struct TileInput {
    const BakeSettings& settings;
    /// Nothing outside it is walkable. Its height does not count.
    const Bounds& area;
    glm::ivec2 place;
    std::span<const Piece* const> pieces;
    std::span<const Carving* const> carvings;
};

/// As Detour takes it. Empty if nothing is walkable.
using TileData = std::vector<unsigned char>;

/// How many cells around a tile have a say in it.
[[nodiscard]] int border_cells(const BakeSettings& settings);
/// Nothing if Recast fails.
[[nodiscard]] std::optional<TileData> bake_tile(const TileInput& input);

} // namespace creator::navigation
