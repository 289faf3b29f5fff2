#pragma once

// What an element holds, and where the parts of a control lie. Layout, painting and input agree through these.

#include "ui/element.hpp"

namespace creator::ui {

using Lines = std::vector<TextRun::Line>;

/// Empty for a plain box.
[[nodiscard]] std::string_view texture_of(const UIImageFields& image);
[[nodiscard]] float em_of(const UITextFields& text);
[[nodiscard]] float em_of(const UIControlFields& control);
/// In ems.
[[nodiscard]] float height_of(const Lines& lines, float spacing);
/// `width` counts only if the text wraps. 0 is no limit.
[[nodiscard]] Vec2 measure(const TextRun& run, const UITextFields& text, float width, Lines& lines);

/// These shape the text if it has changed.
const TextRun& message_of(Element& element, Assets& assets);
const TextRun& label_of(Element& element, Assets& assets);
const TextRun& typed_in(Element& element, Assets& assets);

/// The size that its control, else its text, else its image asks for. The height may depend on its present width.
[[nodiscard]] float natural_size(Element& element, int axis, Assets& assets, Lines& lines);

struct ControlParts {
    UIRect label;
    /// The line that a slider's knob runs along, a toggle's switch, or the room for a field's text.
    UIRect working;
};
[[nodiscard]] ControlParts parts_of_control(const Element& element);

/// From 0 to 1.
[[nodiscard]] float fraction_of(const UISliderFields& slider);

} // namespace creator::ui
