// The keys of the UI's records. Those without `m_` are spelt as CreatorEngine spells them.

#include "ui/component_types.hpp"

#include "ui/stored_type.hpp"

#include <algorithm>

namespace creator {

static void describe(StructBuilder<UIRect>& rect)
{
    rect.field("x", &UIRect::x).field("y", &UIRect::y).field("width", &UIRect::width).field("height", &UIRect::height);
}

static void describe(StructBuilder<UILink>& link)
{
    link.choice("mode", &UILink::direction, {"Up", "Down", "Left", "Right"})
        .field("navObject", &UILink::target)
        .field("parentHops", &UILink::parent_hops)
        .field("childOrdinals", &UILink::child_ordinals);
}

namespace ui {
namespace {

void describe_fields(StructBuilder<RectTransformFields>& type)
{
    using Fields = RectTransformFields;
    type.choice("m_place", &Fields::place,
                {"Anchors", "TopLeft", "Top", "TopRight", "Left", "Center", "Right", "BottomLeft", "Bottom",
                 "BottomRight", "Fill"})
        .tooltip("Stands for both anchors and the pivot");
    type.field("m_anchoredPosition", &Fields::position).field("m_sizeDelta", &Fields::size);
    type.field("m_anchorMin", &Fields::anchor_min).field("m_anchorMax", &Fields::anchor_max);
    type.field("m_pivot", &Fields::pivot);
    type.field("m_flexible", &Fields::flexible).tooltip("Its share of the room that its parent's layout has left over");
    type.field("m_opacity", &Fields::opacity).slider(0, 1);
    type.field("m_worldRect", &Fields::saved).tooltip("As CreatorEngine saved it. Only a canvas keeps it");
}

void describe_fields(StructBuilder<UICanvasFields>& type)
{
    using Fields = UICanvasFields;
    type.field("CanvasOrder", &Fields::order).field("CanvasName", &Fields::name);
    type.field("m_referenceSize", &Fields::reference_size);
    type.choice("m_scaleMode", &Fields::scale_mode, {"Fit", "Height", "Width", "Pixels"});
    type.field("m_takesFocus", &Fields::takes_focus).tooltip("Off leaves the keyboard and the gamepads to the game");
    type.field("m_modal", &Fields::is_modal).tooltip("Takes every click, and keeps the focus from the canvases below");
    type.field("m_opacity", &Fields::opacity).slider(0, 1).color("m_accent", &Fields::accent);
}

template <class Fields>
void describe_graphic(StructBuilder<Fields>& type)
{
    type.field("_layerorder", &Fields::layer).tooltip("Within a canvas, the highest is on top");
    type.field("navigations", &Fields::links).tooltip("Where the focus goes from here");
}

void describe_fields(StructBuilder<UIImageFields>& type)
{
    using Fields = UIImageFields;
    type.field("texturePaths", &Fields::textures).asset("texture").field("curindex", &Fields::index);
    type.color("color", &Fields::color).field("m_cornerRadius", &Fields::corner_radius);
    type.field("clipPercent", &Fields::fill).slider(0, 1);
    type.choice("clipDirection", &Fields::fill_side, {"Off", "Left", "Right", "Top", "Bottom"});
    type.field("m_border", &Fields::border).tooltip("Pixels at the left, top, right and bottom that do not stretch");
    type.field("rotate", &Fields::rotation).tooltip("Radians, clockwise").field("unionScale", &Fields::scale);
    type.choice("uiEffects", &Fields::flip, {"None", "FlipX", "FlipY", "FlipBoth"});
    type.field("m_takesClicks", &Fields::takes_clicks);
    describe_graphic(type);
}

void describe_fields(StructBuilder<UITextFields>& type)
{
    using Fields = UITextFields;
    type.field("message", &Fields::message).color("color", &Fields::color);
    type.field("m_textSize", &Fields::size).tooltip("0 is 32, or what the name of a sprite font says");
    type.field("fontSize", &Fields::scale).tooltip("Multiplies the size");
    type.field("fontPath", &Fields::font).asset("font").field("m_bold", &Fields::is_bold);
    type.choice("horizontalAlignment", &Fields::horizontal, {"Left", "Center", "Right"});
    type.choice("m_verticalAlignment", &Fields::vertical, {"Top", "Center", "Bottom"});
    type.field("m_wrap", &Fields::wraps).field("m_lineSpacing", &Fields::line_spacing);
    type.color("m_shadow", &Fields::shadow);
    type.field("useManualRect", &Fields::uses_manual_rect).field("manualRect", &Fields::manual_rect);
    describe_graphic(type);
}

template <class Fields>
void describe_control(StructBuilder<Fields>& type, const char* method_key)
{
    type.field("m_label", &Fields::label).field(method_key, &Fields::method);
    type.tooltip("A public method, without arguments, of a script on this entity or above it");
    type.field("m_interactable", &Fields::is_interactable);
    type.color("m_color", &Fields::color).color("m_textColor", &Fields::text_color);
    type.field("m_textSize", &Fields::text_size).field("fontPath", &Fields::font).asset("font");
    describe_graphic(type);
}

void describe_fields(StructBuilder<UIButtonFields>& type)
{
    describe_control(type, "m_onClick");
}

void describe_fields(StructBuilder<UISliderFields>& type)
{
    using Fields = UISliderFields;
    type.field("m_value", &Fields::value).field("m_min", &Fields::least).field("m_max", &Fields::greatest);
    type.field("m_step", &Fields::step).tooltip("0 is continuous");
    describe_control(type, "m_onChange");
}

void describe_fields(StructBuilder<UIToggleFields>& type)
{
    type.field("m_isOn", &UIToggleFields::is_on);
    describe_control(type, "m_onChange");
}

void describe_fields(StructBuilder<UITextFieldFields>& type)
{
    using Fields = UITextFieldFields;
    type.field("m_text", &Fields::text).field("m_placeholder", &Fields::placeholder);
    type.field("m_maxLength", &Fields::max_length).field("m_secret", &Fields::is_secret);
    describe_control(type, "m_onSubmit");
}

void describe_fields(StructBuilder<UILayoutFields>& type)
{
    using Fields = UILayoutFields;
    type.choice("m_direction", &Fields::flow, {"Column", "Row"}).field("m_spacing", &Fields::spacing);
    type.field("m_padding", &Fields::padding).tooltip("At each side, and at the top and the bottom");
    type.choice("m_align", &Fields::align, {"Start", "Center", "End", "Stretch"}).tooltip("Across the direction");
    type.choice("m_justify", &Fields::justify, {"Start", "Center", "End"}).tooltip("Along the direction");
}

template <class Fields>
void add_type(World& world, Canvases& canvases, std::string name)
{
    auto type = std::make_unique<StoredType<Fields>>(std::move(name), canvases);
    StructBuilder<Fields> builder(*type);
    describe_fields(builder);
    type->publish_fields();
    world.register_type(std::move(type), &typeid(UIComponent<Fields>));
}

} // namespace

void register_types(World& world, Canvases& canvases)
{
    add_type<RectTransformFields>(world, canvases, "RectTransformComponent");
    add_type<UICanvasFields>(world, canvases, "Canvas");
    add_type<UIImageFields>(world, canvases, "ImageComponent");
    add_type<UITextFields>(world, canvases, "TextComponent");
    add_type<UIButtonFields>(world, canvases, "UIButton");
    add_type<UISliderFields>(world, canvases, "UISlider");
    add_type<UIToggleFields>(world, canvases, "UIToggle");
    add_type<UITextFieldFields>(world, canvases, "UITextField");
    add_type<UILayoutFields>(world, canvases, "UILayout");
}

bool is_ui_record(const ComponentTemplate& record)
{
    constexpr std::array others{"RectTransformComponent", "Canvas", "ImageComponent", "TextComponent", "UILayout"};
    return record.kind == TypeKind::Component &&
           (std::ranges::count(others, record.type) != 0 || std::ranges::count(control_type_names, record.type) != 0);
}

} // namespace ui
} // namespace creator
