#include "animation/saved_layer.hpp"

#include <algorithm>
#include <cmath>

namespace creator::detail {
namespace {

/// Passes are counted in 64 bits, times a clip's events.
constexpr double most_saved_passes = 1e12;

SavedLayer::Clock clock_of(const Playback& playback)
{
    return {playback.phase, playback.from,  playback.rate,    playback.state,
            playback.lead,  playback.fresh, playback.backward};
}

Playback playback_of(const SavedLayer::Clock& clock)
{
    return {.phase = clock.phase,
            .from = clock.from,
            .rate = clock.rate,
            .state = clock.state,
            .lead = static_cast<std::uint8_t>(clock.lead),
            .fresh = clock.fresh != 0,
            .backward = clock.backward != 0};
}

bool is_state_or_none(const ProgramLayer& code, std::int32_t state)
{
    return state == -1 || (state >= 0 && state < std::ssize(code.states) && !code.states[state].is_any);
}

bool clock_fits(const ProgramLayer& code, const SavedLayer::Clock& clock)
{
    return is_state_or_none(code, clock.state) && std::abs(clock.phase) < most_saved_passes &&
           std::abs(clock.from) < most_saved_passes && !std::isnan(clock.rate) &&
           (clock.lead == 0 || (clock.state >= 0 && clock.lead < code.states[clock.state].clips.size()));
}

} // namespace

SavedLayer SavedLayer::of(const LayerState& layer)
{
    const auto bit = [](bool is_set, std::uint64_t flag) { return is_set ? flag : 0; };
    return {clock_of(layer.current),
            clock_of(layer.previous),
            layer.fade_elapsed,
            layer.fade_length,
            layer.weight,
            layer.frozen_share,
            layer.request.state,
            layer.request.seconds,
            layer.request.progress,
            layer.transition_owner,
            layer.transition,
            layer.entered,
            layer.untold_initial,
            bit(layer.changed, Changed) | bit(layer.fading, Fading) | bit(layer.frozen, Frozen) |
                bit(layer.ended, Ended) | bit(layer.in_use, InUse) | bit(layer.settled, Settled)};
}

bool SavedLayer::fits(const AnimatorProgram& program, std::size_t index) const
{
    const ProgramLayer& code = program.layers[index];
    const bool fades_well =
        fade_length > 0 && std::isfinite(fade_length) && fade_elapsed >= 0 && fade_elapsed <= fade_length;
    return clock_fits(code, current) && clock_fits(code, previous) && (current.state < 0) == (code.initial < 0) &&
           is_state_or_none(code, requested_state) && is_state_or_none(code, untold_initial) &&
           ((flags & Fading) == 0 || fades_well) && std::isfinite(weight) && frozen_share >= 0 && frozen_share <= 1 &&
           requested_seconds >= 0 && std::isfinite(requested_seconds) && requested_progress <= 1 &&
           (entered == -1 ||
            (entered >= 0 && entered < std::ssize(program.behaviours) && program.behaviours[entered].layer == index));
}

LayerState SavedLayer::state(const ProgramLayer& code) const
{
    const auto is_taken = [&](const ProgramTransition& each) {
        return each.owner == transition_owner && each.index == transition;
    };
    const bool has_transition = transition_owner >= 0 && transition_owner < std::ssize(code.states) &&
                                (std::ranges::any_of(code.states[transition_owner].transitions, is_taken) ||
                                 std::ranges::any_of(code.any_transitions, is_taken));
    return {.current = playback_of(current),
            .request = {requested_state, requested_seconds, requested_progress >= 0 ? requested_progress : -1},
            .entered = entered,
            .changed = (flags & Changed) != 0,
            .fading = (flags & Fading) != 0,
            .frozen = (flags & Frozen) != 0,
            .ended = (flags & Ended) != 0,
            .in_use = (flags & InUse) != 0,
            .settled = (flags & Settled) != 0,
            .untold_initial = static_cast<StateIndex>(untold_initial),
            .transition_owner = static_cast<StateIndex>(has_transition ? transition_owner : -1),
            .transition = has_transition ? transition : -1,
            .weight = weight,
            .previous = playback_of(previous),
            .fade_elapsed = fade_elapsed,
            .fade_length = fade_length,
            .frozen_share = frozen_share};
}

} // namespace creator::detail
