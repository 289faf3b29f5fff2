// Moving the focus and sliders with arrows, D-pads and sticks.

#include "ui/interaction.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace creator::ui {
namespace {

constexpr float stick_threshold = 0.5F;
// Seconds.
constexpr float first_key_repeat = 0.4F;
constexpr float focus_repeat = 0.2F;
constexpr float slider_repeat = 0.07F;

constexpr std::array all_directions{UIDirection::Up, UIDirection::Down, UIDirection::Left, UIDirection::Right};

/// The key, and then each gamepad's button.
std::array<Button, 5> buttons_for(UIDirection direction)
{
    constexpr std::array keys{Key::Up, Key::Down, Key::Left, Key::Right};
    constexpr std::array pad{GamepadButton::Up, GamepadButton::Down, GamepadButton::Left, GamepadButton::Right};
    const auto index = static_cast<std::size_t>(direction);
    return {keys[index], {pad[index], 0}, {pad[index], 1}, {pad[index], 2}, {pad[index], 3}};
}

bool is_sideways(UIDirection direction)
{
    return direction == UIDirection::Left || direction == UIDirection::Right;
}

UIDirection opposite_of(UIDirection direction)
{
    return static_cast<UIDirection>(static_cast<unsigned>(direction) ^ 1U);
}

} // namespace

std::optional<UIDirection> Interaction::stick_direction() const
{
    for (unsigned pad = 0; pad < max_gamepads; ++pad) {
        const Vec2 way(input_->axis(GamepadAxis::LeftX, pad), input_->axis(GamepadAxis::LeftY, pad));
        if (std::abs(way.x) > std::max(std::abs(way.y), stick_threshold)) {
            return way.x > 0 ? UIDirection::Right : UIDirection::Left;
        }
        if (std::abs(way.y) > stick_threshold) {
            return way.y > 0 ? UIDirection::Up : UIDirection::Down;
        }
    }
    return std::nullopt;
}

bool Interaction::is_held(UIDirection direction) const
{
    return stick_ == direction ||
           std::ranges::any_of(buttons_for(direction), [&](Button button) { return input_->is_down(button); });
}

void Interaction::use_directions(float dt)
{
    const auto start = [&](UIDirection direction, float wait) {
        const bool is_used = go(direction);
        repeating_ = is_used ? std::optional(direction) : std::nullopt;
        repeat_wait_ = wait;
        return is_used || focus.barrier() != nullptr;
    };
    // A stick that is tilted already when a menu opens does nothing there.
    const std::optional<UIDirection> tilt = stick_direction();
    const bool is_new_tilt = std::exchange(stick_, tilt) != tilt;
    if (repeating_ && !is_held(*repeating_)) {
        repeating_.reset();
    }
    repeat_wait_ -= repeating_ ? dt : 0;
    if (repeating_ && repeat_wait_ <= 0.001F) {
        const Element* focused = settle();
        const bool slides = focused != nullptr && focused->slider != nullptr && is_sideways(*repeating_);
        start(*repeating_, slides ? slider_repeat : focus_repeat);
    }
    if (tilt && is_new_tilt && start(*tilt, focus_repeat)) {
        for (unsigned pad = 0; pad < max_gamepads; ++pad) {
            for (const GamepadAxis axis : {GamepadAxis::LeftX, GamepadAxis::LeftY}) {
                input_->take(axis, pad);
            }
        }
    }
    for (const UIDirection direction : all_directions) {
        for (const Button button : buttons_for(direction)) {
            if (!is_fresh(button)) {
                continue;
            }
            const Element* focused = settle();
            const bool moves_caret =
                focused != nullptr && focused->field != nullptr && (button == Key::Left || button == Key::Right);
            if (!moves_caret && start(direction, first_key_repeat)) {
                input_->take(button);
            }
        }
    }
}

bool Interaction::go(UIDirection direction)
{
    Element* focused = settle();
    if (focused == nullptr) {
        return false;
    }
    if (focused->slider != nullptr && is_sideways(direction)) {
        const UISliderFields& slider = focused->slider->fields();
        const float step = slider.step > 0 ? slider.step : (slider.greatest - slider.least) / 20;
        float value = slider.value + (direction == UIDirection::Right ? step : -step);
        // Twenty steps must reach the end, whatever their rounding errors.
        for (const float end : {slider.least, slider.greatest}) {
            value = std::abs(value - end) < step / 100 ? end : value;
        }
        slide_to(*focused, value);
        return true;
    }
    const Element* next = focus.neighbour(*focused, direction);
    return next != nullptr ? focus.set(next->entity) : focus.neighbour(*focused, opposite_of(direction)) != nullptr;
}

} // namespace creator::ui
