#pragma once

#include <creator/project.hpp>
#include <creator/world.hpp>

#include <filesystem>
#include <memory>
#include <string>

namespace creator::session {

/// Where a world's C# comes from: the project's .cs files, unless an assembly or a library is named.
struct ScriptSource {
    std::filesystem::path assembly;
    /// The folder of a release.
    std::filesystem::path library;
    /// Reloads scripts and assets when they are saved.
    bool watch = false;
    bool always_swap = false;
    /// Empty: the user's own.
    std::string save_folder;
    /// Leaves the scripts unoptimised. The process's first world that has any waits for a debugger, or for Ctrl-C.
    bool wait_for_debugger = false;
    /// If set, it is told on another thread of a script that has not returned for `stuck_seconds`.
    std::function<void(const Diagnostic&)> on_stuck = {};
    double stuck_seconds = 3;
};

/// Opens a folder as the commands do, with model import if it was built. Null after an error.
[[nodiscard]] std::shared_ptr<Project> open_project(const std::filesystem::path& folder, Diagnostics& diagnostics);

/// An empty world with all that the commands offer: the project, with its modules and settings, and scripts.
[[nodiscard]] std::unique_ptr<World> make_world(const std::shared_ptr<Project>& project, WorldOptions options,
                                                const ScriptSource& scripts = {});

/// The settings' first scene or, if they name none, the one called Main, else the only one, else none.
[[nodiscard]] std::optional<AssetFile> default_scene(const Project& project);

} // namespace creator::session
