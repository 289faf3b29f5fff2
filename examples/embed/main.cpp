// A host that owns the loop and the log. A drone flies on a C++ tree leaf, which drains a C++ component, and a C#
// script recharges it through the host's functions.
//
// usage: embed [GAME_FOLDER]

#include <creator/behaviour.hpp>
#include <creator/bindings.hpp>
#include <creator/installation.hpp>
#include <creator/project.hpp>
#include <creator/register_node.hpp>
#include <creator/scripting.hpp>

#include <algorithm>
#include <cstdio>
#include <iostream>

using namespace creator;

namespace {

struct HostLog : Log {
    void print(std::string_view line) override { std::cout << "[game] " << line << '\n'; }
    void report(const Diagnostic& diagnostic) override { std::cerr << "[host] " << to_string(diagnostic) << '\n'; }
    void flush() override { std::cout.flush(); }
};

struct Battery {
    float charge = 1;
};

/// A tree leaf with one port. It fails when the battery is flat.
struct Fly {
    float speed = 1;

    NodeStatus tick(NodeContext& context) const
    {
        World& world = context.world();
        auto* battery = world.get<Battery>(context.entity());
        if (battery == nullptr || battery->charge <= 0) {
            return NodeStatus::Failure;
        }
        battery->charge -= 0.5F * context.dt();
        const Vec3 step(0, 0, speed * context.dt());
        world.set_world_position(context.entity(), world.world_position(context.entity()) + step);
        return NodeStatus::Running;
    }
};

struct Weather {
    Vec3 wind;
    float sunlight;
};

std::shared_ptr<HostBindings> host_functions()
{
    auto bindings = std::make_shared<HostBindings>();
    bindings->function("Sky.WeatherAt", [](Vec3 place) { return Weather{{1, 0, 0}, std::min(1.0F, place.y / 2)}; });
    bindings->function("Radio.Send", [](World& world, EntityRef sender, std::string_view message) {
        std::cout << "[radio] " << world.name(sender) << ": " << message << '\n';
    });
    return bindings;
}

} // namespace

int main(int argc, char** argv)
{
    const std::filesystem::path folder = argc > 1 ? argv[1] : GAME_FOLDER;
    World world({.log = std::make_shared<HostLog>()});

    Diagnostics diagnostics;
    const std::shared_ptr<Project> project = Project::open(folder, diagnostics);
    world.report(diagnostics);
    if (!project) {
        return 1;
    }
    attach_project(world, project);
    register_component<Battery>(world, "Battery").field("charge", &Battery::charge);
    register_action<Fly>(world, "Fly").input("speed", &Fly::speed);
    ScriptHost::attach(
        world,
        {.project = folder, .host_assemblies = {executable_folder() / "EmbedApi.dll"}, .bindings = host_functions()});

    world.instantiate(world.load_prefab("Drone"));
    for (int frame = 1; frame <= 240 && !world.quit_requested(); ++frame) {
        world.step(1.0 / 60);
        if (frame % 120 != 0) {
            continue;
        }
        // A renderer would do this every frame.
        for (const EntityRef entity : world.take_changed_transforms()) {
            const Mat4& matrix = world.world_matrices()[entity.index];
            std::printf("[draw] %s at %.1f %.1f %.1f\n", std::string(world.name(entity)).c_str(), matrix[3].x,
                        matrix[3].y, matrix[3].z);
        }
    }
    world.end();
    return world.error_count() == 0 ? 0 : 1;
}
