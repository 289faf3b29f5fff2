#pragma once

#include "animation/instance.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace creator::detail {

/// Steps that add up to a point of a clip must reach it, although they are floats.
[[nodiscard]] inline double phase_tolerance(double phase)
{
    return 1e-6 + std::min(std::abs(phase) * 1e-7, 1e-4);
}

/// The phase as the clip plays it.
[[nodiscard]] inline double within_ends(const ProgramState& state, double phase)
{
    return state.looping ? phase : std::clamp(phase, 0.0, 1.0);
}

/// How far into the state a phase is, in passes and in the direction of play.
[[nodiscard]] inline double played_at(const ProgramState& state, const Playback& playback, double phase)
{
    return within_ends(state, playback.backward ? 1 - phase : phase);
}

[[nodiscard]] inline double passes_completed(const ProgramState& state, const Playback& playback)
{
    const double played = played_at(state, playback, playback.phase);
    return state.looping ? std::floor(played + phase_tolerance(played)) : 0;
}

/// The place in the clip, from 0 to 1.
[[nodiscard]] inline float progress_of(const ProgramState& state, const Playback& playback)
{
    const double passes = passes_completed(state, playback);
    return static_cast<float>(std::clamp(playback.phase + (playback.backward ? passes : -passes), 0.0, 1.0));
}

/// Only as many as the state has clips are set. They sum to 1.
using BlendWeights = std::array<float, max_blend_points>;

void weigh_clips(const AnimatorInstance& animator, const ProgramState& state, BlendWeights& weights);

/// The seconds of clip time in one pass of a state at a speed of 1, with its parameters as they are.
[[nodiscard]] double length_of(const AnimatorInstance& animator, const ProgramState& state);

/// The passes that a state plays in a second of clip time, with its parameters as they are.
[[nodiscard]] double passes_a_second(const AnimatorInstance& animator, const ProgramState& state);

/// A clock at a place in the state's clip. A progress of 0 is where play begins: the clip's end, if that is backward.
[[nodiscard]] Playback start_playback(const AnimatorInstance& animator, const ProgramLayer& layer, std::int32_t state,
                                      float progress = 0);

/// Moves a state's clock by `seconds` of clip time, over `dt` of the step, and notes the events on the way.
/// `length` is the state's. `events` may be null if the state has none.
void advance_playback(const AnimatorInstance& animator, const ProgramState& state, Playback& playback, double length,
                      double seconds, double dt, EventRuns* events);

/// Whether the clip is at or past an exit time, or passed it in the last step. If `strictly`, being at it is too early.
[[nodiscard]] bool has_reached(const ProgramState& state, const Playback& playback, double exit_time, bool strictly);

} // namespace creator::detail
