#pragma once

#include "animation/playback.hpp"

namespace creator::detail {

/// Notes the events that a clock has just passed. In a blend tree, one clip leads each pass.
void note_events(const AnimatorInstance& animator, const ProgramState& state, Playback& playback, EventRuns& runs);

/// Takes the earliest undelivered event of all the animator's clips. Null if none is left.
[[nodiscard]] const ProgramEvent* take_event(AnimatorInstance& animator);

} // namespace creator::detail
