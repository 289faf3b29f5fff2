#pragma once

#include <SDL_events.h>

#include <array>
#include <cfloat>
#include <deque>

namespace creator::player {

/// Hands the user's events to Dear ImGui a few at a time. Version 1.86 only samples the keys and buttons, so in a slow
/// frame it would miss a tap, or see a click where the pointer went afterwards.
class UiEvents {
public:
    void take(const SDL_Event& event);
    /// Call it between the SDL back end's `NewFrame` and ImGui's.
    void feed();

private:
    void apply(const SDL_Event& event);

    std::deque<SDL_Event> waiting_;
    float x_ = -FLT_MAX;
    float y_ = -FLT_MAX;
    /// Left, right and middle.
    std::array<bool, 3> buttons_{};
    Uint16 modifiers_ = 0;
};

} // namespace creator::player
