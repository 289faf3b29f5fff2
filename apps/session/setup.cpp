#include "session/setup.hpp"

#include "session/terminal.hpp"

#include <creator/input_actions.hpp>
#include <creator/scripting.hpp>
#include <creator/visuals.hpp>

#ifdef CREATOR_WITH_IMPORT
#include <creator/animation_assets.hpp>
#include <creator/import.hpp>
#endif

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace creator::session {
namespace {

#ifdef CREATOR_WITH_SCRIPTING

void wait_for_debugger(ScriptHost& host)
{
    static bool has_waited = false;
    if (!host.is_running() || std::exchange(has_waited, true) || host.has_debugger()) {
        return;
    }
    fmt::print(stderr, "Waiting for a .NET debugger to attach to process {} (Ctrl-C ends the wait).\n", process_id());
    while (!host.has_debugger() && !was_interrupted()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

void attach_scripts(World& world, const Project& project, const ScriptSource& source)
{
    ScriptOptions options;
    options.assembly = source.assembly;
    options.library = source.library;
    if (source.assembly.empty() && source.library.empty()) {
        options.project = project.root();
    }
    options.save_folder = source.save_folder;
    options.watch = source.watch;
    options.keep_optimised = source.always_swap;
    options.debuggable = source.wait_for_debugger;
    options.on_stuck = source.on_stuck;
    options.stuck_seconds = source.stuck_seconds;
    ScriptHost& host = ScriptHost::attach(world, std::move(options));
    if (source.wait_for_debugger) {
        wait_for_debugger(host);
    }
}

#else

void attach_scripts(World& world, const Project& project, const ScriptSource& source)
{
    std::error_code unreadable;
    std::filesystem::path script = source.assembly;
    for (std::filesystem::recursive_directory_iterator file(project.root(), unreadable), end;
         script.empty() && file != end; file.increment(unreadable)) {
        script = file->path().extension() == ".cs" ? file->path() : "";
    }
    if (!script.empty()) {
        world.report({Severity::Error,
                      {script.string()},
                      "this build of creator cannot run C#",
                      "build it with -DCREATOR_SCRIPTING=ON"});
    }
}

#endif

} // namespace

std::shared_ptr<Project> open_project(const std::filesystem::path& folder, Diagnostics& diagnostics)
{
    return Project::open(folder, diagnostics, all_modules());
}

std::unique_ptr<World> make_world(const std::shared_ptr<Project>& project, WorldOptions options,
                                  const ScriptSource& scripts)
{
    const ProjectSettings settings = project->settings();
    options.fixed_step = settings.fixed_step;
    auto world = std::make_unique<World>(std::move(options));
    if (std::ranges::count(project->modules(), std::string_view("presentation"), &Module::name) != 0) {
        register_visuals(*world);
        register_player_input(*world);
    }
#ifdef CREATOR_WITH_IMPORT
    set_model_importer(*world, import_model);
#endif
    attach_project(*world, project);
    world->resource<Input>().set_screen_size(Vec2(settings.window_size));
    if (scripts.watch) {
        project->watch();
    }
    attach_scripts(*world, *project, scripts);
    return world;
}

std::optional<AssetFile> default_scene(const Project& project)
{
    const std::string first = project.settings().first_scene;
    std::vector<AssetFile> scenes = project.matches(AssetKind::Scene, first.empty() ? "Main" : first);
    if (scenes.empty() && first.empty()) {
        scenes = project.assets(AssetKind::Scene);
    }
    return scenes.size() == 1 ? std::optional(scenes.front()) : std::nullopt;
}

} // namespace creator::session
