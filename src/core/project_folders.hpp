#pragma once

#include <filesystem>

namespace creator {

/// Whether a folder below `root` is no part of that project: a hidden one, or `bin` or `obj` at the top or beside a
/// .csproj. The folders above it are not looked at.
[[nodiscard]] bool is_skipped_folder(const std::filesystem::path& root, const std::filesystem::path& folder);

} // namespace creator
