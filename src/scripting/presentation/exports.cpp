#include "scripting/areas.hpp"
#include "scripting/context.hpp"

#include <creator/input.hpp>
#include <creator/overlay.hpp>
#include <creator/visuals.hpp>

#include <algorithm>
#include <cstddef>
#include <type_traits>

namespace creator::scripting {
namespace {

/// All of the input that is not a button or an axis.
struct InputSummary {
    Vec2 mouse_position;
    Vec2 mouse_delta;
    Vec2 screen_size;
    float wheel;
    bool any_pressed;
    bool has_window;
};

Input& input_in(Context* context)
{
    return context->world().resource<Input>();
}

Overlay& overlay_in(Context* context)
{
    return context->world().resource<Overlay>();
}

/// Bits for down, pressed and released. `device` is 0 for the keyboard, 1 for the mouse and 2 for a gamepad.
int read_button(Context* context, std::uint8_t device, std::uint8_t code, unsigned gamepad)
{
    const Button button = device == 0   ? Button(static_cast<Key>(code))
                          : device == 1 ? Button(static_cast<MouseButton>(code))
                                        : Button(static_cast<GamepadButton>(code), gamepad);
    const Input& input = input_in(context);
    return (input.is_down(button) ? 1 : 0) | (input.was_pressed(button) ? 2 : 0) | (input.was_released(button) ? 4 : 0);
}

float read_input_axis(Context* context, GamepadAxis axis, unsigned gamepad)
{
    return input_in(context).axis(axis, gamepad);
}

void summarise_input(Context* context, InputSummary* summary)
{
    const Input& input = input_in(context);
    *summary = {input.mouse_position(), input.mouse_delta(), input.screen_size(),
                input.wheel(),          input.any_pressed(), input.has_window()};
}

void add_debug_line(Context* context, const DebugLine* line)
{
    overlay_in(context).line(*line);
}

void add_screen_item(Context* context, const ScreenItem* item, Text text)
{
    switch (item->kind) {
    case ScreenItem::Kind::Text:
        overlay_in(context).text(text.view(), item->place, item->size.y, item->color);
        break;
    case ScreenItem::Kind::Bar:
        overlay_in(context).bar(item->fill, item->place, item->size, item->color);
        break;
    case ScreenItem::Kind::Panel:
        overlay_in(context).panel(item->place, item->size, item->color);
        break;
    }
}

void find_main_camera(Context* context, EntityRef* camera)
{
    *camera = main_camera(context->world());
}

void cast_camera_ray(Context* context, EntityRef camera, const Vec2* pixel, Ray* ray)
{
    *ray = view_of(context->world(), camera).value_or(View{}).ray_through(*pixel, input_in(context).screen_size());
}

bool project_point(Context* context, EntityRef camera, const Vec3* point, Vec2* pixel)
{
    const auto seen =
        view_of(context->world(), camera).value_or(View{}).to_screen(*point, input_in(context).screen_size());
    *pixel = seen.value_or(Vec2(0.0F));
    return seen.has_value();
}

// Visual components are reached by the keys of their fields, so a host's own types of the same names serve too.
// Any field but a string crosses as four doubles, which hold every int and float exactly.

void get_visual_numbers(Context* context, ComponentRef component, Text field, double* numbers)
{
    std::fill_n(numbers, 4, 0.0);
    std::visit(
        [&]<class T>(const T& value) {
            if constexpr (std::is_arithmetic_v<T>) {
                numbers[0] = value;
            } else if constexpr (requires { T::length(); }) {
                std::copy_n(&value.x, T::length(), numbers);
            }
        },
        context->world().get_field(component, field.view()));
}

void set_visual_numbers(Context* context, ComponentRef component, Text field, const double* numbers)
{
    Value changed = context->world().get_field(component, field.view());
    std::visit(
        [&]<class T>(T& value) {
            if constexpr (std::is_arithmetic_v<T>) {
                value = static_cast<T>(numbers[0]);
            } else if constexpr (requires { T::length(); }) {
                value = T(Vec4(numbers[0], numbers[1], numbers[2], numbers[3]));
            }
        },
        changed);
    context->world().set_field(component, field.view(), changed);
}

/// The text is valid until the next call.
void get_visual_text(Context* context, ComponentRef component, Text field, Text* text)
{
    thread_local Value held;
    held = context->world().get_field(component, field.view());
    const auto* string = std::get_if<std::string>(&held);
    *text = string != nullptr ? Text::of(*string) : Text{};
}

void set_visual_text(Context* context, ComponentRef component, Text field, Text text)
{
    context->world().set_field(component, field.view(), text.str());
}

} // namespace

void export_presentation(Exports& exports)
{
    exports.function("presentation.button", &read_button);
    exports.function("presentation.axis", &read_input_axis);
    exports.function("presentation.summary", &summarise_input);
    exports.function("presentation.line", &add_debug_line);
    exports.function("presentation.item", &add_screen_item);
    exports.function("presentation.main_camera", &find_main_camera);
    exports.function("presentation.ray", &cast_camera_ray);
    exports.function("presentation.project", &project_point);
    exports.function("presentation.get_numbers", &get_visual_numbers);
    exports.function("presentation.set_numbers", &set_visual_numbers);
    exports.function("presentation.get_text", &get_visual_text);
    exports.function("presentation.set_text", &set_visual_text);

    exports.record<InputSummary>("InputSummary",
                                 {offsetof(InputSummary, mouse_position), offsetof(InputSummary, mouse_delta),
                                  offsetof(InputSummary, screen_size), offsetof(InputSummary, wheel),
                                  offsetof(InputSummary, any_pressed), offsetof(InputSummary, has_window)});
    exports.record<DebugLine>("DebugLine", {offsetof(DebugLine, from), offsetof(DebugLine, to),
                                            offsetof(DebugLine, color), offsetof(DebugLine, seconds)});
    exports.record<ScreenPlace>("ScreenPlace", {offsetof(ScreenPlace, anchor), offsetof(ScreenPlace, offset),
                                                offsetof(ScreenPlace, pivot), offsetof(ScreenPlace, in_world)});
    exports.record<ScreenItem>("ScreenItem",
                               {offsetof(ScreenItem, kind), offsetof(ScreenItem, place), offsetof(ScreenItem, size),
                                offsetof(ScreenItem, color), offsetof(ScreenItem, fill),
                                offsetof(ScreenItem, text_start), offsetof(ScreenItem, text_size)});
}

void attach_presentation(Context& context)
{
    // Asking for them adds the systems that start each frame afresh.
    static_cast<void>(Input::of(context.world()));
    static_cast<void>(Overlay::of(context.world()));
}

} // namespace creator::scripting
