#include "presentation/input_bindings.hpp"

#include <creator/world.hpp>

namespace creator::presentation {
namespace {

/// All of the input that is not a button, an axis or text.
struct InputSummary {
    Vec2 mouse_position;
    Vec2 mouse_delta;
    Vec2 screen_size;
    float wheel;
    bool any_pressed;
    bool has_window;
    bool is_wheel_taken;
    bool is_pointer_captured;
};

/// The bits of C#'s ButtonState.
int read_button(World* world, std::uint8_t device, std::uint8_t code, unsigned gamepad)
{
    const Button button = script_button(device, code, gamepad);
    const Input& input = world->resource<Input>();
    return (input.is_down(button) ? 1 : 0) | (input.was_pressed(button) ? 2 : 0) |
           (input.was_released(button) ? 4 : 0) | (input.is_taken(button) ? 8 : 0) |
           (device == 0 && input.was_typed(static_cast<Key>(code)) ? 16 : 0);
}

void summarise_input(World* world, InputSummary* summary)
{
    const Input& input = world->resource<Input>();
    *summary = {input.mouse_position(), input.mouse_delta(), input.screen_size(),    input.wheel(),
                input.any_pressed(),    input.has_window(),  input.is_wheel_taken(), input.is_pointer_captured()};
}

void read_typed_text(World* world, bool composition, NativeText* text)
{
    Input& input = world->resource<Input>();
    if (!input.text_request()) {
        input.request_text(input.screen_size() / 2.0F, Vec2(0.0F));
    }
    *text = NativeText::of(composition ? input.composition() : input.typed_text());
}

} // namespace

Button script_button(std::uint8_t device, std::uint8_t code, unsigned gamepad)
{
    return device == 0   ? Button(static_cast<Key>(code))
           : device == 1 ? Button(static_cast<MouseButton>(code))
                         : Button(static_cast<GamepadButton>(code), gamepad);
}

void bind_input(HostBindings& bindings)
{
    bindings.direct("InputCalls.ReadButton", read_button);
    bindings.direct("InputCalls.ReadAxis", [](World* world, GamepadAxis axis, unsigned gamepad) {
        return world->resource<Input>().axis(axis, gamepad);
    });
    bindings.direct("InputCalls.Summarise", summarise_input);
    bindings.direct("InputCalls.ReadText", read_typed_text);
    bindings.direct("InputCalls.PlaceCaret", [](World* world, float x, float y, float height) {
        world->resource<Input>().request_text({x, y}, {1.0F, height});
    });
    bindings.direct("InputCalls.Capture",
                    [](World* world, bool captured) { world->resource<Input>().capture_pointer(captured); });
    bindings.direct("InputCalls.WriteRumble", [](World* world, const Rumble* rumble, unsigned gamepad) {
        world->resource<Input>().set_rumble(*rumble, gamepad);
    });
    bindings.direct("InputCalls.ReadRumble", [](World* world, Rumble* rumble, unsigned gamepad) {
        *rumble = world->resource<Input>().rumble(gamepad);
    });
}

} // namespace creator::presentation
