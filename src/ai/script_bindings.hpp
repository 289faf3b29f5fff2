#pragma once

#include <creator/bindings.hpp>

namespace creator::ai {

/// The native half of managed/Ai.
void bind_scripts(HostBindings& bindings);

} // namespace creator::ai
