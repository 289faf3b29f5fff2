#pragma once

#include "animation/rig.hpp"

#include <creator/animator_controller.hpp>

#include <vector>

namespace creator::detail {

/// 1 for each lane of the rig that the layer's mask admits, else 0. Empty if it admits every joint.
[[nodiscard]] std::vector<float> compile_mask(const AnimatorLayer& layer, const Rig& rig, const SourceLocation& where,
                                              Diagnostics& diagnostics);

} // namespace creator::detail
