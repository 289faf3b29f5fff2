#pragma once

#include "studio/panels/shell.hpp"

namespace creator::studio {

/// The menus, the play controls and the state of the studio, in one row.
void draw_toolbar(Shell& shell);
/// The keys that work wherever the focus is. Undo and redo do not while the game has the keyboard.
void take_shortcuts(Shell& shell, bool game_has_keyboard);

} // namespace creator::studio
