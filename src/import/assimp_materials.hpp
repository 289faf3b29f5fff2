#pragma once

#include "import/source_scene.hpp"

#include <assimp/scene.h>

namespace creator::importing {

void convert_materials(const aiScene& scene, SourceScene& target);

} // namespace creator::importing
