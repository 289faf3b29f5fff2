#pragma once

#include <creator/bindings.hpp>

namespace creator::presentation {

/// The native half of managed/Presentation.
void bind_scripts(HostBindings& bindings);

} // namespace creator::presentation
