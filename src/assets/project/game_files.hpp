#pragma once

#include <creator/project.hpp>

#include <set>

namespace creator::assets {

/// The files that the game of a world's project needs, by their way from its root: the assets, their .meta files, and
/// the files in the project that they name. Mistakes in them are left to `check_project`.
[[nodiscard]] std::set<std::filesystem::path> files_of_game(World& world, Diagnostics& diagnostics);

} // namespace creator::assets
