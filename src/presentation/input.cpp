#include <creator/input.hpp>
#include <creator/world.hpp>

#include <algorithm>
#include <cmath>

namespace creator {
namespace {

constexpr std::uint8_t button_down = 1;
constexpr std::uint8_t button_pressed = 2;
constexpr std::uint8_t button_released = 4;

/// After the hosts' systems, which may still want this frame's presses.
constexpr int input_end_order = 1'000'000;

} // namespace

Input& Input::of(World& world)
{
    auto& input = world.resource<Input>();
    if (!input.has_system_) {
        input.has_system_ = true;
        world.add_system("Input", Slot::AfterFrame, input_end_order, [&input](World&, float) { input.end_frame(); });
    }
    return input;
}

void Input::visit_state(StateVisitor& visitor)
{
    if (visitor.wants_unhashed()) {
        visitor.value("mouse", mouse_position_);
        visitor.value("has mouse", has_mouse_);
        visitor.value("axes", axes_);
        visitor.value("buttons", buttons_);
    }
}

bool Input::is_down(Button button) const
{
    return button.index() < Button::count && (buttons_[button.index()] & button_down) != 0;
}

bool Input::was_pressed(Button button) const
{
    return button.index() < Button::count && (buttons_[button.index()] & button_pressed) != 0;
}

bool Input::was_released(Button button) const
{
    return button.index() < Button::count && (buttons_[button.index()] & button_released) != 0;
}

float Input::axis(GamepadAxis axis, unsigned gamepad) const
{
    const auto index = static_cast<std::size_t>(axis);
    return gamepad < max_gamepads && index < axes_[gamepad].size() ? axes_[gamepad][index] : 0.0F;
}

void Input::set(Button button, bool down)
{
    if (button.index() >= Button::count || is_down(button) == down) {
        return;
    }
    std::uint8_t& state = buttons_[button.index()];
    state = (state ^ button_down) | (down ? button_pressed : button_released);
    any_pressed_ = any_pressed_ || down;
}

void Input::set_axis(GamepadAxis axis, float value, unsigned gamepad)
{
    const auto index = static_cast<std::size_t>(axis);
    if (gamepad < max_gamepads && index < axes_[gamepad].size()) {
        const float lowest = axis >= GamepadAxis::LeftTrigger ? 0.0F : -1.0F;
        axes_[gamepad][index] = std::isnan(value) ? 0.0F : std::clamp(value, lowest, 1.0F);
    }
}

void Input::move_mouse(Vec2 position)
{
    if (has_mouse_) {
        mouse_delta_ += position - mouse_position_;
    }
    mouse_position_ = position;
    has_mouse_ = true;
}

void Input::set_screen_size(Vec2 size)
{
    screen_size_ = {std::max(1.0F, size.x), std::max(1.0F, size.y)};
}

void Input::release_all()
{
    for (std::uint8_t& state : buttons_) {
        if ((state & button_down) != 0) {
            state = (state ^ button_down) | button_released;
        }
    }
    axes_ = {};
}

void Input::end_frame()
{
    for (std::uint8_t& state : buttons_) {
        state &= button_down;
    }
    mouse_delta_ = Vec2(0.0F);
    wheel_ = 0;
    any_pressed_ = false;
}

} // namespace creator
