#include "input_names.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

namespace creator::detail {
namespace {

/// Calls `visit(name, value)` for a run of an enum's values, given as names with spaces between.
template <class Enum, class Visit>
void for_each_named(Enum first, std::string_view names, Visit visit)
{
    for (auto value = static_cast<unsigned>(first); !names.empty(); ++value) {
        const std::size_t end = std::min(names.find(' '), names.size());
        visit(std::string(names.substr(0, end)), static_cast<Enum>(value));
        names.remove_prefix(std::min(end + 1, names.size()));
    }
}

std::string gamepad_prefix(unsigned gamepad)
{
    return gamepad == 0 ? "Pad." : "Pad" + std::to_string(gamepad + 1) + '.';
}

std::vector<NamedButton> list_buttons()
{
    std::vector<NamedButton> buttons;
    const auto add_key = [&](std::string name, Key key) { buttons.push_back({std::move(name), key}); };
    for_each_named(Key::A,
                   "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z "
                   "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 "
                   "Enter Escape Backspace Tab Space Minus Equal LeftBracket RightBracket Backslash",
                   add_key);
    for_each_named(Key::Semicolon,
                   "Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 "
                   "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left Down Up "
                   "NumLock NumpadDivide NumpadMultiply NumpadMinus NumpadPlus NumpadEnter Numpad1 Numpad2 Numpad3 "
                   "Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadPeriod",
                   add_key);
    for_each_named(Key::LeftControl,
                   "LeftControl LeftShift LeftAlt LeftSuper RightControl RightShift RightAlt RightSuper", add_key);
    for_each_named(MouseButton::Left, "Left Right Middle Back Forward",
                   [&](const std::string& name, MouseButton button) { buttons.push_back({"Mouse." + name, button}); });
    for (unsigned gamepad = 0; gamepad < max_gamepads; ++gamepad) {
        for_each_named(GamepadButton::A,
                       "A B X Y Back Guide Start LeftStick RightStick LeftShoulder RightShoulder Up Down Left Right",
                       [&](const std::string& name, GamepadButton button) {
                           buttons.push_back({gamepad_prefix(gamepad) + name, Button(button, gamepad)});
                       });
    }
    return buttons;
}

std::vector<NamedAxis> list_axes()
{
    std::vector<NamedAxis> axes;
    for (unsigned gamepad = 0; gamepad < max_gamepads; ++gamepad) {
        for_each_named(GamepadAxis::LeftX, "LeftX LeftY RightX RightY LeftTrigger RightTrigger",
                       [&](const std::string& name, GamepadAxis axis) {
                           axes.push_back({gamepad_prefix(gamepad) + name, axis, gamepad});
                       });
    }
    return axes;
}

} // namespace

std::span<const NamedButton> named_buttons()
{
    static const std::vector<NamedButton> buttons = list_buttons();
    return buttons;
}

std::string_view name_of(Button button)
{
    const auto found = std::ranges::find(named_buttons(), button, &NamedButton::button);
    return found != named_buttons().end() ? found->name : std::string_view();
}

std::span<const NamedAxis> named_axes()
{
    static const std::vector<NamedAxis> axes = list_axes();
    return axes;
}

} // namespace creator::detail
