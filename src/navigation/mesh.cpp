#include "navigation/mesh.hpp"

#include <creator/hasher.hpp>

#include <algorithm>
#include <bit>

namespace creator::navigation {
namespace {

/// Raise it when the same input bakes to other data.
constexpr std::uint32_t baker_version = 1;
constexpr std::size_t most_earlier_forms = 8;

Vec2 tile_at(Vec3 point, const BakeSettings& settings)
{
    return glm::floor(Vec2(point.x, point.z) / (settings.cell_size * tile_cells));
}

Piece piece_of(std::span<const Vec3> corners)
{
    Piece piece{.corners = corners, .bounds = {}};
    for (const Vec3& corner : corners) {
        piece.bounds.add({corner, corner});
    }
    Hasher hasher;
    hasher.add_bytes(corners.data(), corners.size_bytes());
    piece.hash = hasher.value();
    return piece;
}

} // namespace

std::uint64_t Terrain::hash() const
{
    Hasher hasher;
    hasher.add(settings);
    hasher.add(area);
    for (const auto& collider : colliders) {
        hasher.add(collider->is_convex);
        hasher.add_bytes(collider->corners.data(), collider->corners.size() * sizeof(Vec3));
    }
    return hasher.value();
}

double Mesh::tiles_needed(const Terrain& terrain)
{
    const glm::dvec2 count(tile_at(terrain.area.high, terrain.settings) - tile_at(terrain.area.low, terrain.settings));
    return terrain.area.is_empty() ? 0 : (count.x + 1) * (count.y + 1);
}

template <class Visit>
void Mesh::for_tiles_near(const Bounds& bounds, const Visit& visit) const
{
    const float border = static_cast<float>(border_cells(settings())) * settings().cell_size;
    const Vec2 count(count_);
    const glm::ivec2 low(glm::clamp(tile_at(bounds.low - border, settings()) - Vec2(first_), Vec2(0.0F), count));
    const glm::ivec2 high(
        glm::clamp(tile_at(bounds.high + border, settings()) - Vec2(first_), Vec2(-1.0F), count - 1.0F));
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            const int index = x + (z * count_.x);
            visit(static_cast<std::size_t>(index));
        }
    }
}

glm::ivec2 Mesh::place_of(std::size_t tile) const
{
    return first_ + glm::ivec2(static_cast<int>(tile) % count_.x, static_cast<int>(tile) / count_.x);
}

Mesh::Mesh(std::shared_ptr<const Terrain> terrain)
    : terrain_(std::move(terrain)),
      first_(tile_at(area().low, settings())),
      count_(glm::ivec2(tile_at(area().high, settings())) - first_ + 1),
      tiles_(static_cast<std::size_t>(count_.x) * static_cast<std::size_t>(count_.y))
{
    for (const auto& collider : terrain_->colliders) {
        const std::size_t length = collider->is_convex ? collider->corners.size() : 3;
        for (std::size_t i = 0; i < collider->corners.size(); i += length) {
            pieces_.push_back(piece_of(std::span(collider->corners).subspan(i, length)));
        }
    }
    // Where two overlap, Recast calls the top walkable if the later one is, so the higher must come later.
    std::ranges::sort(pieces_, {}, [](const Piece& piece) { return std::pair(piece.bounds.high.y, piece.hash); });
    for (const Piece& piece : pieces_) {
        for_tiles_near(piece.bounds, [&](std::size_t index) { tiles_[index].pieces.push_back(&piece); });
    }
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        Hasher hasher;
        hasher.add(baker_version);
        hasher.add(DT_NAVMESH_VERSION);
        hasher.add(settings());
        hasher.add(terrain_->is_cropped ? area() : Bounds{});
        hasher.add(place_of(index));
        for (const Piece* piece : tiles_[index].pieces) {
            hasher.add(piece->hash);
        }
        tiles_[index].terrain_key = hasher.value();
    }

    dtNavMeshParams layout{};
    layout.tileWidth = layout.tileHeight = settings().cell_size * tile_cells;
    layout.maxTiles = static_cast<int>(std::bit_ceil(tiles_.size()));
    layout.maxPolys = (1 << 22) / layout.maxTiles;
    if (dtStatusFailed(detour_.init(&layout))) {
        throw std::bad_alloc();
    }
}

