#pragma once

#include <creator/diagnostics.hpp>
#include <creator/math.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace creator {

class StateVisitor;
class World;

// clang-format off
/// A key's place on the keyboard, named as on a US layout. The numbers are USB HID usages, as SDL's scancodes are.
enum class Key : std::uint8_t {
    A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
    Enter, Escape, Backspace, Tab, Space, Minus, Equal, LeftBracket, RightBracket, Backslash,
    Semicolon = 51, Quote, Backquote, Comma, Period, Slash, CapsLock,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up,
    NumLock, NumpadDivide, NumpadMultiply, NumpadMinus, NumpadPlus, NumpadEnter,
    Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, Numpad0, NumpadPeriod,
    LeftControl = 224, LeftShift, LeftAlt, LeftSuper, RightControl, RightShift, RightAlt, RightSuper,
};

enum class MouseButton : std::uint8_t { Left, Right, Middle, Back, Forward };

/// Named as on an Xbox pad: A is the bottom face button.
enum class GamepadButton : std::uint8_t {
    A, B, X, Y, Back, Guide, Start, LeftStick, RightStick, LeftShoulder, RightShoulder, Up, Down, Left, Right,
};

/// Sticks go from -1 to 1, with +Y up. Triggers go from 0 to 1.
enum class GamepadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };
// clang-format on

/// Worn sticks rest this far from their centre. Devices take it off, and stretch the rest, before they feed a stick.
inline constexpr float stick_dead_zone = 0.2F;

inline constexpr unsigned max_gamepads = 4;
inline constexpr unsigned gamepad_axis_count = 6;

/// Any key or button.
class Button {
public:
    static constexpr unsigned first_mouse = 256;
    static constexpr unsigned first_gamepad = first_mouse + 32;
    static constexpr unsigned per_gamepad = 32;
    static constexpr unsigned count = first_gamepad + (per_gamepad * max_gamepads);

    constexpr Button(Key key) : index_(static_cast<unsigned>(key)) {}
    constexpr Button(MouseButton button) : index_(first_mouse + static_cast<unsigned>(button)) {}
    /// Gamepads count from 0. One past `max_gamepads` is never down.
    constexpr Button(GamepadButton button, unsigned gamepad = 0)
        : index_(gamepad < max_gamepads ? first_gamepad + (gamepad * per_gamepad) + static_cast<unsigned>(button)
                                        : count)
    {
    }

    [[nodiscard]] static constexpr Button at(unsigned index)
    {
        Button button(Key::A);
        button.index_ = index;
        return button;
    }

    [[nodiscard]] constexpr unsigned index() const { return index_; }
    friend constexpr bool operator==(Button, Button) = default;

private:
    unsigned index_;
};

/// One thing that happened to a key or a button, or a piece of typed text.
struct Stroke {
    enum class Kind : std::uint8_t { Down, Up, Repeat, Text };

    Button button = Button::at(Button::count);
    /// For `Input::text_of`.
    std::uint32_t text_start = 0;
    std::uint32_t text_size = 0;
    Kind kind = Kind::Down;
    /// The modifiers held at that moment. `control` is also the Command or Windows key.
    bool shift = false;
    bool control = false;
    bool alt = false;

    /// Whether the key went down, or repeated.
    [[nodiscard]] bool types(Key key) const { return button == key && (kind == Kind::Down || kind == Kind::Repeat); }
    friend bool operator==(const Stroke&, const Stroke&) = default;
};

/// All that was fed for one frame. Keep a copy to feed it again; its members are not part of the API.
struct InputFrame {
    Vec2 mouse_position{0.0F};
    /// How far that position moved, and how far the mouse moved without it.
    Vec2 mouse_shift{0.0F};
    Vec2 mouse_motion{0.0F};
    Vec2 screen_size{1280.0F, 720.0F};
    float wheel = 0;
    std::array<float, std::size_t{max_gamepads} * gamepad_axis_count> axes{};
    std::array<std::uint8_t, Button::count> buttons{};
    std::uint8_t has_mouse = 0;
    std::vector<Stroke> strokes;
    std::string text;
    std::string composition;

