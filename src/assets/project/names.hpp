#pragma once

#include <creator/project.hpp>

#include <string>
#include <string_view>

namespace creator::assets {

/// The first kind with the file's extension, or null.
[[nodiscard]] const AssetKind* kind_by_extension(std::span<const AssetKind> kinds, const std::filesystem::path& file);
/// The first of those that recognises what the file holds, or null.
[[nodiscard]] const AssetKind* kind_by_content(std::span<const AssetKind> kinds, const std::filesystem::path& file);
/// The GUID in lower case without braces, or empty if the text is none.
[[nodiscard]] std::string normal_guid(std::string_view text);

} // namespace creator::assets
