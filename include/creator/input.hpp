#pragma once

#include <creator/diagnostics.hpp>
#include <creator/math.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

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

inline constexpr unsigned max_gamepads = 4;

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

    [[nodiscard]] constexpr unsigned index() const { return index_; }

private:
    unsigned index_;
};

/// What the user is doing, as data. The player, a host or a test feeds it between frames, and scripts read it.
/// "This frame" covers all that was fed since the last frame ended, so a tap between two frames is not lost.
class Input {
public:
    /// The world's input. The first call adds the system that calls `end_frame`.
    [[nodiscard]] static Input& of(World& world);

    [[nodiscard]] bool is_down(Button button) const;
    /// Whether it went down, or up, this frame.
    [[nodiscard]] bool was_pressed(Button button) const;
    [[nodiscard]] bool was_released(Button button) const;
    [[nodiscard]] bool any_pressed() const { return any_pressed_; }
    [[nodiscard]] float axis(GamepadAxis axis, unsigned gamepad = 0) const;
    /// In pixels from the top left corner of the screen.
    [[nodiscard]] Vec2 mouse_position() const { return mouse_position_; }
    /// How far the mouse and its wheel moved this frame. The wheel counts notches away from the user.
    [[nodiscard]] Vec2 mouse_delta() const { return mouse_delta_; }
    [[nodiscard]] float wheel() const { return wheel_; }
    /// The size in pixels of what the game is shown in: 1280 by 720 until it is set.
    [[nodiscard]] Vec2 screen_size() const { return screen_size_; }
    /// Whether someone can see the game.
    [[nodiscard]] bool has_window() const { return has_window_; }

    void set(Button button, bool down);
    /// Clamps the value to the axis's range.
    void set_axis(GamepadAxis axis, float value, unsigned gamepad = 0);
    /// The first position is no movement.
    void move_mouse(Vec2 position);
    void turn_wheel(float notches) { wheel_ += notches; }
    /// A side under one pixel counts as one.
    void set_screen_size(Vec2 size);
    void set_has_window(bool has_window) { has_window_ = has_window; }
    /// Lets go of every button and centres every axis, as when a window loses the focus.
    void release_all();
    /// Forgets this frame's presses, releases and movements.
    void end_frame();

    static constexpr std::string_view state_name = "Input";
    /// It comes from outside, so it is no part of the hash.
    void visit_state(StateVisitor& visitor);

private:
    Vec2 mouse_position_{0.0F};
    Vec2 mouse_delta_{0.0F};
    Vec2 screen_size_{1280.0F, 720.0F};
    float wheel_ = 0;
    std::array<std::array<float, 6>, max_gamepads> axes_{};
    std::array<std::uint8_t, Button::count> buttons_{};
    bool any_pressed_ = false;
    bool has_window_ = false;
    bool has_mouse_ = false;
    bool has_system_ = false;
};

/// Feeds a world's input from text, whose lines are a frame number and an action, such as `30 down W`.
/// After an error it gives false and feeds nothing. `file` is for diagnostics. A world takes one replay.
bool replay_input(World& world, std::string_view text, const std::string& file, Diagnostics& diagnostics);

/// Writes down a world's input in the form that `replay_input` reads.
class InputRecorder {
public:
    /// Call it before each frame, once the input is fed. `frame` is the number of the frame to come.
    void record(const Input& input, std::uint64_t frame);
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    Input last_;
    std::string text_;
};

} // namespace creator
