#pragma once

#include "animation/instance.hpp"

#include <optional>

namespace creator::detail {

/// The first layer's travel in the step of `dt`, and `seconds` of clip time, that its clips have just made. If that
/// began within a fade, `faded` is how many seconds into it.
[[nodiscard]] GroundMove root_motion_of_step(const AnimatorInstance& animator, std::optional<double> faded,
                                             double seconds, double dt);

/// How fast the first layer travels at this moment.
[[nodiscard]] GroundMove travel_a_second(const AnimatorInstance& animator);

[[nodiscard]] RootMotion to_root_motion(const GroundMove& move);

} // namespace creator::detail
