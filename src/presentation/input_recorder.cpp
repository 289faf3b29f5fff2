// Text, repeats and motion have verbs that the first release lacks, so it refuses a recording that needs them.

#include "input_names.hpp"

#include <creator/input.hpp>

#include <fmt/format.h>

#include <iterator>

namespace creator {
namespace {

void write_text_line(std::string& to, std::uint64_t frame, std::string_view verb, std::string_view text)
{
    fmt::format_to(std::back_inserter(to), "{} {} \"", frame, verb);
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '\n') {
            to += '\\';
        }
        to += c == '\n' ? 'n' : c;
    }
    to += "\"\n";
}

} // namespace

void InputRecorder::record(const Input& input, std::uint64_t frame)
{
    // A recording that starts from a snapshot cannot count on the defaults.
    const bool writes_all = !std::exchange(has_begun_, true) && frame > 1;
    const auto out = std::back_inserter(text_);
    if (writes_all || input.screen_size() != last_.screen_size()) {
        fmt::format_to(out, "{} screen {} {}\n", frame, input.screen_size().x, input.screen_size().y);
        last_.set_screen_size(input.screen_size());
    }
    record_mouse(input, frame);
    for (const auto& [name, axis, gamepad] : detail::named_axes()) {
        if (writes_all || input.axis(axis, gamepad) != last_.axis(axis, gamepad)) {
            fmt::format_to(out, "{} axis {} {}\n", frame, name, input.axis(axis, gamepad));
            last_.set_axis(axis, input.axis(axis, gamepad), gamepad);
        }
    }
    record_strokes(input, frame);
    if (input.composition() != last_.composition()) {
        write_text_line(text_, frame, "compose", input.composition());
        last_.compose(input.composition());
    }
    last_.end_frame();
}

void InputRecorder::record_mouse(const Input& input, std::uint64_t frame)
{
    const auto out = std::back_inserter(text_);
    const InputFrame& fed = input.fed();
    if (fed.has_mouse != last_.fed().has_mouse || fed.mouse_position != last_.mouse_position()) {
        last_.move_mouse(fed.mouse_position);
        // A replay's first position is no movement, so it needs the one that the mouse came from.
        if (last_.mouse_delta() == Vec2(0.0F) && fed.mouse_shift != Vec2(0.0F)) {
            const Vec2 origin = fed.mouse_position - fed.mouse_shift;
            fmt::format_to(out, "{} mouse {} {}\n", frame, origin.x, origin.y);
        }
        fmt::format_to(out, "{} mouse {} {}\n", frame, fed.mouse_position.x, fed.mouse_position.y);
    }
    if (fed.mouse_motion != Vec2(0.0F)) {
        fmt::format_to(out, "{} motion {} {}\n", frame, fed.mouse_motion.x, fed.mouse_motion.y);
    }
    if (fed.wheel != 0) {
        fmt::format_to(out, "{} wheel {}\n", frame, fed.wheel);
    }
}

void InputRecorder::record_strokes(const Input& input, std::uint64_t frame)
{
    const auto write = [&](Stroke::Kind kind, Button button) {
        constexpr std::array verbs{"down", "up", "repeat"};
        if (const std::string_view name = detail::name_of(button); !name.empty()) {
            fmt::format_to(std::back_inserter(text_), "{} {} {}\n", frame, verbs[static_cast<std::size_t>(kind)], name);
        }
        if (kind != Stroke::Kind::Repeat) {
            last_.set(button, kind == Stroke::Kind::Down);
        }
    };
    for (const Stroke& stroke : input.strokes()) {
        if (stroke.kind < Stroke::Kind::Text) {
            write(stroke.kind, stroke.button);
        } else {
            write_text_line(text_, frame, "type", input.text_of(stroke));
            last_.compose({});
        }
    }
    // What was held before the recording began.
    for (const auto& [name, button] : detail::named_buttons()) {
        if (input.is_down(button) != last_.is_down(button)) {
            write(input.is_down(button) ? Stroke::Kind::Down : Stroke::Kind::Up, button);
        }
    }
}

} // namespace creator
