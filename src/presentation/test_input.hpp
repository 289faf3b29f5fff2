#pragma once

#include <creator/bindings.hpp>

namespace creator::presentation {

void install_test_input(World& world);
void bind_test_input(HostBindings& bindings);

} // namespace creator::presentation
