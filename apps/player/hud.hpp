#pragma once

#include "gl.hpp"

#include <creator/overlay.hpp>
#include <creator/visuals.hpp>

#include <imgui.h>

#include <string_view>

namespace creator::player {

/// Draws an overlay's text, bars and panels. Its fonts hold only the glyphs met so far, so any script's large text
/// is sharp without an atlas of all of Korean at that size.
class Hud {
public:
    Hud();

    void draw(ImDrawList& list, const Overlay& overlay, const View& view, Vec2 origin, Vec2 size);

private:
    /// True if the text has a glyph that the fonts were not built with.
    bool learn_glyphs(std::string_view text);
    void build_fonts();
    [[nodiscard]] const ImFont& font_for(float pixel_height) const;
    void draw_text(ImDrawList& list, std::string_view text, const ScreenItem& item, Vec2 at, float scale) const;

    ImFontGlyphRangesBuilder glyphs_;
    ImFontAtlas atlas_;
    gl::Texture texture_;
};

} // namespace creator::player
