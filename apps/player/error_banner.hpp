#pragma once

#include <creator/diagnostics.hpp>
#include <creator/math.hpp>

namespace creator::player {

/// Shows a failed build's errors across the top of a window of this size, in the current ImGui frame.
void draw_error_banner(const Diagnostics& errors, Vec2 window_size);

} // namespace creator::player
