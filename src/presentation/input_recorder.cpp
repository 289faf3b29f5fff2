#include "input_names.hpp"

#include <creator/input.hpp>

#include <fmt/format.h>

#include <iterator>

namespace creator {

void InputRecorder::record(const Input& input, std::uint64_t frame)
{
    const auto out = std::back_inserter(text_);
    if (input.screen_size() != last_.screen_size()) {
        fmt::format_to(out, "{} screen {} {}\n", frame, input.screen_size().x, input.screen_size().y);
        last_.set_screen_size(input.screen_size());
    }
    if (input.mouse_position() != last_.mouse_position()) {
        const Vec2 position = input.mouse_position();
        last_.move_mouse(position);
        // A replay's first position is no movement, so it needs the one that the mouse came from.
        if (last_.mouse_delta() == Vec2(0.0F) && input.mouse_delta() != Vec2(0.0F)) {
            const Vec2 origin = position - input.mouse_delta();
            fmt::format_to(out, "{} mouse {} {}\n", frame, origin.x, origin.y);
        }
        fmt::format_to(out, "{} mouse {} {}\n", frame, position.x, position.y);
    }
    if (input.wheel() != 0) {
        fmt::format_to(out, "{} wheel {}\n", frame, input.wheel());
    }
    for (const auto& [name, axis, gamepad] : detail::named_axes()) {
        if (input.axis(axis, gamepad) != last_.axis(axis, gamepad)) {
            fmt::format_to(out, "{} axis {} {}\n", frame, name, input.axis(axis, gamepad));
            last_.set_axis(axis, input.axis(axis, gamepad), gamepad);
        }
    }
    for (const auto& [name, button] : detail::named_buttons()) {
        // A button that went both ways changes twice, or three times if it ends elsewhere than it began.
        const bool moved = input.is_down(button) != last_.is_down(button);
        const bool bounced = input.was_pressed(button) && input.was_released(button);
        bool down = last_.is_down(button);
        for (int changes = (moved ? 1 : 0) + (bounced ? 2 : 0); changes > 0; --changes) {
            down = !down;
            fmt::format_to(out, "{} {} {}\n", frame, down ? "down" : "up", name);
        }
        last_.set(button, down);
    }
    last_.end_frame();
}

} // namespace creator
