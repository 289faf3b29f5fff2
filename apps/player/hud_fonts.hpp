#pragma once

#include "gl.hpp"

#include <creator/overlay.hpp>

#include <imgui.h>

namespace creator::player {

/// A bold font in a few sizes that hold only the glyphs met so far, so any script's large text is sharp without an
/// atlas of all of Korean at that size. ImGui does that itself from version 1.92.
class HudFonts {
public:
    /// Call it in each frame before `font_for`.
    void prepare(const Overlay& overlay);
    [[nodiscard]] ImFont& font_for(float height) const;
    /// Text is drawn between these two.
    void bind(ImDrawList& list) const;
    void unbind(ImDrawList& list) const;

private:
#if IMGUI_VERSION_NUM >= 19200
    ImFont* font_ = nullptr;
#else
    /// True if the text has a glyph that the fonts were not built with.
    bool learn_glyphs(std::string_view text);
    void build();

    ImFontGlyphRangesBuilder glyphs_;
    ImFontAtlas atlas_;
    gl::Texture texture_;
#endif
};

} // namespace creator::player
