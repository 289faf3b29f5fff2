#pragma once

#include "animation/instance.hpp"

// Each warns once for each name and controller, and allocates nothing after that.

namespace creator::detail {

void warn_of_parameter(const AnimatorInstance& animator, Name name, ParameterType wanted);
void warn_of_state(const AnimatorInstance& animator, Name name, std::size_t layer);
void warn_of_layer(const AnimatorInstance& animator, std::size_t layer);
void warn_of_joint(const AnimatorInstance& animator, Name name);
/// For a time or speed that is negative or no finite number.
void warn_of_number(const AnimatorInstance& animator, Name what, float value);

} // namespace creator::detail
