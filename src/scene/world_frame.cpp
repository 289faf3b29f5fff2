#include "scene/world_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace creator {
namespace {

using detail::WorldState;

/// One tick hook for every type that has it, in execution order.
class TickQueue final : public detail::CallQueue {
public:
    TickQueue(WorldState& state, Hook hook, float dt)
        : state_(&state), types_(state.types.in_execution_order()), hook_(hook), dt_(dt)
    {
    }

    bool next(detail::ScriptCall& call) override
    {
        while (cursor_ < types_.size()) {
            ComponentType& type = *types_[cursor_++];
            if (!detail::has_hook(type, hook_) || state_->types[type].live_components == 0) {
                continue;
            }
            if (state_->types[type].in_runtime) {
                call = {.operation = static_cast<std::uint32_t>(hook_), .type = type.index(), .dt = dt_};
                return true;
            }
            const ProfileZone zone(state_->profiler, type.info().name);
            type.tick(hook_, dt_);
        }
        return false;
    }

private:
    WorldState* state_;
    std::span<ComponentType* const> types_;
    Hook hook_;
    float dt_;
    std::size_t cursor_ = 0;
};

void tick_components(WorldState& state, Hook hook, std::string_view step_name)
{
    const ProfileZone zone(state.profiler, step_name);
    TickQueue queue(state, hook, state.time.delta);
    detail::run_calls(state.world, queue);
}

void deliver_events(WorldState& state)
{
    const ProfileZone zone(state.profiler, "Events");
    state.events.deliver();
}

bool needs_fixed_steps(WorldState& state)
{
    return state.systems.uses(Slot::FixedStep) ||
           std::ranges::any_of(state.types.in_execution_order(), [&](ComponentType* type) {
               return detail::has_hook(*type, Hook::FixedUpdate) && state.types[*type].live_components != 0;
           });
}

void warn_of_dropped_time(WorldState& state, double due, double most)
{
    if (state.warned_of_dropped_time || !needs_fixed_steps(state)) {
        return;
    }
    state.warned_of_dropped_time = true;
    state.world.report({Severity::Warning,
                        {},
                        fmt::format("frame {} needs {} fixed steps but may have {}, so {:.3g} s are dropped from them",
                                    state.time.frame, due, most, (due - most) * state.options.fixed_step),
                        "play shorter frames, and use the time scale to go faster"});
}

void run_fixed_steps(WorldState& state, double scaled_seconds, double scale)
{
    // Frames that add up to a whole step must not miss it by a rounding error, even if the host's clock is a float.
    constexpr double tolerance = 1e-6;
    const double step = state.options.fixed_step;
    state.fixed_backlog += scaled_seconds;
    const double due = std::floor((state.fixed_backlog / step) + tolerance);
    state.fixed_backlog = std::isfinite(due) ? state.fixed_backlog - (due * step) : 0;
    state.time.fixed_fraction = static_cast<float>(std::clamp(state.fixed_backlog / step, 0.0, 1 - tolerance));

    const double most = std::ceil(state.options.max_fixed_steps * std::max(scale, 1.0));
    if (due > most) {
        warn_of_dropped_time(state, due, most);
    }

    const float frame_delta = std::exchange(state.time.delta, state.time.fixed_step);
    for (std::uint64_t done = 0; static_cast<double>(done) < std::min(due, most); ++done) {
        tick_components(state, Hook::FixedUpdate, "FixedUpdate");
        state.systems.run(state.world, Slot::FixedStep, state.time.delta);
        deliver_events(state);
    }
    state.time.delta = frame_delta;
}

void play(WorldState& state, double scaled_seconds, double scale)
{
    {
        const ProfileZone zone(state.profiler, "Start-up");
        state.lifecycle.start_up();
    }
    run_fixed_steps(state, scaled_seconds, scale);
    tick_components(state, Hook::Update, "Update");
    for (const Slot slot : {Slot::AfterUpdate, Slot::Trees, Slot::Animators, Slot::AfterAnimators}) {
        state.systems.run(state.world, slot, state.time.delta);
    }
    deliver_events(state);
    tick_components(state, Hook::LateUpdate, "LateUpdate");
}

void run_frame(WorldState& state, double seconds)
{
    const ProfileZone frame(state.profiler, "Frame");
    Time& time = state.time;
    const double scale = time.scale;
    const double scaled_seconds = seconds * scale;
    ++time.frame;
    time.elapsed += scaled_seconds;
    time.delta = static_cast<float>(scaled_seconds);
    time.unscaled_delta = static_cast<float>(seconds);

    state.systems.run(state.world, Slot::BeforeFrame, time.delta);
    if (const auto scene = std::exchange(state.requested_scene, std::nullopt)) {
        const ProfileZone zone(state.profiler, "Scene switch");
        detail::switch_scene(state, *scene);
    }
    state.spawner.settle_kept_data();
    if (!state.options.dormant) {
        play(state, scaled_seconds, scale);
    }
    {
        const ProfileZone zone(state.profiler, "Destruction");
        state.destruction.run();
    }
    {
        const ProfileZone zone(state.profiler, "Transforms");
        detail::update_transforms(state);
    }
    state.systems.run(state.world, Slot::AfterFrame, time.delta);
}

} // namespace

void World::step(double seconds)
{
    if (!(seconds >= 0) || !std::isfinite(seconds)) {
        throw std::invalid_argument("World::step needs a finite number of seconds that is not negative");
    }
    {
        const detail::BusyScope busy(*state_, "World::step");
        if (state_->ended) {
            return;
        }
        run_frame(*state_, seconds);
    }
    if (state_->between_frames) {
        state_->between_frames(false);
    }
    state_->options.log->flush();
}

} // namespace creator
