#pragma once

#include "editing/geometry.hpp"

#include <creator/animator_controller.hpp>

#include <optional>
#include <span>
#include <vector>

namespace creator::studio::graphs {

inline constexpr Vec2 state_size{150.0F, 40.0F};

/// The index of the first state of this name, or -1.
[[nodiscard]] int find_state(const AnimatorLayer& layer, std::string_view name);

/// The centre of each state. Those with a `fixed` one keep it. The others go on a grid, where transitions are short,
/// cross little and pass through no state. The same layer always gives the same result.
[[nodiscard]] std::vector<Vec2> lay_out_states(const AnimatorLayer& layer,
                                               std::span<const std::optional<Vec2>> fixed = {});

} // namespace creator::studio::graphs
