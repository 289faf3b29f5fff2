#pragma once

// The components of the UI. Lengths are in a canvas's units, with y down. Colours are sRGB with straight alpha.
//
//   world.get<UIText>(entity)->edit().message = "Paused";
//   const float volume = world.get<UISlider>(entity)->fields().value;

#include <creator/handles.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace creator {

struct UIRect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    [[nodiscard]] static UIRect at(Vec2 start, Vec2 size) { return {start.x, start.y, size.x, size.y}; }
    [[nodiscard]] Vec2 start() const { return {x, y}; }
    [[nodiscard]] Vec2 size() const { return {width, height}; }
    [[nodiscard]] Vec2 end() const { return start() + size(); }
    [[nodiscard]] Vec2 center() const { return start() + (size() / 2.0F); }
    [[nodiscard]] UIRect grown(Vec2 by) const { return at(start() - by, size() + (by * 2.0F)); }
    /// Without its right and bottom edges.
    [[nodiscard]] bool contains(Vec2 point) const
    {
        return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
    }
    bool operator==(const UIRect&) const = default;
};

// clang-format off
/// Stands for both anchors and the pivot. `Fill` is exactly the parent's rectangle.
enum class UIPlace : std::uint8_t {
    Anchors, TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight, Fill,
};
// clang-format on

/// For each axis: start = parent start + parent size * anchor_min + position - size * pivot, and the whole size is
/// parent size * (anchor_max - anchor_min) + size.
struct RectTransformFields {
    UIPlace place = UIPlace::Anchors;
    Vec2 anchor_min{0.5F};
    Vec2 anchor_max{0.5F};
    Vec2 pivot{0.5F};
    Vec2 position{0.0F};
    /// In a layout, or with one, 0 is the size of the content.
    Vec2 size{100.0F};
    /// Its share of the room that its parent's layout has left over.
    float flexible = 0;
    /// Multiplies that of all below it.
    float opacity = 1;
    /// As CreatorEngine saved it. Only a canvas keeps it.
    UIRect saved;
};

enum class UIScaleMode : std::uint8_t { Fit, Height, Width, Pixels };

/// Without a RectTransform it covers the screen.
struct UICanvasFields {
    /// The highest is on top. The `Overlay` lies between -1 and 0.
    std::int32_t order = 0;
    std::string name;
    Vec2 reference_size{1920.0F, 1080.0F};
    UIScaleMode scale_mode = UIScaleMode::Fit;
    /// False leaves the keyboard and the gamepads to the game.
    bool takes_focus = true;
    /// Takes every click, and keeps the focus from the canvases below.
    bool is_modal = false;
    float opacity = 1;
    /// Of the focus, and of what is switched on or filled.
    Vec4 accent{0.29F, 0.62F, 1.0F, 1.0F};
};

enum class UIDirection : std::uint8_t { Up, Down, Left, Right };

/// Where the focus goes in a direction: to `target`, or else so many levels up and then down by places among children.
struct UILink {
    UIDirection direction = UIDirection::Up;
    EntityRef target;
    std::int32_t parent_hops = 0;
    std::vector<std::int32_t> child_ordinals;
};

/// What all that is drawn has.
struct UIGraphicFields {
    /// Within a canvas the highest is on top; among equals, the later in the hierarchy.
    std::int32_t layer = 0;
    std::vector<UILink> links;
};

enum class UIFillSide : std::uint8_t { Off, Left, Right, Top, Bottom };
enum class UIFlip : std::uint8_t { None, X, Y, Both };

struct UIImageFields : UIGraphicFields {
    /// With none, it is a plain box.
    std::vector<std::string> textures;
    std::int32_t index = 0;
    Vec4 color{1.0F};
    /// The fraction that is shown, from `fill_side`.
    float fill = 1;
    UIFillSide fill_side = UIFillSide::Left;
    /// The pixels at the texture's left, top, right and bottom that do not stretch.
    Vec4 border{0.0F};
    /// Of a plain box.
    float corner_radius = 0;
    /// Radians, clockwise. It and `scale` are about the centre, and leave the rectangle as it is.
    float rotation = 0;
    float scale = 1;
    UIFlip flip = UIFlip::None;
    bool takes_clicks = true;
};

