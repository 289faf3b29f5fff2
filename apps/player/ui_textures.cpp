#include "ui_textures.hpp"

#include <creator/world.hpp>

#include <stb_image.h>

#include <algorithm>
#include <array>

namespace creator::player {
namespace {

constexpr int page_side = 2048;
constexpr std::size_t most_kept_pages = 4;
/// Of the opaque corner.
constexpr int solid_side = 4;

void put_coverage(const gl::Texture& page, glm::ivec2 at, glm::ivec2 size, const std::uint8_t* coverage)
{
    glBindTexture(GL_TEXTURE_2D, page.id());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, at.x, at.y, size.x, size.y, GL_RED, GL_UNSIGNED_BYTE, coverage);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

} // namespace

GLuint GlyphAtlas::begin_frame()
{
    if (pages_.empty() || pages_.size() > most_kept_pages) {
        pages_.clear();
        by_font_.clear();
        add_page();
    }
    return pages_.front().id();
}

void GlyphAtlas::add_page()
{
    gl::bind_texture(pages_.emplace_back(), GL_LINEAR, GL_CLAMP_TO_EDGE);
    constexpr std::array<GLint, 4> white_with_coverage{GL_ONE, GL_ONE, GL_ONE, GL_RED};
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, white_with_coverage.data());
    std::vector<std::uint8_t> pixels(std::size_t{page_side} * page_side);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, page_side, page_side, 0, GL_RED, GL_UNSIGNED_BYTE, pixels.data());
    std::fill_n(pixels.begin(), solid_side * solid_side, 255);
    put_coverage(pages_.back(), {0, 0}, glm::ivec2(solid_side), pixels.data());
    pen_ = {solid_side + 1, 0};
    row_height_ = solid_side;
}

const GlyphAtlas::Glyph& GlyphAtlas::glyph(const UIQuad& quad, int half_pixels, int phase)
{
    const int look = (((half_pixels * phases) + phase) * 2) + (quad.is_bold ? 1 : 0);
    const auto [entry, is_new] =
        by_font_[quad.font->key()].try_emplace((static_cast<std::uint64_t>(look) << 32U) | quad.glyph);
    if (!is_new) {
        return entry->second;
    }
    const UIGlyphBitmap bitmap = quad.font->render(quad.glyph, static_cast<float>(half_pixels) / 2,
                                                   static_cast<float>(phase) / phases, quad.is_bold);
    if (!bitmap.coverage.empty()) {
        if (pen_.x + bitmap.size.x > page_side) {
            pen_ = {0, pen_.y + std::exchange(row_height_, 0) + 1};
        }
        if (pen_.y + bitmap.size.y > page_side) {
            add_page();
        }
        put_coverage(pages_.back(), pen_, bitmap.size, bitmap.coverage.data());
        entry->second = {pages_.back().id(), bitmap.offset, bitmap.size, Vec2(pen_) / float{page_side},
                         Vec2(pen_ + bitmap.size) / float{page_side}};
        pen_.x += bitmap.size.x + 1;
        row_height_ = std::max(row_height_, bitmap.size.y);
    }
    return entry->second;
}

GLuint PictureTextures::texture(World& world, const UIPicture& picture)
{
    auto known = uploaded_.find(picture.key);
    if (known == uploaded_.end()) {
        std::erase_if(uploaded_, [&](const auto& older) { return older.second.file == picture.file; });
        known = uploaded_.emplace(picture.key, Uploaded{picture.file, std::nullopt}).first;
        glm::ivec2 size(0);
        const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
            stbi_load(picture.file.string().c_str(), &size.x, &size.y, nullptr, 4), stbi_image_free);
        if (pixels) {
            gl::bind_texture(known->second.texture.emplace(), GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.get());
            glGenerateMipmap(GL_TEXTURE_2D);
        } else {
            world.report({Severity::Warning, {picture.file.string()}, "the image is damaged", "save it again"});
        }
    }
    const std::optional<gl::Texture>& texture = known->second.texture;
    return texture ? texture->id() : 0;
}

} // namespace creator::player
