#pragma once

#include "ui/content.hpp"

namespace creator::ui {

/// Finds the rectangles of a tree's elements, which are shown, and in what order.
void lay_out(Tree& tree, Vec2 screen, Assets& assets, Lines& lines);

/// Of an element that is laid out.
[[nodiscard]] UIPlacement placement_of(const Element& element);

/// The fraction of the room that lies before something.
[[nodiscard]] inline float lead_of(UIAlign align)
{
    return align == UIAlign::Center ? 0.5F : align == UIAlign::End ? 1.0F : 0.0F;
}

} // namespace creator::ui
