#pragma once

#include "studio/panels/shell.hpp"

namespace creator::studio {

/// One row, which takes the playing game back to any frame.
void draw_timeline(Shell& shell);

} // namespace creator::studio
