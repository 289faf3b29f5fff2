#pragma once

#include "ui/text_run.hpp"

#include <creator/ui.hpp>

namespace creator::ui {

struct Element;
struct Tree;

/// All that an entity brings to its canvas, but for the values of fields.
struct Makeup {
    Element* element = nullptr;
    /// The nearest above it.
    Element* parent = nullptr;
    const RectTransform* transform = nullptr;
    /// The rest are null while they are disabled, and of the four controls only the first counts.
    const UILayout* layout = nullptr;
    const UIImage* image = nullptr;
    const UIText* text = nullptr;
    UIButton* button = nullptr;
    UISlider* slider = nullptr;
    UIToggle* toggle = nullptr;
    UITextField* field = nullptr;
    const UIControlFields* control = nullptr;
    /// Whether it is active if its parent is.
    bool is_enabled = false;
    bool is_active = false;

    bool operator==(const Makeup&) const = default;
};

/// An entity with a component of the UI.
struct Element : Makeup {
    EntityRef entity;
    Tree* tree = nullptr;
    /// Whether its assets must be looked up again.
    bool is_edited = true;
    const UIPicture* picture = nullptr;
    Font* text_font = nullptr;
    Font* control_font = nullptr;
    TextRun message;
    TextRun label;
    TextRun typed;

    // What the layout finds.
    Vec2 start{0.0F};
    Vec2 size{0.0F};
    /// What its content asks for.
    Vec2 natural{0.0F};
    float opacity = 1;
    bool is_shown = false;
    /// Whether its parent's layout places it.
    bool is_in_flow = false;
    /// Of the children that its layout places, on the axis in hand.
    struct Flow {
        float total = 0;
        float shares = 0;
        std::uint32_t count = 0;
        float pen = 0;
        float spare = 0;
    } flow;

    [[nodiscard]] UIRect rect() const { return UIRect::at(start, size); }
    [[nodiscard]] bool is_usable() const { return is_shown && control != nullptr && control->is_interactable; }
};

/// One thing that is drawn.
struct Piece {
    enum class Kind : std::uint8_t { Image, Control, Text };

    std::int32_t layer = 0;
    std::uint32_t sequence = 0;
    Element* element = nullptr;
    Kind kind = Kind::Image;
};

/// A canvas, or an element that is below none, with the elements below it.
struct Tree {
    EntityRef root;
    /// Null if it has none.
    const UICanvas* canvas = nullptr;
    bool is_enabled = true;
    std::uint64_t age = 0;
    /// Parents first.
    std::vector<Element*> elements;

    /// Whether its entities or their components may be others now.
    bool needs_gathering = true;
    /// Whether it has active components that have not woken, and so would tell nothing through their hooks.
    bool has_sleepers = false;
    bool needs_layout = true;
    bool needs_painting = true;

    /// From units to pixels.
    float scale = 1;
    Vec2 offset{0.0F};
    /// Those that are shown, back to front.
    std::vector<Piece> pieces;
    /// What can take the focus, in the order of the hierarchy.
    std::vector<Element*> stops;
    std::vector<UIQuad> quads;
    std::uint64_t revision = 0;

    [[nodiscard]] const UICanvasFields& settings() const
    {
        static const UICanvasFields usual;
        return canvas != nullptr ? canvas->fields() : usual;
    }
    /// The highest is on top.
    [[nodiscard]] std::pair<std::int32_t, std::uint64_t> rank() const { return {settings().order, age}; }
    [[nodiscard]] bool is_shown() const { return !elements.empty() && elements.front()->is_shown; }
    [[nodiscard]] UIRect to_pixels(const UIRect& rect) const
    {
        return UIRect::at((rect.start() * scale) + offset, rect.size() * scale);
    }
    [[nodiscard]] Vec2 to_units(Vec2 pixel) const { return (pixel - offset) / scale; }
};

/// What the user is dealing with, as far as it shows.
struct Attention {
    EntityRef hovered;
    EntityRef focused;
    EntityRef pressed;
    /// Places in the focused field's text, with the selection between them.
    std::uint32_t caret = 0;
    std::uint32_t anchor = 0;
    /// How many ems of that text lie left of the field.
    float scroll = 0;
    /// What an input method has at the caret.
    std::string composition;

    bool operator==(const Attention&) const = default;
};

/// Scripts may set any number. NaN counts as `least`.
[[nodiscard]] inline float within(float number, float least, float greatest)
{
    return number > least ? std::min(number, greatest) : least;
}

/// The links of its control, else of its image or text.
[[nodiscard]] std::span<const UILink> links_of(const Element& element);

} // namespace creator::ui
