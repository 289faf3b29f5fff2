#include "pointer_capture.hpp"

namespace creator::player {

void PointerCapture::take_tool_event(const SDL_Event& event, const std::optional<InputRegion>& game)
{
    if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE && is_held_) {
        is_taken_back_ = true;
    } else if (event.type == SDL_MOUSEBUTTONDOWN && game && game->contains(Vec2(event.button.x, event.button.y))) {
        is_taken_back_ = false;
    }
}

void PointerCapture::follow(SDL_Window* window, bool wanted, Vec2 home)
{
    home_ = home;
    is_taken_back_ = is_taken_back_ && wanted;
    const bool holds = wanted && !is_taken_back_;
    if (holds == is_held_) {
        return;
    }
    is_held_ = SDL_SetRelativeMouseMode(holds ? SDL_TRUE : SDL_FALSE) == 0 && holds;
    if (!holds && SDL_GetKeyboardFocus() == window) {
        SDL_WarpMouseInWindow(window, static_cast<int>(home.x), static_cast<int>(home.y));
    }
}

} // namespace creator::player
