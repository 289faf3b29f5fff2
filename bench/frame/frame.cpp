// The whole frame, in wall time on two threads. Each agent has a C# behaviour, a tree with C# leaves and an animator.
// A tenth of them are posed, with 67 joints, and a hundredth are destroyed and respawned in every frame.

#include "animation/humanoid.hpp"
#include "harness/harness.hpp"

#include <creator/animation_assets.hpp>
#include <creator/animator.hpp>
#include <creator/project.hpp>
#include <creator/scripting.hpp>
#include <creator/snapshot.hpp>
#include <creator/trees.hpp>
#include <creator/world.hpp>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace creator::bench {
namespace {

constexpr double frame_seconds = 1.0 / 60;

/// Keeps the length of the frame and of each of its steps, for every frame.
class StepTimes final : public Profiler {
public:
    void begin(std::string_view zone) override
    {
        open_.push_back({open_.size() < 2 ? &samples_[std::string(zone)] : nullptr, wall_nanoseconds()});
    }

    void end() override
    {
        if (open_.back().samples != nullptr) {
            open_.back().samples->push_back(wall_nanoseconds() - open_.back().start);
        }
        open_.pop_back();
    }

    [[nodiscard]] double percentile(const std::string& zone, std::size_t percent) const
    {
        std::vector<double> sorted = samples_.at(zone);
        std::ranges::sort(sorted);
        return sorted[(sorted.size() - 1) * percent / 100];
    }

    /// Leaves out the steps that have nothing to do.
    void add_figures(Figures& figures) const
    {
        for (const auto& entry : samples_) {
            std::string name = entry.first;
            std::ranges::replace(name, ' ', '_');
            if (percentile(entry.first, 50) > 2000) {
                figures.emplace_back(name + "_median", percentile(entry.first, 50));
                figures.emplace_back(name + "_p99", percentile(entry.first, 99));
            }
        }
    }

private:
    struct OpenZone {
        std::vector<double>* samples;
        double start;
    };

    std::map<std::string, std::vector<double>> samples_;
    std::vector<OpenZone> open_;
};

struct SnapshotCosts {
    double take = 0;
    double restore = 0;
    double agent_bytes = 0;
};

class AgentCrowd {
public:
    AgentCrowd() : world_({.jobs = make_job_system(2)})
    {
        Diagnostics diagnostics;
        attach_project(world_, Project::open(FRAME_GAME, diagnostics));
        add_model(world_, "Humanoid", make_humanoid());
        ScriptHost::attach(world_, {.assembly = FRAME_SCRIPTS});
        prefab_ = world_.load_prefab("Agent");
        world_.add_system("Respawn", Slot::BeforeFrame, 0, [this](World&, float) { respawn_some(); });
        // Memory that does not grow with the crowd is taken now.
        grow_to(100);
        play(10);
    }

    /// Gives the resident bytes that each new agent took.
    double grow_to(std::size_t count)
    {
        const auto before = static_cast<double>(resident_bytes());
        const auto added = static_cast<double>(count - agents_.size());
        while (agents_.size() < count) {
            agents_.push_back(spawn(agents_.size()));
        }
        play(10);
        return (static_cast<double>(resident_bytes()) - before) / added;
    }

    /// The first 400 frames, which replace 98% of the agents, are not timed.
    StepTimes measure(int frames)
    {
        play(400);
        StepTimes times;
        const std::uint64_t ticks = Trees(world_).counters().ticks;
        world_.set_profiler(&times);
        play(frames);
        world_.set_profiler(nullptr);
        require_same(static_cast<double>(Trees(world_).counters().ticks - ticks),
                     static_cast<double>(agents_.size()) * frames);
        require_same(static_cast<double>(world_.entity_count()), static_cast<double>(agents_.size()));
        require_same(static_cast<double>(world_.error_count()), 0);
        return times;
    }

