#pragma once

#include "import/model_files.hpp"
#include "import/source_scene.hpp"

namespace creator::importing {

/// `bytes` is the content of `file`.
[[nodiscard]] SourceScene read_fbx(const std::filesystem::path& file, std::string_view bytes, ModelFiles& files);
[[nodiscard]] SourceScene read_obj(const std::filesystem::path& file, ModelFiles& files);

} // namespace creator::importing
