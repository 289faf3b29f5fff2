#pragma once

#include <creator/bindings.hpp>

namespace creator::animation {

/// The native half of managed/Animation.
void bind_scripts(HostBindings& bindings);

} // namespace creator::animation
