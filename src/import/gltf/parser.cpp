#include <nlohmann/json.hpp>

#include <fstream> // The header leaves it out along with its file access, but still uses it.

#define TINYGLTF_IMPLEMENTATION
#include "import/gltf/parser.hpp"
