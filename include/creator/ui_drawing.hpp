#pragma once

// What a renderer needs to show the UI.

#include <creator/ui_components.hpp>

#include <filesystem>
#include <span>

namespace creator {

class World;

/// An image file, for the renderer to decode.
struct UIPicture {
    std::filesystem::path file;
    glm::ivec2 size{0};
    /// The same in every world, until the file changes.
    std::uint64_t key = 0;
};

struct UIGlyphBitmap {
    /// From the pen to the top left corner.
    glm::ivec2 offset{0};
    glm::ivec2 size{0};
    /// Top row first.
    std::vector<std::uint8_t> coverage;
};

/// Gives a renderer the bitmaps of the glyphs that quads name.
class UIFont {
public:
    virtual ~UIFont() = default;

    /// The same in every world, until the file changes.
    [[nodiscard]] virtual std::uint64_t key() const = 0;
    /// `em` is in pixels. `shift` moves it right by a part of a pixel. A broken glyph is empty.
    [[nodiscard]] virtual UIGlyphBitmap render(std::uint32_t glyph, float em, float shift, bool is_bold) const = 0;
};

/// A box, a part of a picture or a glyph, in pixels from the top left corner of the screen.
struct UIQuad {
    /// For a glyph, x and y are the pen on the baseline, the width is its advance and the height its em.
    UIRect rect;
    Vec4 color{1.0F};

    /// For a box. With an outline, only a line that wide is drawn, inside its edge.
    float radius = 0;
    float outline = 0;

    const UIPicture* picture = nullptr;
    /// The fractions of the picture at the top left and bottom right corners.
    Vec2 uv_start{0.0F};
    Vec2 uv_end{1.0F};

    /// Radians, clockwise about `pivot`.
    float rotation = 0;
    Vec2 pivot{0.0F};

    const UIFont* font = nullptr;
    std::uint32_t glyph = 0;
    bool is_bold = false;
};

/// What a renderer draws for one canvas.
struct UIDrawList {
    /// The canvas.
    EntityRef entity;
    /// The `Overlay` is drawn after those below 0, and before the others.
    std::int32_t order = 0;
    /// While this and the entity stay the same, so do the quads.
    std::uint64_t revision = 0;
    /// Back to front.
    std::span<const UIQuad> quads;
};

/// The canvases that are shown, back to front, on a screen of `Input::screen_size`. Valid until the world changes.
[[nodiscard]] std::span<const UIDrawList> ui_draw_lists(World& world);

/// The fonts that text falls back on, in order: those that a release has brought, else the system's.
[[nodiscard]] std::vector<std::filesystem::path> fallback_fonts(bool bold = false);

} // namespace creator
