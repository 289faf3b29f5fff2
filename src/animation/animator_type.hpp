#pragma once

#include <creator/component_type.hpp>

#include <memory>

namespace creator::detail {

class AnimatorStore;

/// Whether a key of an "Animator" record is the loader's, or carries nothing.
[[nodiscard]] bool is_loader_key(std::string_view key);

/// The "Animator" component type, whose instances live in `store`.
[[nodiscard]] std::unique_ptr<ComponentType> make_animator_type(AnimatorStore& store);

} // namespace creator::detail
