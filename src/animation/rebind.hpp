#pragma once

#include "animation/delivery.hpp"

#include <memory>
#include <vector>

namespace creator::detail {

/// Puts a new animator in the program's initial states.
void start_program(AnimatorInstance& animator, const std::shared_ptr<const AnimatorProgram>& program,
                   AnimatorStore& store);

/// Keeps parameter values, states and behaviour objects by name. Behaviours that have no place are retired.
void change_program(AnimatorInstance& animator, const std::shared_ptr<const AnimatorProgram>& program,
                    std::vector<RetiredBehaviour>& retired);

/// Takes all of an animator's behaviours from it.
void retire_behaviours(AnimatorInstance& animator, std::vector<RetiredBehaviour>& retired);

} // namespace creator::detail
