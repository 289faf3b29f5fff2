#pragma once

#include <filesystem>

namespace creator::scripting {

/// The subfolder named for the highest version with this major number, or with any if it is 0. Empty if there is none.
[[nodiscard]] std::filesystem::path newest_version_in(const std::filesystem::path& folder, int major);

} // namespace creator::scripting
