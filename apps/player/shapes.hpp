#pragma once

#include <creator/model.hpp>

namespace creator::player {

/// A mesh for each ShapeKind, in its order, that fills a box of side 1 around the origin.
[[nodiscard]] Model make_shapes();

} // namespace creator::player
