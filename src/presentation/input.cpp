#include <creator/input.hpp>
#include <creator/text.hpp>
#include <creator/world.hpp>

#include <algorithm>
#include <cmath>

namespace creator {
namespace {

// The bits of what is fed.
constexpr std::uint8_t button_down = 1;
constexpr std::uint8_t button_pressed = 2;
constexpr std::uint8_t button_released = 4;
// The bits of a mark, which tell of the last frame's end, but for the first.
constexpr std::uint8_t mark_taken = 1;
constexpr std::uint8_t mark_down = 2;
constexpr std::uint8_t mark_down_untaken = 4;

constexpr int input_begin_order = -1'000'000;
/// After a replay and a recording, and before all that read input.
constexpr int input_fed_order = 5;
/// After the hosts' systems, which may still want this frame's presses.
constexpr int input_end_order = 1'000'000;

/// Past the end for a stranger.
std::size_t axis_index(GamepadAxis axis, unsigned gamepad)
{
    const auto index = static_cast<std::size_t>(axis);
    return index < gamepad_axis_count ? (std::size_t{gamepad} * gamepad_axis_count) + index : SIZE_MAX;
}

template <class T, std::size_t size>
T item_or_zero(const std::array<T, size>& items, std::size_t index)
{
    return index < size ? items[index] : T{};
}

float clamp_or_zero(float value, float lowest, float highest)
{
    return std::isnan(value) ? 0.0F : std::clamp(value, lowest, highest);
}

void append_printable(std::string& to, std::string_view text)
{
    while (!text.empty()) {
        const auto [value, size] = first_code_point(text);
        const bool is_control = value < ' ' || (value >= 0x7F && value < 0xA0);
        if (size != 0 && (!is_control || value == '\n')) {
            to += text.substr(0, size);
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
}

void visit_fed(StateVisitor& visitor, InputFrame& fed)
{
    visitor.value("mouse", fed.mouse_position);
    visitor.value("mouse shift", fed.mouse_shift);
    visitor.value("mouse motion", fed.mouse_motion);
    visitor.value("has mouse", fed.has_mouse);
    visitor.value("wheel", fed.wheel);
    visitor.value("screen", fed.screen_size);
    visitor.value("axes", fed.axes);
    visitor.value("buttons", fed.buttons);
    visitor.list("stroke", fed.strokes, [&](Stroke& stroke) {
        visitor.value("button", stroke.button);
        visitor.value("text start", stroke.text_start);
        visitor.value("text size", stroke.text_size);
        visitor.value("kind", stroke.kind);
        visitor.value("shift", stroke.shift);
        visitor.value("control", stroke.control);
        visitor.value("alt", stroke.alt);
    });
    visitor.text("text", fed.text);
    visitor.text("composition", fed.composition);
    const auto is_printable = [](std::string_view text) {
        std::string kept;
        append_printable(kept, text);
        return kept == text;
    };
    const auto is_in_range = [](float axis) { return std::abs(axis) <= 1; };
    visitor.require(is_printable(fed.text) && is_printable(fed.composition), "text");
    visitor.require(std::ranges::all_of(fed.axes, is_in_range), "axes");
    visitor.require(fed.screen_size.x >= 1 && fed.screen_size.y >= 1, "screen");
}

} // namespace

Input& Input::of(World& world)
{
    auto& input = world.resource<Input>();
    if (!input.has_system_) {
        input.has_system_ = true;
        input.fed_.strokes.reserve(64);
        input.fed_.text.reserve(256);
        world.add_system("Input requests", Slot::BeforeFrame, input_begin_order,
                         [&input](World& own, float) { input.begin_frame(own.time().unscaled_delta); });
        world.add_system("Input after a load", Slot::BeforeFrame, input_fed_order,
                         [&input](World&, float) { input.release_what_a_save_held(); });
        world.add_system("Input", Slot::AfterFrame, input_end_order, [&input](World& own, float) {
            input.last_frame_ = input.frame_number(own);
            input.restores_whole_ = false;
            input.end_frame();
        });
    }
    return input;
}

std::uint64_t Input::frame_number(const World& world) const
{
    return last_frame_ == 0 ? world.time().frame : last_frame_ + 1;
}

void Input::visit_state(StateVisitor& visitor)
{
    if (!visitor.wants_unhashed()) {
        return;
    }
    const bool loads_game = visitor.restores() && !restores_whole_;
    Input of_save;
    Input& user = loads_game ? of_save : *this;
    visit_fed(visitor, user.fed_);
    visitor.value("marks", user.marks_);
    visitor.value("last frame", user.last_frame_);
    visitor.value("captured", is_pointer_captured_);
    visitor.value("rumbles", rumbles_);
    if (visitor.restores()) {
        loaded_marks_ = loads_game ? std::optional(of_save.marks_) : std::nullopt;
        for (unsigned gamepad = 0; gamepad < max_gamepads; ++gamepad) {
            set_rumble(rumbles_[gamepad], gamepad);
        }
    }
}

// Scripts that were saved in mid-press get their release. What is held now gives no new press: it may be the very key
// that loaded the game.
void Input::release_what_a_save_held()
{
    if (!loaded_marks_) {
        return;
    }
    for (std::size_t i = 0; i < Button::count; ++i) {
        const std::uint8_t saved = loaded_marks_->buttons[i];
        if ((saved & mark_down) != 0 && (fed_.buttons[i] & button_down) == 0) {
            fed_.buttons[i] |= button_released;
            marks_.buttons[i] |= saved;
        }
    }
    for (std::size_t i = 0; i < fed_.axes.size(); ++i) {
        if (std::abs(loaded_marks_->last_axes[i]) > std::abs(marks_.last_axes[i])) {
            marks_.last_axes[i] = loaded_marks_->last_axes[i];
        }
    }
    loaded_marks_.reset();
}

bool Input::is_down(Button button) const
{
    return (item_or_zero(fed_.buttons, button.index()) & button_down) != 0;
}

bool Input::was_pressed(Button button) const
{
    return (item_or_zero(fed_.buttons, button.index()) & button_pressed) != 0;
}

bool Input::was_released(Button button) const
{
    return (item_or_zero(fed_.buttons, button.index()) & button_released) != 0;
}

bool Input::any_pressed() const
{
    return std::ranges::count(fed_.strokes, Stroke::Kind::Down, &Stroke::kind) != 0;
}

float Input::axis(GamepadAxis axis, unsigned gamepad) const
{
    return item_or_zero(fed_.axes, axis_index(axis, gamepad));
}

bool Input::was_typed(Key key) const
{
    return std::ranges::any_of(fed_.strokes, [key](const Stroke& stroke) { return stroke.types(key); });
}

std::string_view Input::text_of(const Stroke& stroke) const
{
    return typed_text().substr(std::min<std::size_t>(stroke.text_start, fed_.text.size()), stroke.text_size);
}

void Input::take(Button button)
{
    if (button.index() < Button::count) {
        marks_.buttons[button.index()] |= mark_taken;
    }
}

void Input::take(GamepadAxis axis, unsigned gamepad)
{
    if (const std::size_t index = axis_index(axis, gamepad); index < fed_.axes.size()) {
        marks_.taken_axes[index] = 1;
    }
}

void Input::take_keyboard()
{
    for (unsigned key = 0; key < Button::first_mouse; ++key) {
        if ((fed_.buttons[key] & (button_down | button_pressed)) != 0) {
            take(Button::at(key));
        }
    }
}

bool Input::is_taken(Button button) const
{
    return (item_or_zero(marks_.buttons, button.index()) & mark_taken) != 0;
}

bool Input::is_taken(GamepadAxis axis, unsigned gamepad) const
{
    return item_or_zero(marks_.taken_axes, axis_index(axis, gamepad)) != 0;
}

bool Input::was_down(Button button) const
{
    return (item_or_zero(marks_.buttons, button.index()) & mark_down_untaken) != 0;
}

float Input::last_axis(GamepadAxis axis, unsigned gamepad) const
{
    return item_or_zero(marks_.last_axes, axis_index(axis, gamepad));
}

void Input::set_rumble(Rumble rumble, unsigned gamepad)
{
    if (gamepad < max_gamepads) {
        rumbles_[gamepad] = rumble.seconds > 0 ? Rumble{clamp_or_zero(rumble.low, 0, 1),
                                                        clamp_or_zero(rumble.high, 0, 1), rumble.seconds}
                                               : Rumble();
    }
}

Rumble Input::rumble(unsigned gamepad) const
{
    return item_or_zero(rumbles_, gamepad);
}

void Input::add_stroke(Stroke stroke)
{
    stroke.shift = is_down(Key::LeftShift) || is_down(Key::RightShift);
    stroke.control =
        is_down(Key::LeftControl) || is_down(Key::RightControl) || is_down(Key::LeftSuper) || is_down(Key::RightSuper);
    stroke.alt = is_down(Key::LeftAlt) || is_down(Key::RightAlt);
    fed_.strokes.push_back(stroke);
}

void Input::set(Button button, bool down)
{
    if (button.index() >= Button::count || is_down(button) == down) {
        return;
    }
    std::uint8_t& state = fed_.buttons[button.index()];
    state = (state ^ button_down) | (down ? button_pressed : button_released);
    add_stroke({.button = button, .kind = down ? Stroke::Kind::Down : Stroke::Kind::Up});
}

void Input::set_axis(GamepadAxis axis, float value, unsigned gamepad)
{
    if (const std::size_t index = axis_index(axis, gamepad); index < fed_.axes.size()) {
        fed_.axes[index] = clamp_or_zero(value, axis >= GamepadAxis::LeftTrigger ? 0.0F : -1.0F, 1);
    }
}

void Input::move_mouse(Vec2 position)
{
    if (fed_.has_mouse != 0) {
        fed_.mouse_shift += position - fed_.mouse_position;
    }
    fed_.mouse_position = position;
    fed_.has_mouse = 1;
}

void Input::type(std::string_view text)
{
    const std::size_t start = fed_.text.size();
    append_printable(fed_.text, text);
    if (fed_.text.size() != start) {
        fed_.composition.clear();
        add_stroke({.text_start = static_cast<std::uint32_t>(start),
                    .text_size = static_cast<std::uint32_t>(fed_.text.size() - start),
                    .kind = Stroke::Kind::Text});
    }
}

void Input::compose(std::string_view text)
{
    fed_.composition.clear();
    append_printable(fed_.composition, text);
}

void Input::set_screen_size(Vec2 size)
{
    fed_.screen_size = {std::max(1.0F, size.x), std::max(1.0F, size.y)};
}

void Input::release_all()
{
    for (unsigned index = 0; index < Button::count; ++index) {
        set(Button::at(index), false);
    }
    fed_.axes = {};
    fed_.composition.clear();
}

void Input::begin_frame(float seconds)
{
    text_request_.reset();
    for (Rumble& rumble : rumbles_) {
        rumble.seconds -= seconds;
        rumble = rumble.seconds > 0 ? rumble : Rumble();
    }
}

void Input::end_frame()
{
    for (std::size_t i = 0; i < Button::count; ++i) {
        fed_.buttons[i] &= button_down;
        const std::uint8_t held = mark_down | ((marks_.buttons[i] & mark_taken) != 0 ? mark_taken : mark_down_untaken);
        marks_.buttons[i] = fed_.buttons[i] != 0 ? held : 0;
    }
    for (std::size_t i = 0; i < fed_.axes.size(); ++i) {
        marks_.taken_axes[i] = fed_.axes[i] != 0 ? marks_.taken_axes[i] : 0;
        marks_.last_axes[i] = marks_.taken_axes[i] != 0 ? 0.0F : fed_.axes[i];
    }
    fed_.mouse_shift = fed_.mouse_motion = Vec2(0.0F);
    fed_.wheel = 0;
    fed_.strokes.clear();
    fed_.text.clear();
    is_wheel_taken_ = false;
}

} // namespace creator
