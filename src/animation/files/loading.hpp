#pragma once

#include <creator/project.hpp>

namespace creator::animation {

/// A model's buffers, material libraries and images, for `AssetKind::named_files`.
[[nodiscard]] std::vector<std::filesystem::path> files_named_by_model(const AssetFile& file, World& world,
                                                                      Diagnostics& diagnostics);

} // namespace creator::animation
