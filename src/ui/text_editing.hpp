#pragma once

#include "ui/element.hpp"

#include <creator/input.hpp>

namespace creator::ui {

/// Applies a key or typed text to a field, at the caret. True if its text has changed.
bool edit_text(UITextField& field, Attention& attention, const Stroke& stroke, Input& input);

/// Brings the caret and the anchor to the starts of characters, after a script has changed the text.
void keep_caret_in(std::string_view text, Attention& attention);

} // namespace creator::ui
