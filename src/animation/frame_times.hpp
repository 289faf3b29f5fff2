#pragma once

#include "animation/bound_clip.hpp"

#include <vector>

namespace creator::detail {

/// Picks times, shared by all joints, between which linear interpolation stays close to the source keys.
/// `keys` is what `key_times` gives for the clip. The result has at least two times.
[[nodiscard]] std::vector<float> choose_frame_times(const BoundClip& clip, const std::vector<float>& keys);

} // namespace creator::detail
