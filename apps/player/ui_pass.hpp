#pragma once

#include "ui_textures.hpp"

#include <imgui.h>

namespace creator::player {

/// Draws the UI's lists.
class UiPass {
public:
    /// Takes a world's lists, for a game that is shown at `origin`. Once a frame.
    void begin(World& world, Vec2 origin, Vec2 size);
    /// The canvases under the overlay, and then those over it.
    void draw(ImDrawList& list, bool over_overlay);

private:
    void draw_box(ImDrawList& list, const UIQuad& quad) const;
    void draw_picture(ImDrawList& list, const UIQuad& quad);
    void draw_glyph(ImDrawList& list, const UIQuad& quad);
    /// From the game's screen to the window, on a whole pixel of the display.
    [[nodiscard]] Vec2 snapped(Vec2 point) const
    {
        return glm::round((corner_ + (point * zoom_)) * density_) / density_;
    }

    GlyphAtlas glyphs_;
    PictureTextures pictures_;
    World* world_ = nullptr;
    std::span<const UIDrawList> lists_;
    GLuint first_page_ = 0;
    Vec2 screen_{0.0F};
    Vec2 corner_{0.0F};
    float zoom_ = 1;
    float density_ = 1;
};

} // namespace creator::player
