#pragma once

// Icons are drawn with lines, so that they need nothing of the host's font.

#include "studio/widgets/theme.hpp"

#include <string_view>

namespace creator::studio {

// clang-format off
enum class Icon : std::uint8_t {
    Play, Pause, Step, StepBack, Stop, Undo, Redo, Plus, Close, Search, Closed, Open,
    Entity, Solid, Camera, Light, Script, Scene, Tree, Board, States, Picture, Dot,
};
// clang-format on

/// The icon and colour by which a thing is known in every panel.
struct Badge {
    Icon icon = Icon::Dot;
    ImU32 color = color::dim;
};

/// One line of text high, into the current window.
void draw_icon(Icon icon, Vec2 center, ImU32 color);
/// A square button without a background, unless it is `lit`.
bool icon_button(const char* id, Icon icon, std::string_view tip, ImU32 color = color::text, bool lit = false);

/// A line of a list, as wide as the window: a selectable with an icon and text over it. True if it was clicked.
/// `indent` is in pixels.
bool icon_row(Icon icon, ImU32 icon_color, std::string_view text, bool selected, float indent = 0,
              ImU32 text_color = color::text);

} // namespace creator::studio
