#pragma once

#include "animation/instance.hpp"

namespace creator::detail {

/// The most animators that are stepped together.
inline constexpr std::size_t batch_size = 32;

/// Takes transitions, clears triggers, and moves fades and clips on. Gives a bit for each animator that has a state
/// behaviour or an event due.
std::uint32_t step_state_machines(std::span<AnimatorInstance* const> batch, float dt);

/// Whether a pending request, or the conditions of a transition, will start a state anew. The layer must have one.
[[nodiscard]] bool is_entry_asked_for(const AnimatorInstance& animator, std::size_t index, std::int32_t state);
/// Whether either will end the current state in the next step.
[[nodiscard]] bool is_exit_asked_for(const AnimatorInstance& animator, std::size_t index);

} // namespace creator::detail
