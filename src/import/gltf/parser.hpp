#pragma once

// Assimp loads Draco, which exports another version of tinygltf under the same names, and a host may have a third.
// So the header's own implementation is compiled, in a namespace that nothing else can stand in for.
#define tinygltf creator_tinygltf // NOLINT(readability-identifier-naming)

#define TINYGLTF_NO_FS
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_INCLUDE_JSON

#include <tiny_gltf.h>
