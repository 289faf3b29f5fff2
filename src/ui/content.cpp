#include "ui/content.hpp"

#include <algorithm>
#include <limits>

namespace creator::ui {
namespace {

constexpr float usual_em = 32;
constexpr float largest_em = 10'000;
constexpr float no_limit = std::numeric_limits<float>::infinity();

// A control's lengths, in ems of its label.
constexpr float control_height = 2.25F;
constexpr float control_margin = 0.75F;
constexpr Vec2 switch_size{2.0F, 1.1F};
constexpr float track_width = 8;
/// The part of a slider or a text field that its label has, so that those in a column line up.
constexpr float label_share = 0.4F;

float natural_width_of_control(Element& element, Assets& assets, Lines& lines)
{
    const float label = label_of(element, assets).break_lines(no_limit, lines);
    if (element.button != nullptr) {
        return label + (4 * control_margin);
    }
    if (element.toggle != nullptr) {
        return label + switch_size.x + ((label > 0 ? 3.0F : 2.0F) * control_margin);
    }
    const float both = std::max((label + control_margin) / label_share, track_width / (1 - label_share));
    return (label > 0 ? both : track_width) + (2 * control_margin);
}

} // namespace

std::string_view texture_of(const UIImageFields& image)
{
    const auto last = static_cast<std::int32_t>(image.textures.size()) - 1;
    return last < 0 ? std::string_view() : image.textures[std::clamp(image.index, 0, last)];
}

float em_of(const UITextFields& text)
{
    return within((text.size > 0 ? text.size : sprite_font_size(text.font).value_or(usual_em)) * text.scale, 0,
                  largest_em);
}

float em_of(const UIControlFields& control)
{
    return within(control.text_size, 1, largest_em);
}

float height_of(const Lines& lines, float spacing)
{
    return line_height * (1 + (within(spacing, 0, 100) * static_cast<float>(lines.size() - 1)));
}

Vec2 measure(const TextRun& run, const UITextFields& text, float width, Lines& lines)
{
    const float em = em_of(text);
    // Text that was given just the width that it asked for must not wrap by a rounding error.
    const float widest = run.break_lines(text.wraps && width > 0 && em > 0 ? (width / em) + 0.001F : no_limit, lines);
    return Vec2(widest, height_of(lines, text.line_spacing)) * em;
}

const TextRun& message_of(Element& element, Assets& assets)
{
    const UITextFields& text = element.text->fields();
    element.message.set(assets, text.message, {.font = element.text_font, .is_bold = text.is_bold});
    return element.message;
}

const TextRun& label_of(Element& element, Assets& assets)
{
    element.label.set(assets, element.control->label, {.font = element.control_font});
    return element.label;
}

const TextRun& typed_in(Element& element, Assets& assets)
{
    const UITextFieldFields& field = element.field->fields();
    element.typed.set(assets, field.text, {.font = element.control_font, .is_secret = field.is_secret});
    return element.typed;
}

float natural_size(Element& element, int axis, Assets& assets, Lines& lines)
{
    if (element.control != nullptr && (element.text == nullptr || !element.control->label.empty())) {
        return em_of(*element.control) *
               (axis == 0 ? natural_width_of_control(element, assets, lines) : control_height);
    }
    if (element.text != nullptr) {
        const UITextFields& text = element.text->fields();
        const float margin = element.control == nullptr ? 0 : em_of(text) * (axis == 0 ? 4 * control_margin : 1);
        return measure(message_of(element, assets), text, axis == 0 ? 0 : element.size.x, lines)[axis] + margin;
    }
    return element.picture != nullptr ? static_cast<float>(element.picture->size[axis]) : 0;
}

ControlParts parts_of_control(const Element& element)
{
    const float em = em_of(*element.control);
    const float margin = std::min(control_margin * em, element.size.x / 8);
    const UIRect inside = element.rect().grown({-margin, 0});
    if (element.button != nullptr) {
        return {inside, {}};
    }
    const bool has_label = !element.control->label.empty();
    const float middle = inside.center().y;
    UIRect working = inside;
    if (element.toggle != nullptr) {
        const Vec2 size = switch_size * std::min({em, inside.height / 1.3F, inside.width / switch_size.x});
        working =
            UIRect::at({inside.x + ((inside.width - size.x) / (has_label ? 1.0F : 2.0F)), middle - (size.y / 2)}, size);
    } else if (has_label) {
        working.x += inside.width * label_share;
        working.width -= inside.width * label_share;
    }
    const UIRect label{inside.x, inside.y, std::max(working.x - inside.x - margin, 1.0F), inside.height};
    if (element.slider != nullptr) {
        working = UIRect{working.x, middle, working.width, 0}.grown({-margin / 2, 0});
    }
    return {label, working};
}

float fraction_of(const UISliderFields& slider)
{
    return slider.greatest > slider.least
               ? within((slider.value - slider.least) / (slider.greatest - slider.least), 0, 1)
               : 0;
}

} // namespace creator::ui
