#pragma once

#include <cstdint>

namespace creator {

class World;

/// Rises whenever an entity gets another parent, or another place among its siblings. While it stays the same, a
/// system need not compare what it has kept of the hierarchy.
[[nodiscard]] std::uint64_t hierarchy_moves(World& world);

} // namespace creator
