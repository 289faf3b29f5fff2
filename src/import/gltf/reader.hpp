#pragma once

#include "import/source_scene.hpp"

#include <functional>
#include <string_view>

namespace creator::importing::gltf {

/// Gives at most `size` bytes of a file that the model names, or throws a `Refusal`.
using PartReader = std::function<std::string(const std::string& name, std::size_t size)>;

/// Reads the default scene of a .gltf or .glb file. Throws a `Refusal` if it is malformed or not supported.
[[nodiscard]] SourceScene read(std::string_view bytes, const PartReader& read_part);

} // namespace creator::importing::gltf