    /// The medians of taking a snapshot and of going back to it, ten frames later, and its bytes for each agent.
    SnapshotCosts measure_snapshots(int rounds)
    {
        std::vector<double> takes(rounds);
        std::vector<double> restores(rounds);
        Diagnostics diagnostics;
        std::optional<Snapshot> snapshot;
        for (int round = 0; round < rounds; ++round) {
            const auto own_state = std::pair(agents_, random_);
            double start = wall_nanoseconds();
            snapshot = Snapshot::take(world_, diagnostics);
            takes[round] = wall_nanoseconds() - start;
            play(10);
            const bool compares = round == 0 || round + 1 == rounds;
            const std::uint64_t unbroken = compares ? world_.hash() : 0;

            start = wall_nanoseconds();
            const bool restored = snapshot && snapshot->restore(world_, diagnostics);
            restores[round] = wall_nanoseconds() - start;
            std::tie(agents_, random_) = own_state;
            if (!restored || !diagnostics.empty()) {
                throw std::runtime_error(to_string(diagnostics[0]));
            }
            play(10);
            require_same(compares && world_.hash() != unbroken ? 1 : 0, 0);
        }
        require_same(static_cast<double>(world_.error_count()), 0);
        std::ranges::sort(takes);
        std::ranges::sort(restores);
        return {takes[rounds / 2], restores[rounds / 2],
                static_cast<double>(snapshot->size()) / static_cast<double>(agents_.size())};
    }

private:
    EntityRef spawn(std::size_t place)
    {
        const EntityRef agent = world_.instantiate(prefab_);
        world_.get<Animator>(agent)->set_posed(place % 10 == 0);
        return agent;
    }

    void respawn_some()
    {
        for (std::size_t i = 0; i < agents_.size() / 100; ++i) {
            const std::uint32_t place = random_.below(static_cast<std::uint32_t>(agents_.size()));
            world_.destroy(agents_[place]);
            agents_[place] = spawn(place);
        }
    }

    void play(int frames)
    {
        for (int i = 0; i < frames; ++i) {
            world_.step(frame_seconds);
        }
    }

    World world_;
    std::shared_ptr<const Prefab> prefab_;
    std::vector<EntityRef> agents_;
    Random random_{5};
};

/// The baseline is the length of a 60 Hz frame. The target is 1.6 ms, half of what version 0.1.0 took.
Figures measure_frame()
{
    AgentCrowd crowd;
    const double bytes = crowd.grow_to(10'000);
    const StepTimes times = crowd.measure(1000);
    Figures figures{{"ours", times.percentile("Frame", 50)},
                    {"baseline", frame_seconds * 1e9},
                    {"agent_bytes", bytes},
                    {"agent_bytes_target", 1500}};
    times.add_figures(figures);
    return figures;
}

/// For each agent: 100,000 of them against 10,000.
Figures measure_frame_scaling()
{
    AgentCrowd few;
    AgentCrowd many;
    const double few_bytes = few.grow_to(10'000);
    const double many_bytes = many.grow_to(100'000);
    const StepTimes few_times = few.measure(300);
    const StepTimes many_times = many.measure(100);
    Figures figures{{"ours", many_times.percentile("Frame", 50) / 100'000},
                    {"baseline", few_times.percentile("Frame", 50) / 10'000},
                    {"agent_bytes", many_bytes},
                    {"baseline_agent_bytes", few_bytes}};
    many_times.add_figures(figures);
    return figures;
}

/// The baseline is one frame of the same world. `growth` is an agent's cost among 100,000 over that among 10,000.
template <double SnapshotCosts::* cost>
Figures measure_snapshot()
{
    AgentCrowd crowd;
    crowd.grow_to(10'000);
    const double frame_time = crowd.measure(200).percentile("Frame", 50);
    const SnapshotCosts few = crowd.measure_snapshots(41);
    crowd.grow_to(100'000);
    const SnapshotCosts many = crowd.measure_snapshots(5);
    return {{"ours", few.*cost},
            {"baseline", frame_time},
            {"agent_bytes", few.agent_bytes},
            {"at_100000", many.*cost},
            {"agent_bytes_at_100000", many.agent_bytes},
            {"growth", many.*cost / (10 * (few.*cost))}};
}

const Workload snapshot_take("snapshot_take", 5, measure_snapshot<&SnapshotCosts::take>);
const Workload snapshot_restore("snapshot_restore", 10, measure_snapshot<&SnapshotCosts::restore>);
const Workload frame("frame", 0.096, measure_frame);
const Workload scale_frame("scale_frame", 1.5, measure_frame_scaling);

} // namespace
} // namespace creator::bench
