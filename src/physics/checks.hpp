#pragma once

#include <creator/module.hpp>

namespace creator::physics {

/// `Module::check_records`.
void check_physics_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics);

} // namespace creator::physics