enum class UIAlign : std::uint8_t { Start, Center, End, Stretch };

/// Text that does not fit its rectangle shrinks.
struct UITextFields : UIGraphicFields {
    std::string message;
    Vec4 color{1.0F};
    /// Empty is the project's.
    std::string font;
    /// Of an em. 0 is 32, or what the name of a sprite font says.
    float size = 0;
    /// Multiplies `size`.
    float scale = 1;
    UIAlign horizontal = UIAlign::Center;
    UIAlign vertical = UIAlign::Center;
    bool wraps = false;
    bool is_bold = false;
    float line_spacing = 1;
    Vec4 shadow{0.0F};
    bool uses_manual_rect = false;
    UIRect manual_rect;
};

/// An image on a control's entity takes the place of its box.
struct UIControlFields : UIGraphicFields {
    std::string label;
    /// Called on the nearest script, on the entity or above it, that has it: at a click, a change, or a text field's
    /// submission.
    std::string method;
    bool is_interactable = true;
    Vec4 color{0.16F, 0.19F, 0.26F, 1.0F};
    Vec4 text_color{0.94F, 0.96F, 1.0F, 1.0F};
    std::string font;
    float text_size = 32;
};

struct UIButtonFields : UIControlFields {};

struct UISliderFields : UIControlFields {
    float value = 0;
    float least = 0;
    float greatest = 1;
    /// 0 is continuous; a key then moves it by a twentieth.
    float step = 0;
};

struct UIToggleFields : UIControlFields {
    bool is_on = false;
};

/// One line.
struct UITextFieldFields : UIControlFields {
    std::string text;
    std::string placeholder;
    /// In code points, for what the user types.
    std::int32_t max_length = 256;
    bool is_secret = false;
};

enum class UIFlow : std::uint8_t { Column, Row };

/// Puts its enabled children one after another, but for those with a `UIPlace`.
struct UILayoutFields {
    UIFlow flow = UIFlow::Column;
    float spacing = 16;
    /// At each side, and at the top and the bottom.
    Vec2 padding{0.0F};
    /// Where the children lie across the flow, and all of them along it.
    UIAlign align = UIAlign::Stretch;
    UIAlign justify = UIAlign::Start;
};

namespace ui {
class Canvases;
template <class Fields>
class StoredType;
} // namespace ui

/// What every component of the UI has.
class UIComponentBase {
public:
    [[nodiscard]] EntityRef entity() const { return entity_; }
    [[nodiscard]] ComponentRef component() const { return component_; }

protected:
    void note_edit() const;

private:
    template <class Fields>
    friend class ui::StoredType;

    ui::Canvases* canvases_ = nullptr;
    EntityRef entity_;
    ComponentRef component_;
};

/// Changes go through `edit`, which is how a canvas knows that it has none.
template <class Fields>
class UIComponent : public UIComponentBase {
public:
    [[nodiscard]] const Fields& fields() const { return fields_; }
    /// Do not keep the result past the next question to the UI.
    [[nodiscard]] Fields& edit()
    {
        note_edit();
        return fields_;
    }

private:
    Fields fields_;
};

using RectTransform = UIComponent<RectTransformFields>;
using UICanvas = UIComponent<UICanvasFields>;
using UIImage = UIComponent<UIImageFields>;
using UIText = UIComponent<UITextFields>;
using UIButton = UIComponent<UIButtonFields>;
using UISlider = UIComponent<UISliderFields>;
using UIToggle = UIComponent<UIToggleFields>;
using UITextField = UIComponent<UITextFieldFields>;
using UILayout = UIComponent<UILayoutFields>;

} // namespace creator
