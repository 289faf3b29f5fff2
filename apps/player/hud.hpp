#pragma once

#include "hud_fonts.hpp"

#include <creator/overlay.hpp>
#include <creator/visuals.hpp>

#include <imgui.h>

#include <string_view>

namespace creator::player {

/// Draws an overlay's text, bars and panels.
class Hud {
public:
    void draw(ImDrawList& list, const Overlay& overlay, const View& view, Vec2 origin, Vec2 size);

private:
    void draw_text(ImDrawList& list, std::string_view text, const ScreenItem& item, Vec2 at, float scale) const;

    HudFonts fonts_;
};

} // namespace creator::player