    friend bool operator==(const InputFrame&, const InputFrame&) = default;
};

/// A gamepad's two motors, each from 0 to 1.
struct Rumble {
    /// The heavy, slow one.
    float low = 0;
    float high = 0;
    /// Unscaled.
    float seconds = 0;
};

/// Where text is being typed, in pixels. An input method shows its choices there.
struct TextCaret {
    Vec2 position{0.0F};
    Vec2 size{0.0F};
};

/// What the user is doing, as data, and what the game asks of their devices. The player, a host or a test feeds it
/// between frames, and scripts read it. "This frame" covers all that was fed since the last frame ended, so a tap
/// between two frames is not lost.
class Input {
public:
    /// The world's input. The first call adds the systems that begin and end its frames.
    [[nodiscard]] static Input& of(World& world);

    // Reading

    [[nodiscard]] bool is_down(Button button) const;
    /// Whether it went down, or up, this frame.
    [[nodiscard]] bool was_pressed(Button button) const;
    [[nodiscard]] bool was_released(Button button) const;
    [[nodiscard]] bool any_pressed() const;
    [[nodiscard]] float axis(GamepadAxis axis, unsigned gamepad = 0) const;
    /// In pixels from the top left corner of the screen.
    [[nodiscard]] Vec2 mouse_position() const { return fed_.mouse_position; }
    /// How far the mouse and its wheel moved this frame. The wheel counts notches away from the user.
    [[nodiscard]] Vec2 mouse_delta() const { return fed_.mouse_shift + fed_.mouse_motion; }
    [[nodiscard]] float wheel() const { return fed_.wheel; }
    /// The size in pixels of what the game is shown in: 1280 by 720 until it is set.
    [[nodiscard]] Vec2 screen_size() const { return fed_.screen_size; }
    /// Whether someone can see the game.
    [[nodiscard]] bool has_window() const { return has_window_; }

    // Text. A window sends text and repeats only while `request_text` is called. Views last until more is fed.

    /// This frame's text: valid UTF-8, with no control character but the line feed.
    [[nodiscard]] std::string_view typed_text() const { return fed_.text; }
    /// Whether the key went down or repeated this frame.
    [[nodiscard]] bool was_typed(Key key) const;
    /// This frame's presses, releases, repeats and text, in order.
    [[nodiscard]] std::span<const Stroke> strokes() const { return fed_.strokes; }
    [[nodiscard]] std::string_view text_of(const Stroke& stroke) const;
    /// What an input method is still putting together, such as a Hangul syllable. It is typed once it is whole.
    [[nodiscard]] std::string_view composition() const { return fed_.composition; }

    // Taking. A user interface takes what it uses, before `Update`. Actions do not see what is taken.

    /// Until the end of the frame of its release.
    void take(Button button);
    /// Until it is centred.
    void take(GamepadAxis axis, unsigned gamepad = 0);
    /// For this frame.
    void take_wheel() { is_wheel_taken_ = true; }
    /// Takes every key that is down, or was in this frame.
    void take_keyboard();
    [[nodiscard]] bool is_taken(Button button) const;
    [[nodiscard]] bool is_taken(GamepadAxis axis, unsigned gamepad = 0) const;
    [[nodiscard]] bool is_wheel_taken() const { return is_wheel_taken_; }
    /// As the last frame ended, with what was taken counting as let go.
    [[nodiscard]] bool was_down(Button button) const;
    [[nodiscard]] float last_axis(GamepadAxis axis, unsigned gamepad = 0) const;

    // Asking. A host reads these after each frame, and has its devices follow.

    /// Asks for text, key repeats and the input method. Call it in every frame of text entry.
    void request_text(Vec2 caret_position, Vec2 caret_size) { text_request_ = {caret_position, caret_size}; }
    /// Nothing unless the last frame asked.
    [[nodiscard]] const std::optional<TextCaret>& text_request() const { return text_request_; }
    /// For the clipboard, whose feeder takes it.
    void copy_text(std::string_view text) { copied_ = text; }
    [[nodiscard]] std::string take_copied_text() { return std::exchange(copied_, {}); }
    /// A captured pointer is hidden and stays where it is, while `mouse_delta` goes on without an edge.
    void capture_pointer(bool captured) { is_pointer_captured_ = captured; }
    [[nodiscard]] bool is_pointer_captured() const { return is_pointer_captured_; }
    /// Replaces the gamepad's rumble. Strengths are clamped.
    void set_rumble(Rumble rumble, unsigned gamepad = 0);
    /// With the time that is left.
    [[nodiscard]] Rumble rumble(unsigned gamepad = 0) const;

