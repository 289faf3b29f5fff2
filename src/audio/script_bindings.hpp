#pragma once

#include <creator/bindings.hpp>

namespace creator::audio {

void bind_sound(HostBindings& bindings);

} // namespace creator::audio
