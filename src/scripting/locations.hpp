#pragma once

#include <creator/module.hpp>

#include <filesystem>

namespace creator::scripting {

/// The subfolder named for the highest version with this major number, or with any if it is 0. Empty if there is none.
/// Updates leave the folders of other versions behind, so one counts only if it holds the `needed` file.
[[nodiscard]] std::filesystem::path newest_version_in(const std::filesystem::path& folder, int major,
                                                      const std::filesystem::path& needed);

/// The files of the modules' C#.
[[nodiscard]] std::vector<std::filesystem::path> assemblies_of(std::span<const Module> modules,
                                                               const std::filesystem::path& managed_folder);

} // namespace creator::scripting
