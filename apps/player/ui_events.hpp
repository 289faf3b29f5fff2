#pragma once

#include "window.hpp"

#include <SDL_events.h>

#include <array>
#include <cfloat>
#include <deque>
#include <map>
#include <optional>
#include <vector>

namespace creator::player {

/// Hands the user's events to Dear ImGui in order, and no faster than it can act on them. It sees one state of the
/// keys and buttons in a frame, and takes several frames to move the focus or open a dialog. So the pace is counted in
/// frames, and the outcome is the same however slow they are.
class UiEvents {
public:
    /// `scale` is how many of the window's units make one of ImGui's.
    explicit UiEvents(float scale) : scale_(scale) {}

    void take(SDL_Event event);
    /// Call it between the SDL back end's `NewFrame` and ImGui's. Returns the events whose turn it was, with the
    /// pointer in ImGui's units. `game` is the picture of a game that has the keyboard, whose input is not held back.
    std::vector<SDL_Event> feed(const std::optional<InputRegion>& game);
    /// While a game has captured the pointer, ImGui sees it stay at this point.
    void pin_pointer(std::optional<Vec2> point)
    {
        is_pinned_ = point.has_value();
        pointer_ = point.value_or(pointer_);
    }
    /// Whether all that the user did has had its effect.
    [[nodiscard]] bool is_idle() const { return waiting_.empty() && frames_to_settle_ == 0; }

private:
    /// The longest chain: a click opens a dialog, which appears, asks for the focus, and gets it.
    static constexpr int frames_for_an_effect = 4;

    void apply(SDL_Event event);
    void publish_state() const;

    float scale_;
    std::deque<SDL_Event> waiting_;
    /// The first frames lay the panels out, and may open a dialog.
    int frames_to_settle_ = frames_for_an_effect + 1;
    /// What each held key meant when it went down, since the layout may change before it comes up.
    std::map<SDL_Scancode, SDL_Keysym> meanings_;
    bool key_repeats_ = false;
    bool is_pinned_ = false;
    Vec2 pointer_{-FLT_MAX};
    /// Left, right and middle.
    std::array<bool, 3> buttons_{};
    Uint16 modifiers_ = 0;
};

} // namespace creator::player
