#pragma once

#include <creator/project.hpp>

#include <string>
#include <string_view>

namespace creator::assets {

/// From the last dot on, in lower case. A file may be named just ".bt".
[[nodiscard]] std::string lower_extension(const std::filesystem::path& file);
/// Whether a .json or .xml file holds a controller or a tree, even a broken one. True for other files.
[[nodiscard]] bool holds_asset(const std::filesystem::path& file);
/// The GUID in lower case without braces, or empty if the text is none.
[[nodiscard]] std::string normal_guid(std::string_view text);
/// With forward slashes, and composed.
[[nodiscard]] std::string normal_reference(std::string_view text);

} // namespace creator::assets