    // Feeding

    void set(Button button, bool down);
    /// Clamps the value to the axis's range.
    void set_axis(GamepadAxis axis, float value, unsigned gamepad = 0);
    /// The first position is no movement.
    void move_mouse(Vec2 position);
    /// Movement that leaves the position alone, as under capture.
    void move_mouse_by(Vec2 pixels) { fed_.mouse_motion += pixels; }
    void turn_wheel(float notches) { fed_.wheel += notches; }
    /// Leaves out what `typed_text` cannot hold, and ends the composition.
    void type(std::string_view text);
    void repeat(Key key) { add_stroke({.button = key, .kind = Stroke::Kind::Repeat}); }
    void compose(std::string_view text);
    /// A side under one pixel counts as one.
    void set_screen_size(Vec2 size);
    void set_has_window(bool has_window) { has_window_ = has_window; }
    /// Lets go of every button and centres every axis, as when a window loses the focus.
    void release_all();
    /// Forgets this frame's presses, releases, movements and text.
    void end_frame();

    // Going back in time

    /// Copy it before a step, and `feed` the copy to play that step again. That replaces all that was fed.
    [[nodiscard]] const InputFrame& fed() const { return fed_; }
    void feed(const InputFrame& frame) { fed_ = frame; }
    /// Whether a snapshot brings back the user's side too: what they held, and their bindings. So it does until the
    /// world has played a frame. From then on a restore loads a saved game under the user's hands.
    [[nodiscard]] bool restores_whole() const { return restores_whole_; }
    /// Makes that true until the next frame ends, for a rewind.
    void restore_whole_next() { restores_whole_ = true; }
    /// The number of the frame being played, as recordings count it: loading a saved game does not set it back.
    [[nodiscard]] std::uint64_t frame_number(const World& world) const;

    static constexpr std::string_view state_name = "Input";
    /// It comes from outside, so it is no part of the hash.
    void visit_state(StateVisitor& visitor);

private:
    using Axes = decltype(InputFrame::axes);
    /// What lasts from frame to frame beside what is fed.
    struct Marks {
        Axes last_axes{};
        std::array<std::uint8_t, Axes().size()> taken_axes{};
        std::array<std::uint8_t, Button::count> buttons{};
    };

    void add_stroke(Stroke stroke);
    void begin_frame(float seconds);
    void release_what_a_save_held();

    InputFrame fed_;
    Marks marks_;
    /// Those of a saved game that was just loaded.
    std::optional<Marks> loaded_marks_;
    std::array<Rumble, max_gamepads> rumbles_{};
    std::optional<TextCaret> text_request_;
    std::string copied_;
    std::uint64_t last_frame_ = 0;
    bool is_wheel_taken_ = false;
    bool is_pointer_captured_ = false;
    bool restores_whole_ = true;
    bool has_window_ = false;
    bool has_system_ = false;
};

/// Feeds a world's input from text, whose lines are a frame number and an action, such as `30 down W`.
/// After an error it gives false and feeds nothing. `file` is for diagnostics. A world takes one replay.
bool replay_input(World& world, std::string_view text, const std::string& file, Diagnostics& diagnostics);

/// Writes down a world's input in the form that `replay_input` reads.
class InputRecorder {
public:
    /// Call it before each frame, once the input is fed. `frame` is the number of the frame to come, and counts on
    /// when a saved game is loaded.
    void record(const Input& input, std::uint64_t frame);
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void record_mouse(const Input& input, std::uint64_t frame);
    void record_strokes(const Input& input, std::uint64_t frame);

    Input last_;
    std::string text_;
    bool has_begun_ = false;
};

} // namespace creator
