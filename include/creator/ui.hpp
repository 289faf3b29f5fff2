#pragma once

// Menus and displays, as world data: they are laid out and used with no window. Link `Creator::Ui`.
// Answers are never stale. In a world without the module they are empty.

#include <creator/name.hpp>
#include <creator/ui_components.hpp>

#include <optional>
#include <span>

namespace creator {

class World;
struct AssetKind;
struct Module;

/// It needs `presentation_module`, whose `Input` gives the size of the screen.
[[nodiscard]] Module ui_module();
extern const AssetKind font_kind;

/// What the user did. It is sent, after `Update`, to the control's entity and to each above it.
struct UIEvent {
    enum class Kind : std::uint8_t { Clicked, Changed, Submitted, Focused };
    static constexpr Name event_name = "UIEvent";

    EntityRef control;
    Kind kind = Kind::Clicked;
    /// A slider's value, or 1 for a toggle that is on.
    float value = 0;
};

/// This frame's, from before the first script runs.
[[nodiscard]] std::span<const UIEvent> ui_events(World& world);

/// Where an entity is laid out.
struct UIPlacement {
    /// In the canvas's units.
    UIRect rect;
    UIRect pixels;
    /// Pixels to a unit.
    float scale = 1;
    /// The fraction of its size that lies before its position.
    Vec2 pivot{0.5F};
    bool is_shown = false;
    /// Whether the position and the size of its RectTransform have any effect.
    bool is_movable = false;
    bool is_sizable = false;
    /// For each axis, whether its size is that of its content.
    glm::bvec2 fits_content{false};
};

/// Nothing unless the entity has a component of the UI.
[[nodiscard]] std::optional<UIPlacement> ui_placement(World& world, EntityRef entity);
/// All that is shown at a pixel, whether it takes clicks or not, the smallest first.
[[nodiscard]] std::vector<EntityRef> ui_elements_around(World& world, Vec2 pixel);
/// The room that text needs, in units. It is wrapped at `width` if it wraps.
[[nodiscard]] Vec2 measure_ui_text(World& world, const UITextFields& text, float width);

/// What would take a click at a pixel: a control, an image or a modal canvas. Null leaves it to the game.
[[nodiscard]] EntityRef ui_at(World& world, Vec2 pixel);
/// Whether that is not null for the mouse, or the mouse holds a control.
[[nodiscard]] bool is_pointer_over_ui(World& world);

/// What the keyboard and the gamepads work.
[[nodiscard]] EntityRef ui_focus(World& world);
/// False if the entity cannot have it now. After null, the top canvas that takes the focus starts afresh.
bool set_ui_focus(World& world, EntityRef entity);
/// If so, a click or Tab may give it the focus, and the window should send the text that follows in the same frame.
[[nodiscard]] bool is_text_field_shown(World& world);

} // namespace creator