Mesh::Changes Mesh::update(std::span<const Carving> carvings, const TileStore& known, JobSystem& jobs)
{
    std::vector<std::vector<const Carving*>> cuts(tiles_.size());
    for (const Carving& carving : carvings) {
        for_tiles_near(carving.bounds(), [&](std::size_t index) { cuts[index].push_back(&carving); });
    }
    Changes changes;
    std::vector<std::size_t> stale;
    std::vector<std::optional<TileData>> made;
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        Hasher hasher;
        hasher.add(tiles_[index].terrain_key);
        for (const Carving* carving : cuts[index]) {
            hasher.add(carving->center);
            hasher.add(carving->half_axes);
        }
        Tile& tile = tiles_[index];
        const std::uint64_t old_key = std::exchange(tile.key, hasher.value());
        if (old_key == tile.key || tile.pieces.empty()) {
            continue;
        }
        stale.push_back(index);
        std::optional<TileData>& data = made.emplace_back();
        const auto earlier = std::ranges::find(tile.earlier, tile.key, [](const auto& form) { return form.first; });
        if (earlier != tile.earlier.end()) {
            data = std::move(earlier->second);
            tile.earlier.erase(earlier);
        } else if (const auto found = known.find(tile.key); found != known.end()) {
            data = found->second;
        } else {
            ++changes.baked;
        }
        if (old_key != 0) {
            tile.earlier.emplace_back(old_key, tile.baked);
        }
        if (tile.earlier.size() > most_earlier_forms) {
            tile.earlier.erase(tile.earlier.begin());
        }
    }

    const Bounds everywhere{Bounds().high, Bounds().low};
    jobs.parallel_for(stale.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            if (!made[i]) {
                made[i] = bake_tile({settings(), terrain_->is_cropped ? area() : everywhere, place_of(stale[i]),
                                     tiles_[stale[i]].pieces, cuts[stale[i]]});
            }
        }
    });

    for (std::size_t i = 0; i < stale.size(); ++i) {
        if (made[i] == tiles_[stale[i]].baked) {
            continue;
        }
        changes.tiles.resize(tiles_.size());
        changes.tiles[stale[i]] = true;
        if (!replace(stale[i], made[i].value_or(TileData())) || !made[i]) {
            tiles_[stale[i]].key = 0;
            changes.failed = (Vec2(place_of(stale[i])) + 0.5F) * detour_.getParams()->tileWidth;
        }
        Tile& tile = tiles_[stale[i]];
        Hasher hasher;
        hasher.add_bytes(tile.baked.data(), tile.baked.size());
        fingerprint_ ^= std::exchange(tile.fingerprint, tile.baked.empty() ? 0 : hasher.value());
        fingerprint_ ^= tile.fingerprint;
    }
    order_links(changes.tiles);
    return changes;
}

void Mesh::order_links(const std::vector<bool>& changed)
{
    // Detour puts the newest link first. This is the order that it gives when the tiles are added row by row.
    const auto rank = [](unsigned side) { return side == 2 ? 0 : side == 0 ? 1 : side == 6 ? 2 : side == 4 ? 3 : 4; };
    const auto row = static_cast<std::size_t>(count_.x);
    const auto has_changed = [&](std::size_t index) { return index < changed.size() && changed[index]; };
    std::vector<unsigned> links;
    for (std::size_t index = 0; index < changed.size(); ++index) {
        const dtMeshTile& tile = *detour().getTile(static_cast<int>(index));
        if (tile.header == nullptr ||
            std::ranges::none_of(std::array{index, index - 1, index + 1, index - row, index + row}, has_changed)) {
            continue;
        }
        for (dtPoly& polygon : std::span(tile.polys, static_cast<std::size_t>(tile.header->polyCount))) {
            links.clear();
            for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next) {
                links.push_back(link);
            }
            std::ranges::stable_sort(links, {}, [&](unsigned link) { return rank(tile.links[link].side); });
            unsigned* last = &polygon.firstLink;
            for (const unsigned link : links) {
                *std::exchange(last, &tile.links[link].next) = link;
            }
            *last = DT_NULL_LINK;
        }
    }
}

bool Mesh::replace(std::size_t index, TileData data)
{
    Tile& tile = tiles_[index];
    const dtTileRef name = detour_.encodePolyId(1, static_cast<unsigned>(index), 0);
    if (!tile.linked.empty()) {
        detour_.removeTile(name, nullptr, nullptr);
    }
    tile.linked = data;
    tile.baked = std::move(data);
    if (tile.linked.empty() ||
        (reinterpret_cast<const dtMeshHeader*>(tile.linked.data())->polyCount <= detour_.getParams()->maxPolys &&
         dtStatusSucceed(
             detour_.addTile(tile.linked.data(), static_cast<int>(tile.linked.size()), 0, name, nullptr)))) {
        return true;
    }
    tile.linked.clear();
    tile.baked.clear();
    return false;
}

TileStore Mesh::tiles() const
{
    TileStore store;
    for (const Tile& tile : tiles_) {
        if (tile.key != 0 && !tile.pieces.empty()) {
            store.emplace(tile.key, tile.baked);
        }
    }
    return store;
}

bool Mesh::is_blank() const
{
    return std::ranges::all_of(tiles_, [](const Tile& tile) { return tile.linked.empty(); });
}

void Mesh::add_lines(std::vector<DebugLine>& lines) const
{
    const Vec4 rim(0.1F, 0.8F, 1.0F, 1.0F);
    const Vec4 seam(0.1F, 0.8F, 1.0F, 0.25F);
    for (int index = 0; index < detour_.getMaxTiles(); ++index) {
        const dtMeshTile& tile = *detour_.getTile(index);
        for (int i = 0; tile.header != nullptr && i < tile.header->polyCount; ++i) {
            const dtPoly& polygon = tile.polys[i];
            const auto corner = [&](unsigned number) {
                const float* at = &tile.verts[polygon.verts[number % polygon.vertCount] * 3];
                return Vec3(at[0], at[1] + 0.03F, at[2]);
            };
            unsigned shared = 0;
            for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next) {
                shared |= 1U << tile.links[link].edge;
            }
            for (unsigned edge = 0; edge < polygon.vertCount; ++edge) {
                lines.push_back({corner(edge), corner(edge + 1), (shared >> edge & 1U) != 0 ? seam : rim});
            }
        }
    }
}

} // namespace creator::navigation
