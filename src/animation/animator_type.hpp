#pragma once

#include <creator/component_type.hpp>

#include <memory>

namespace creator::detail {

class AnimatorStore;

/// The "Animator" component type, whose instances live in `store`.
[[nodiscard]] std::unique_ptr<ComponentType> make_animator_type(AnimatorStore& store);

} // namespace creator::detail
