#pragma once

#include "ui/content.hpp"

namespace creator::ui {

/// Fills the quads of a tree that is laid out.
void paint(Tree& tree, const Attention& attention, Assets& assets, Lines& lines);

} // namespace creator::ui
