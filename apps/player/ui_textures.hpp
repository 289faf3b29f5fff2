#pragma once

#include "gl.hpp"

#include <creator/ui_drawing.hpp>

#include <optional>
#include <unordered_map>

namespace creator::player {

/// The glyphs that the UI has shown, at the sizes that it showed them.
class GlyphAtlas {
public:
    /// A glyph is drawn at one of this many places between two pixels.
    static constexpr int phases = 3;
    /// Each page is opaque here.
    static constexpr Vec2 solid_uv{1.0F / 1024};

    struct Glyph {
        GLuint page = 0;
        Vec2 offset{0.0F};
        Vec2 size{0.0F};
        Vec2 uv_start{0.0F};
        Vec2 uv_end{0.0F};
    };

    /// Starts afresh if text that changes its size has filled too many pages. Gives the first page.
    GLuint begin_frame();
    /// `half_pixels` is its em.
    const Glyph& glyph(const UIQuad& quad, int half_pixels, int phase);

private:
    void add_page();

    std::vector<gl::Texture> pages_;
    /// Glyphs are put in rows.
    glm::ivec2 pen_{0};
    int row_height_ = 0;
    std::unordered_map<std::uint64_t, std::unordered_map<std::uint64_t, Glyph>> by_font_;
};

/// The UI's pictures, in the colours of their files.
class PictureTextures {
public:
    /// 0, after one warning, if it cannot be decoded.
    GLuint texture(World& world, const UIPicture& picture);

private:
    struct Uploaded {
        std::filesystem::path file;
        std::optional<gl::Texture> texture;
    };

    std::unordered_map<std::uint64_t, Uploaded> uploaded_;
};

} // namespace creator::player
