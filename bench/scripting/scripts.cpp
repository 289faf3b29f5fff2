// 100,000 C# scripts add to their LocalPosition. Whole frames are played, and the Update step alone is timed.

#include "harness/harness.hpp"
#include "scene/churn.hpp"

#include <creator/behaviour.hpp>
#include <creator/scripting.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace creator::bench {
namespace {

constexpr std::uint32_t drifter_count = 100'000;
/// A power of two, so that both sides' sums are exact.
constexpr float drift_step = 1.0F / 64;

struct UpdateClock {
    double started = 0;
    double least = std::numeric_limits<double>::infinity();
};

/// Ticks before every other script.
struct UpdateClockStarter : Behaviour {
    void update(float /*dt*/) override { world().resource<UpdateClock>().started = thread_nanoseconds(); }
};

void time_update_step(World& world)
{
    register_script<UpdateClockStarter>(world, "UpdateClockStarter", std::numeric_limits<int>::min());
    world.add<UpdateClockStarter>(world.create());
    world.add_system("Stop the clock", Slot::AfterUpdate, std::numeric_limits<int>::min(), [](World& timed, float) {
        auto& clock = timed.resource<UpdateClock>();
        clock.least = std::min(clock.least, thread_nanoseconds() - clock.started);
    });
}

/// The same work in C++: check a handle, follow it to a dense array, and add to three floats.
class PlainDrifters {
public:
    PlainDrifters() : positions_(drifter_count, Vec3(0.0F))
    {
        for (std::uint32_t i = 0; i < drifter_count; ++i) {
            handles_.push_back({i, 1});
        }
        slots_ = handles_;
    }

    void update(float dt)
    {
        for (const EntityRef handle : handles_) {
            if (handle.index < slots_.size() && slots_[handle.index].generation == handle.generation) {
                positions_[slots_[handle.index].index] += Vec3(1, 2, 3) * dt;
            }
        }
    }

    [[nodiscard]] Vec3 position(std::size_t index) const { return positions_[index]; }

private:
    std::vector<EntityRef> handles_;
    std::vector<EntityRef> slots_;
    std::vector<Vec3> positions_;
};

Figures measure_scripts(bool churned)
{
    World world;
    const ScriptHost& scripts = ScriptHost::attach(world, {.assembly = BENCH_SCRIPTS});
    ComponentType* drift = world.find_type("Drift", TypeKind::Script);
    if (drift == nullptr) {
        throw std::runtime_error("the scripts did not load");
    }
    const auto spawn = [&](std::size_t /*place*/) {
        const EntityRef entity = world.create();
        world.add_component(entity, *drift);
        return entity;
    };
    std::vector<EntityRef> entities(drifter_count);
    std::ranges::generate(entities, [&] { return spawn(0); });
    if (churned) {
        churn(world, entities, 0, spawn);
    }
    time_update_step(world);

    PlainDrifters plain;
    Figures figures =
        race({{"whole_frame", [&] { world.step(drift_step); }}, {"baseline", [&] { plain.update(drift_step); }}}, 500,
             drifter_count);
    double ours = 0;
    double baseline = 0;
    for (std::size_t i = 0; i < drifter_count; ++i) {
        ours += glm::dot(world.local_transform(entities[i]).position, Vec3(1));
        baseline += glm::dot(plain.position(i), Vec3(1));
    }
    require_same(ours, baseline);
    figures.insert(figures.begin(), {"ours", world.resource<UpdateClock>().least / drifter_count});
    figures.emplace_back("managed_bytes", static_cast<double>(scripts.last_frame().managed_bytes));
    return figures;
}

const Workload scripts_fresh("scripts", 5, [] { return measure_scripts(false); });
const Workload scripts_churned("scripts_churned", 5, [] { return measure_scripts(true); });

} // namespace
} // namespace creator::bench
