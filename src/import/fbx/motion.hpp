#pragma once

#include "import/fbx/document.hpp"

namespace creator::importing::fbx {

/// Gives the nodes of `scene` their transforms, turned so that +Y is up, and adds the clips. Assimp's scene cannot
/// tell these: it has no stepped keys, and its keys lose pivots, post-rotations and the axes that have no curve.
void add_motion(const Document& document, SourceScene& scene);

} // namespace creator::importing::fbx
