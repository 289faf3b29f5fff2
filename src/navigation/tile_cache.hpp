#pragma once

#include "navigation/tile_baker.hpp"

#include <filesystem>
#include <map>

namespace creator::navigation {

/// Baked tiles, by the hash of their input.
using TileStore = std::map<std::uint64_t, TileData>;

/// Empty if the file is missing or damaged.
[[nodiscard]] TileStore read_tile_cache(const std::filesystem::path& file);
/// A cache that cannot be written only costs the next run a bake.
void write_tile_cache(const std::filesystem::path& file, const TileStore& tiles);

} // namespace creator::navigation
