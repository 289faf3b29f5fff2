#pragma once

#include "window.hpp"

#include <SDL.h>

#include <optional>

namespace creator::player {

/// Holds the system's pointer for a game. SDL itself frees it while another window has the focus.
class PointerCapture {
public:
    /// In a tool the user can take the pointer back with Escape, and return it with a click on the game's picture.
    void take_tool_event(const SDL_Event& event, const std::optional<InputRegion>& game);
    /// `home` is where the game thinks that the pointer is, in the window's units. It reappears there.
    void follow(SDL_Window* window, bool wanted, Vec2 home);
    void let_go(SDL_Window* window) { follow(window, false, home_); }
    [[nodiscard]] bool is_held() const { return is_held_; }

private:
    Vec2 home_{0.0F};
    bool is_held_ = false;
    bool is_taken_back_ = false;
};

} // namespace creator::player
