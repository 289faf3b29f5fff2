#pragma once

#include <creator/bindings.hpp>

namespace creator::presentation {

void bind_test_input(HostBindings& bindings);

} // namespace creator::presentation
