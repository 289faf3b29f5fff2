#include "presentation/actions/binding.hpp"
#include "presentation/input_names.hpp"

#include <algorithm>
#include <cmath>

namespace creator::presentation {
namespace {

/// An axis counts as held from here on.
constexpr float halfway = 0.5F;
constexpr float original_dead_zone = 0.24F;

Button button_of(Control control, unsigned gamepad)
{
    return control.index < Button::first_gamepad
               ? Button::at(control.index)
               : Button(static_cast<GamepadButton>(control.index - Button::first_gamepad), gamepad);
}

float half_of(Control control, float value)
{
    return std::max(0.0F, control.is_negative ? -value : value);
}

/// How far the device itself is pushed along an axis that reads `push`.
float before_dead_zone(const Input& input, Control control, unsigned gamepad, float push)
{
    const auto axis = static_cast<GamepadAxis>(control.index);
    if (push == 0 || axis >= GamepadAxis::LeftTrigger) {
        return push;
    }
    const bool is_left = axis <= GamepadAxis::LeftY;
    const float length = std::hypot(input.axis(is_left ? GamepadAxis::LeftX : GamepadAxis::RightX, gamepad),
                                    input.axis(is_left ? GamepadAxis::LeftY : GamepadAxis::RightY, gamepad));
    return push / length * std::lerp(stick_dead_zone, 1.0F, length);
}

} // namespace

float ActionReading::push_of(Control control) const
{
    const auto axis = static_cast<GamepadAxis>(control.index);
    switch (control.kind) {
    case Control::Kind::Button:
        return input_->is_down(button_of(control, gamepad_)) && !input_->is_taken(button_of(control, gamepad_)) ? 1 : 0;
    case Control::Kind::Axis:
        return input_->is_taken(axis, gamepad_) ? 0 : half_of(control, input_->axis(axis, gamepad_));
    case Control::Kind::MouseX:
        return half_of(control, input_->mouse_delta().x);
    case Control::Kind::MouseY:
        return half_of(control, -input_->mouse_delta().y);
    case Control::Kind::Wheel:
        return input_->is_wheel_taken() ? 0 : half_of(control, input_->wheel());
    }
    return 0;
}

bool ActionReading::was_down(Control control) const
{
    if (control.kind == Control::Kind::Axis) {
        return half_of(control, input_->last_axis(static_cast<GamepadAxis>(control.index), gamepad_)) >= halfway;
    }
    return control.kind == Control::Kind::Button && input_->was_down(button_of(control, gamepad_));
}

void ActionReading::note_edges(Control control, float push)
{
    const bool was = was_down(control);
    was_down_ = was_down_ || was;
    if (control.kind == Control::Kind::Button) {
        const Button button = button_of(control, gamepad_);
        const bool went_down = input_->was_pressed(button) && !input_->is_taken(button);
        went_down_ = went_down_ || went_down;
        went_down_again_ = went_down_again_ || (went_down && was);
    }
    if (control.kind == Control::Kind::Button || control.kind == Control::Kind::Axis) {
        is_down_ = is_down_ || push >= halfway;
    } else {
        // The mouse and its wheel cannot be held: each movement is a tap.
        went_down_ = went_down_ || push > 0;
    }
}

void ActionReading::add(std::span<const Binding> bindings, bool is_original)
{
    for (const Binding& binding : bindings) {
        std::array<float, 4> pushes{};
        for (std::size_t i = 0; i < binding.parts.size(); ++i) {
            pushes[i] = push_of(binding.parts[i]);
            note_edges(binding.parts[i], pushes[i]);
            if (is_original && binding.parts[i].kind == Control::Kind::Axis &&
                before_dead_zone(*input_, binding.parts[i], gamepad_, pushes[i]) < original_dead_zone) {
                pushes[i] = 0;
            }
        }
        const auto between = [&](float minus, float plus) { return is_original && minus > 0 ? -minus : plus - minus; };
        Vec2 value(binding.parts.size() == 1 ? pushes[0] : between(pushes[0], pushes[1]),
                   between(pushes[2], pushes[3]));
        if (!is_original && binding.parts[0].kind <= Control::Kind::Axis && glm::length(value) > 1) {
            value = glm::normalize(value);
        }
        // Adding zero turns the -0 of a negative scale into 0.
        value = (value * binding.scale) + 0.0F;
        value_ = glm::dot(value, value) > glm::dot(value_, value_) ? value : value_;
    }
}

void ActionReading::add_ended(std::span<const Binding> bindings)
{
    for (const Binding& binding : bindings) {
        was_down_ = was_down_ || std::ranges::any_of(binding.parts, [this](Control part) { return was_down(part); });
    }
}

ActionState ActionReading::state() const
{
    const bool pressed = was_down_ ? went_down_again_ : is_down_ || went_down_;
    return {value_, is_down_, pressed, went_down_again_ || ((was_down_ || pressed) && !is_down_)};
}

std::optional<Control> take_pushed_control(Input& input)
{
    for (const Stroke& stroke : input.strokes()) {
        const unsigned index = stroke.button.index();
        if (stroke.kind == Stroke::Kind::Down && !input.is_taken(stroke.button) &&
            !detail::name_of(stroke.button).empty()) {
            input.take(stroke.button);
            return Control{Control::Kind::Button,
                           index < Button::first_gamepad
                               ? index
                               : Button::first_gamepad + ((index - Button::first_gamepad) % Button::per_gamepad)};
        }
    }
    for (const auto& [name, axis, gamepad] : detail::named_axes()) {
        const Control half{Control::Kind::Axis, static_cast<unsigned>(axis), input.axis(axis, gamepad) < 0};
        if (half_of(half, input.axis(axis, gamepad)) >= halfway &&
            half_of(half, input.last_axis(axis, gamepad)) < halfway && !input.is_taken(axis, gamepad)) {
            input.take(axis, gamepad);
            return half;
        }
    }
    if (input.wheel() != 0) {
        input.take_wheel();
        return Control{Control::Kind::Wheel, 0, input.wheel() < 0};
    }
    return std::nullopt;
}

} // namespace creator::presentation
