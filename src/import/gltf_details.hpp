#pragma once

#include <creator/model.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace creator::importing {

/// Assimp drops how a glTF file's keys are interpolated. This makes stepped channels step, and adds a line to
/// `losses` for what still plays otherwise than the file says. Other formats are left alone.
void restore_gltf_interpolation(const std::filesystem::path& file, Model& model, std::vector<std::string>& losses);

} // namespace creator::importing
