#pragma once

#include "window.hpp"

#include <SDL.h>

#include <array>
#include <vector>

namespace creator::player {

/// Whether the game asked for text, or is about to see a press that may make it ask.
[[nodiscard]] bool wants_text(const Input& input, const InputRegion& region);

/// Turns SDL's keyboard, mouse and gamepad events into a game's input, and runs the gamepads' motors.
class Devices {
public:
    Devices() = default;
    ~Devices();
    Devices(const Devices&) = delete;
    Devices& operator=(const Devices&) = delete;

    /// Forgets the last frame's events.
    void begin_frame() { events_.clear(); }
    void take(const SDL_Event& event);
    /// `has_pointer` says that the pointer is captured, so that the mouse moves without it.
    void feed(Input& input, const InputRegion& region, bool has_pointer = false);

private:
    void connect(int device);
    void disconnect(SDL_JoystickID id);
    /// `max_gamepads` for a stranger.
    [[nodiscard]] unsigned gamepad_of(SDL_JoystickID id) const;
    void feed_gamepads(Input& input, bool listening) const;
    void run_motors(const Input& input, bool listening);

    std::vector<SDL_Event> events_;
    /// A gamepad keeps its number while it is plugged in.
    std::array<SDL_GameController*, max_gamepads> gamepads_{};
    std::array<bool, max_gamepads> is_rumbling_{};
};

} // namespace creator::player
