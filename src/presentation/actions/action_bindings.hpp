#pragma once

#include <creator/bindings.hpp>

namespace creator::presentation {

void bind_actions(HostBindings& bindings);

} // namespace creator::presentation
