// The looks of images, text and controls.

#include "ui/painter.hpp"

#include "ui/brush.hpp"

#include <algorithm>

namespace creator::ui {
namespace {

constexpr Vec4 groove_color{0.0F, 0.0F, 0.0F, 0.45F};
constexpr float uninteractable_opacity = 0.45F;

Vec4 towards(Vec4 color, Vec4 other, float amount)
{
    return {glm::mix(Vec3(color), Vec3(other), amount), color.a};
}

Vec4 faded(Vec4 color, float opacity)
{
    return color * Vec4(1, 1, 1, opacity);
}

class Painter {
public:
    Painter(Tree& tree, const Attention& attention, Assets& assets, Lines& lines)
        : brush_(tree, lines), attention_(attention), assets_(assets), accent_(tree.settings().accent)
    {
    }

    void paint(const Piece& piece)
    {
        Element& element = *piece.element;
        const bool is_greyed = element.control != nullptr && !element.control->is_interactable;
        brush_.opacity = element.opacity * (is_greyed ? uninteractable_opacity : 1);
        if (piece.kind == Piece::Kind::Control) {
            paint_control(element);
        } else if (piece.kind == Piece::Kind::Image) {
            const UIImageFields& image = element.image->fields();
            brush_.image(element.rect(), image, element.picture,
                         is_held(element) ? towards(image.color, Vec4(0.0F), 0.25F) : image.color);
        } else {
            const UITextFields& text = element.text->fields();
            brush_.text(text.uses_manual_rect ? text.manual_rect : element.rect(), message_of(element, assets_), text,
                        text.color);
        }
    }

private:
    [[nodiscard]] bool is_held(const Element& element) const
    {
        return element.entity == attention_.pressed && (element.button != nullptr || element.toggle != nullptr);
    }

    void paint_control(Element& element)
    {
        const UIControlFields& control = *element.control;
        const float em = em_of(control);
        const bool is_focused = element.entity == attention_.focused;
        const bool is_hovered = element.entity == attention_.hovered;
        float radius = 0.375F * em;
        if (element.image != nullptr) {
            radius = std::max(element.image->fields().corner_radius, radius / 2);
        } else if (is_held(element)) {
            brush_.box(element.rect(), towards(control.color, accent_, 0.6F), radius);
        } else {
            const Vec4 body = towards(control.color, accent_, is_focused ? 0.16F : 0);
            brush_.box(element.rect(), towards(body, Vec4(1.0F), is_hovered ? 0.1F : 0), radius);
        }
        if (is_focused || is_hovered) {
            brush_.box(element.rect(), faded(accent_, is_focused ? 1 : 0.5F), radius, 3);
        }

        const ControlParts parts = parts_of_control(element);
        UITextFields style;
        style.size = em;
        style.horizontal = element.button != nullptr ? UIAlign::Center : UIAlign::Start;
        brush_.text(parts.label, label_of(element, assets_), style, control.text_color);
        if (element.slider != nullptr) {
            paint_slider(element, parts.working, std::min(em, element.size.y));
        } else if (element.toggle != nullptr) {
            paint_switch(element, parts.working);
        } else if (element.field != nullptr) {
            paint_field(element, parts.working, em);
        }
    }

    void paint_knob(Vec2 center, float radius, Vec4 color)
    {
        brush_.box(UIRect::at(center, Vec2(0.0F)).grown(Vec2(radius)), color, radius);
    }

    void paint_slider(const Element& element, const UIRect& line, float em)
    {
        const UIRect done{line.x, line.y, line.width * fraction_of(element.slider->fields()), 0};
        const Vec2 thickness(0.16F * em);
        brush_.box(line.grown(thickness), groove_color, em);
        brush_.box(done.grown(thickness), accent_, em);
        paint_knob(done.end(), (element.entity == attention_.pressed ? 0.5F : 0.42F) * em, element.control->text_color);
    }

    void paint_switch(const Element& element, const UIRect& groove)
    {
        const bool is_on = element.toggle->fields().is_on;
        const float half = groove.height / 2;
        brush_.box(groove, is_on ? accent_ : groove_color, half);
        paint_knob({is_on ? groove.end().x - half : groove.x + half, groove.center().y}, 0.76F * half,
                   faded(element.control->text_color, is_on ? 1 : 0.7F));
    }

    void paint_field(Element& element, const UIRect& room, float em)
    {
        const UITextFieldFields& field = element.field->fields();
        const bool is_focused = element.entity == attention_.focused;
        const TextRun& typed = typed_in(element, assets_);
        const float top = room.center().y - (line_height * em / 2);
        const UIRect line{room.x, top, room.width, line_height * em};
        if (element.image == nullptr) {
            brush_.box(line.grown(Vec2(0.35F, 0.16F) * em), groove_color, em / 4);
        }
        Vec2 pen(room.x - (is_focused ? attention_.scroll * em : 0), top + (line_baseline * em));
        const auto write = [&](std::span<const TextRun::Glyph> glyphs, Vec4 color) {
            pen.x = brush_.glyphs(glyphs, pen, em, color, false, room.x - (em / 4), room.end().x + (em / 4));
        };
        const auto mark = [&](float from, float to, float height, Vec4 color) {
            const float start = std::clamp(std::min(from, to), room.x, std::max(room.x, room.end().x));
            const float end = std::min(std::max(from, to), room.end().x + (em / 8));
            brush_.box({start, line.end().y - height, end - start, height}, color, 0);
        };
        if (field.text.empty() && (!is_focused || attention_.composition.empty())) {
            other_.set(assets_, field.placeholder, {.font = element.control_font});
            write(other_.glyphs(), faded(field.text_color, 0.4F));
            pen.x = room.x;
        }
        if (!is_focused) {
            write(typed.glyphs(), field.text_color);
            return;
        }
        mark(pen.x + (typed.distance_of(attention_.anchor) * em), pen.x + (typed.distance_of(attention_.caret) * em),
             line.height, faded(accent_, 0.5F));
        const auto after = std::ranges::lower_bound(typed.glyphs(), attention_.caret, {}, &TextRun::Glyph::offset);
        write({typed.glyphs().begin(), after}, field.text_color);
        const float composed_from = pen.x;
        other_.set(assets_, attention_.composition, {.font = element.control_font, .is_secret = field.is_secret});
        write(other_.glyphs(), field.text_color);
        mark(composed_from, pen.x, em / 16, field.text_color);
        mark(pen.x, pen.x + (em / 12), line.height, field.text_color);
        write({after, typed.glyphs().end()}, field.text_color);
    }

    Brush brush_;
    const Attention& attention_;
    Assets& assets_;
    Vec4 accent_;
    /// A placeholder or a composition.
    TextRun other_;
};

} // namespace

void paint(Tree& tree, const Attention& attention, Assets& assets, Lines& lines)
{
    tree.quads.clear();
    Painter painter(tree, attention, assets, lines);
    for (const Piece& piece : tree.pieces) {
        painter.paint(piece);
    }
}

} // namespace creator::ui
