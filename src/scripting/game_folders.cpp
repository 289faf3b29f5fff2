#include "scripting/game_folders.hpp"

#include "core/platform/folders.hpp"
#include "core/platform/shared_library.hpp"

#include <creator/document.hpp>
#include <creator/installation.hpp>
#include <creator/project.hpp>
#include <creator/world.hpp>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

fs::path full_folder_path(const fs::path& folder)
{
    std::error_code error;
    const fs::path full = fs::absolute(folder, error);
    const fs::path real = fs::weakly_canonical(full, error);
    return ((error ? full : real) / "").parent_path();
}

/// Gives the release's assets.
fs::path open_release(ScriptOptions& options)
{
    std::error_code ignored;
    const bool is_folder = is_directory(options.library, ignored);
    const fs::path release = full_folder_path(is_folder ? options.library : options.library.parent_path() / ".");
    if (is_folder) {
        options.library /= platform::library_file_name("game");
    }
    options.watch = false;
    if (!exists(options.library, ignored) && exists(release / release_assembly, ignored)) {
        options.library.clear();
        options.assembly = release / release_assembly;
        options.managed_folder = release / release_runtime;
    } else if (!exists(options.library, ignored) && is_folder && exists(release / release_assets, ignored)) {
        options.library.clear();
    }
    return release / release_assets;
}

std::string name_of_game(World& world, const fs::path& root)
{
    if (const std::shared_ptr<Project> project = attached_project(world)) {
        return project->settings().name;
    }
    Diagnostics diagnostics;
    std::string name = read_settings(settings_document(root, diagnostics), {}, diagnostics).name;
    // Without the project's modules, their keys would be warned of.
    if (diagnostics.has_errors()) {
        world.report(diagnostics);
    }
    return name;
}

} // namespace

void settle_folders(World& world, ScriptOptions& options)
{
    fs::path root = options.library.empty() ? options.project : open_release(options);
    if (const std::shared_ptr<Project> project = attached_project(world)) {
        root = project->root();
    } else if (root.empty()) {
        root = executable_folder();
    }
    if (options.data_folder.empty()) {
        options.data_folder = root / data_folder_name;
    }
    if (options.save_folder.empty()) {
        options.save_folder = platform::user_data_folder() / "creator-games" / name_of_game(world, root);
    }
    options.data_folder = full_folder_path(options.data_folder);
    options.save_folder = full_folder_path(options.save_folder);
}

} // namespace creator::scripting
