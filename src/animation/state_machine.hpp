#pragma once

#include "animation/instance.hpp"

namespace creator::detail {

/// Takes transitions, clears triggers, and moves fades and clips on. Gives whether a state behaviour or an event
/// is due.
bool step_state_machine(AnimatorInstance& animator, float dt);

} // namespace creator::detail
