#pragma once

#include <creator/bindings.hpp>

namespace creator::physics {

void bind_scripts(HostBindings& bindings);

} // namespace creator::physics
