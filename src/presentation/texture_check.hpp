#pragma once

#include <creator/asset_kind.hpp>

namespace creator::presentation {

/// Decodes an image, and warns if the player would show a stand-in for it. A build without the UI has no decoder.
DataNode check_texture(const std::filesystem::path& file, Diagnostics& diagnostics);

} // namespace creator::presentation
