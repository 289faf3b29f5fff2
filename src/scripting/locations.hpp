#pragma once

#include <filesystem>

namespace creator::scripting {

/// The subfolder named for the highest version with this major number, or with any if it is 0. Empty if there is none.
/// Updates leave the folders of other versions behind, so one counts only if it holds the `needed` file.
[[nodiscard]] std::filesystem::path newest_version_in(const std::filesystem::path& folder, int major,
                                                      const std::filesystem::path& needed);

} // namespace creator::scripting
