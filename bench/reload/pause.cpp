// How long the frame stands still in which a swap carries the game's state: the game thread's CPU time, at the median
// of some swaps and at the first.

#include "harness/harness.hpp"
#include "reload/sample_project.hpp"

#include <creator/scripting.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <thread>

namespace creator::bench {
namespace {

constexpr int swaps = 5;
constexpr std::chrono::seconds time_to_first_swap{5};

/// Each prints its state after a swap, from a script of its own so that the others override nothing.
constexpr std::string_view voxel_source = R"(using CreatorEngine;
public enum Block : byte {{ Air, {0} Dirt }}
public class Subject : Behaviour
{{
    public readonly Block[] Blocks = new Block[256 * 256 * 64];
    public override void Awake() => Array.Fill(Blocks, Block.Dirt, 0, 1000);
}}
public class Witness : Behaviour
{{
    public override void OnDestroy() => Log($"{{Entity.FindAll<Subject>().Sum(each => each.Blocks.Count(block => block == Block.Dirt))}}");
}})";

constexpr std::string_view crowd_source = R"(using System.Numerics;
using CreatorEngine;
public class Subject : Behaviour
{{
    public int {0} Health;
    public float Speed = 2;
    public Vector3 Goal;
    public Entity Target;
    public string Name = "unit";
    public override void Awake() => Health = 1;
}}
public class Witness : Behaviour
{{
    public override void OnDestroy() => Log($"{{Entity.FindAll<Subject>().Sum(each => each.Health)}}");
}})";

struct LastLine : Log {
    std::string line;

    void print(std::string_view text) override { line = text; }

    void report(const Diagnostic& diagnostic) override
    {
        if (diagnostic.severity != Severity::Note) {
            Log::report(diagnostic);
        }
    }
};

/// Every edit adds a name where the source has its placeholder.
Figures measure_pauses(std::string_view source, int subjects, int expected_sum)
{
    const SampleProject project(0);
    std::string names;
    const auto save = [&] {
        std::ofstream(project.folder() / "saving.tmp") << fmt::format(fmt::runtime(source), names);
        std::filesystem::rename(project.folder() / "saving.tmp", project.folder() / "Game.cs");
    };
    save();
    const auto log = std::make_shared<LastLine>();
    World world({.log = log});
    const ScriptHost& host = ScriptHost::attach(world, {.project = project.folder(), .watch = true});
    for (int subject = 0; subject < subjects; ++subject) {
        world.add_component(world.create(), *world.find_type("Subject", TypeKind::Script));
    }
    const EntityRef witness = world.create();
    world.add_component(witness, *world.find_type("Witness", TypeKind::Script));

    std::this_thread::sleep_for(time_to_first_swap);
    std::vector<double> pauses;
    for (int round = 0; round < swaps; ++round) {
        world.step(1.0 / 60);
        names += fmt::format("Added{}, ", round);
        save();
        double frame = 0;
        while (host.reloads().swapped == pauses.size()) {
            if (world.error_count() != 0 || host.reloads().failed != 0) {
                throw std::runtime_error("the sample's scripts failed");
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(16));
            const double start = thread_nanoseconds();
            world.step(1.0 / 60);
            frame = thread_nanoseconds() - start;
        }
        pauses.push_back(frame);
    }
    world.destroy(witness);
    world.step(1.0 / 60);
    require_same(std::stod(log->line), expected_sum);

    const double first = pauses.front();
    std::ranges::sort(pauses);
    return {{"ours", pauses[pauses.size() / 2]}, {"first_swap", first}};
}

const Workload swap_voxels("swap_voxels", 0, [] { return measure_pauses(voxel_source, 1, 1000); });
const Workload swap_crowd("swap_crowd", 0, [] { return measure_pauses(crowd_source, 100'000, 100'000); });

} // namespace
} // namespace creator::bench
