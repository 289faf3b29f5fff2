#pragma once

#include <creator/model.hpp>

namespace creator::player {

/// A mesh for each ShapeKind, in its order, that fills a box of side 1 around the origin.
///
/// A texture stands upright on each side, wraps once around a round one, and has its top towards +Z on a level one.
/// In place of weights, a vertex says how long the texture is there on a shape of a given size: x and y multiply the
/// size's X and Z to give its width, and z and w multiply Y and Z to give its height.
[[nodiscard]] Model make_shapes();

} // namespace creator::player
