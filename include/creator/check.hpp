#pragma once

#include <creator/data.hpp>
#include <creator/diagnostics.hpp>
#include <creator/module.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace creator {

/// Finds the mistakes in one asset file, without following its references to other assets. Gives a map of facts
/// about the file, or null after an error.
DataNode check_file(const std::filesystem::path& file, Diagnostics& diagnostics,
                    const Modules& modules = default_modules());

/// Checks every asset of the project attached to `world`, against the types and scripts registered there, and follows
/// every reference. It builds each prefab and scene in the world, which must be dormant, and whose log gets all that is
/// found. Gives the number of assets of each kind.
DataNode check_project(World& world);
/// Checks each asset by itself, for when the scripts are not to be had.
void check_project_files(Project& project, Diagnostics& diagnostics);

/// Rewrites an asset file in the layout in which it is saved, losing nothing. Gives whether the file differed from
/// that, or nothing after an error. A file with an error is left alone, as all are if `write` is false.
std::optional<bool> format_file(const std::filesystem::path& file, Diagnostics& diagnostics, bool write = true,
                                const Modules& modules = default_modules());

} // namespace creator
