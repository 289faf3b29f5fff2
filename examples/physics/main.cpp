// Plays a project with Bullet as its physics, for ten seconds of game time at most.
//
// usage: physics [GAME_FOLDER [PREFAB...]]

#include "bullet_physics.hpp"

#include <creator/installation.hpp>
#include <creator/project.hpp>
#include <creator/scripting.hpp>

using namespace creator;

int main(int argc, char** argv)
{
    const std::filesystem::path folder = argc > 1 ? argv[1] : GAME_FOLDER;
    World world;
    Diagnostics diagnostics;
    const std::shared_ptr<Project> project = Project::open(folder, diagnostics);
    world.report(diagnostics);
    if (!project) {
        return 1;
    }
    attach_project(world, project);
    add_bullet_physics(world);

    const auto bindings = std::make_shared<HostBindings>();
    bind_bullet_physics(*bindings);
    ScriptHost::attach(
        world, {.project = folder, .host_assemblies = {executable_folder() / "PhysicsApi.dll"}, .bindings = bindings});

    if (argc <= 2) {
        world.request_scene("Main");
    }
    for (int i = 2; i < argc; ++i) {
        world.instantiate(world.load_prefab(argv[i]));
    }
    while (world.time().elapsed < 10 && !world.quit_requested()) {
        world.step(1.0 / 60);
    }
    world.end();
    return world.error_count() == 0 ? 0 : 1;
}
