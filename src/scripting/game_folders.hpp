#pragma once

// Where a game's files lie, in a project and in a release.

#include <creator/scripting.hpp>

namespace creator::scripting {

// In a project, and in a release's assets.
inline constexpr const char* data_folder_name = "Data";

// In a release. The last two are there if it carries the runtime.
inline constexpr const char* release_assets = "assets";
inline constexpr const char* release_assembly = "scripts/GameScripts.dll";
inline constexpr const char* release_runtime = "dotnet";

/// Fills in the data and save folders, and turns a `library` into the options that play what that release holds.
void settle_folders(World& world, ScriptOptions& options);

} // namespace creator::scripting
