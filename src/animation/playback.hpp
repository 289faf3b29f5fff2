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

/// The passes completed at a phase.
[[nodiscard]] inline double loops_at(const ProgramState& state, double phase)
{
    return state.looping ? std::floor(phase + phase_tolerance(phase)) : 0;
}

/// From 0 to 1.
[[nodiscard]] inline float progress_at(const ProgramState& state, double phase)
{
    return static_cast<float>(std::clamp(phase - loops_at(state, phase), 0.0, 1.0));
}

/// Only as many as the state has clips are set. They sum to 1.
using BlendWeights = std::array<float, max_blend_points>;

void weigh_clips(const AnimatorInstance& animator, const ProgramState& state, BlendWeights& weights);

/// Moves a state's clock by `seconds` of clip time, over `dt` of the step, and notes the events on the way.
void advance_playback(const AnimatorInstance& animator, const ProgramState& state, Playback& playback, double seconds,
                      double dt);

/// Whether the clip is at or past an exit time, or passed it in the last step. If `strictly`, being at it is too early.
[[nodiscard]] bool has_reached(const ProgramState& state, const Playback& playback, double exit_time, bool strictly);

/// Takes the earliest undelivered event of all the animator's clips. Null if none is left.
[[nodiscard]] const ProgramEvent* take_event(AnimatorInstance& animator);

} // namespace creator::detail
