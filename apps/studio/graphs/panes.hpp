#pragma once

// Layout and rows that the graph editors share.

#include "studio/widgets/widgets.hpp"

#include <functional>

namespace creator::studio::graphs {

using Drawing = std::function<void()>;

/// A child window. A zero size takes what is left.
void pane(const char* id, Vec2 size, const Drawing& content, ImGuiWindowFlags flags = 0);
/// For a pane that holds a canvas.
inline constexpr ImGuiWindowFlags fixed_pane = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// A main area, and two panes above one another at its right.
class SidePanes {
public:
    /// The side is drawn first, so that a name being typed there is taken before a click selects something else.
    void draw(const Drawing& main, const Drawing& upper, const Drawing& lower);

private:
    /// Zero until first drawn.
    float width_ = 0;
    float upper_share_ = 0.5F;
};

/// Whether the editor that is being drawn should take shortcuts.
[[nodiscard]] bool has_keyboard();

/// Whether an editor was not drawn in the previous frame. If so, it is given the keyboard.
bool comes_to_front(int& drawn_in_frame);

/// Wrapped text that can be clicked.
bool link_row(std::string_view text, ImU32 color);
bool problem_row(const Diagnostic& diagnostic);
/// Narrows the widgets in `content`, to leave room on their line for this many square buttons.
void beside_buttons(int buttons, const Drawing& content);
/// A part of the current line, as a share of what is left of it.
void column(const char* id, float share, const Drawing& content);
/// Up and down arrows. Gives -1, 0 or 1.
int order_buttons();

bool edit_float(const char* id, float& value);
bool edit_flag(const char* id, bool& value);
/// `names` is indexed by the value.
bool edit_index(const char* id, int& value, std::span<const std::string> names);

} // namespace creator::studio::graphs
