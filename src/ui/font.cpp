#include "ui/font.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_OUTLINE_H

#include <algorithm>
#include <cmath>
#include <fstream>

namespace creator::ui {
namespace {

constexpr std::uintmax_t largest_font_file = std::uintmax_t{1} << 28;

FT_Pos to_fixed(float pixels)
{
    return std::lround(pixels * 64);
}

} // namespace

void Font::CloseLibrary::operator()(FT_LibraryRec_* library) const
{
    FT_Done_FreeType(library);
}

std::unique_ptr<Font> Font::open(const std::filesystem::path& file, std::uint64_t key)
{
    std::error_code problem;
    const std::uintmax_t size = file_size(file, problem);
    FT_Library library = nullptr;
    if (problem || size > largest_font_file || FT_Init_FreeType(&library) != 0) {
        return nullptr;
    }
    auto font = std::make_unique<Font>();
    font->library_.reset(library);
    font->key_ = key;
    font->bytes_.resize(size);
    const bool is_open =
        std::ifstream(file, std::ios::binary).read(font->bytes_.data(), static_cast<std::streamsize>(size)) &&
        FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font->bytes_.data()), static_cast<FT_Long>(size),
                           0, &font->face_) == 0;
    return is_open && FT_IS_SCALABLE(font->face_) && font->face_->units_per_EM != 0 ? std::move(font) : nullptr;
}

Font::Glyph Font::find(char32_t code)
{
    const auto [entry, is_new] = glyphs_.try_emplace(code);
    if (is_new) {
        const FT_UInt index = FT_Get_Char_Index(face_, code);
        FT_Fixed advance = 0;
        FT_Get_Advance(face_, index, FT_LOAD_NO_SCALE, &advance);
        entry->second = {index, static_cast<float>(advance) / static_cast<float>(face_->units_per_EM)};
    }
    return entry->second;
}

float Font::kerning(std::uint32_t left, std::uint32_t right) const
{
    FT_Vector way{};
    FT_Get_Kerning(face_, left, right, FT_KERNING_UNSCALED, &way);
    return static_cast<float>(way.x) / static_cast<float>(face_->units_per_EM);
}

UIGlyphBitmap Font::render(std::uint32_t glyph, float em, float shift, bool is_bold) const
{
    FT_GlyphSlot slot = face_->glyph;
    if (!(em > 0 && em <= 1024) || FT_Set_Char_Size(face_, 0, to_fixed(em), 72, 72) != 0 ||
        FT_Load_Glyph(face_, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING) != 0 ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE) {
        return {};
    }
    if (is_bold) {
        FT_Outline_EmboldenXY(&slot->outline, to_fixed(em * bold_growth), to_fixed(em * bold_growth * 0.7F));
    }
    FT_Outline_Translate(&slot->outline, to_fixed(shift), 0);
    FT_BBox box{};
    FT_Outline_Get_CBox(&slot->outline, &box);
    if (std::max(box.xMax - box.xMin, box.yMax - box.yMin) > to_fixed((4 * em) + 2) ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
        return {};
    }
    const FT_Bitmap& drawn = slot->bitmap;
    UIGlyphBitmap bitmap{{slot->bitmap_left, -slot->bitmap_top}, glm::ivec2(drawn.width, drawn.rows), {}};
    bitmap.coverage.reserve(std::size_t{drawn.width} * drawn.rows);
    for (std::ptrdiff_t row = 0; row < bitmap.size.y; ++row) {
        const unsigned char* first = drawn.buffer + (row * drawn.pitch);
        bitmap.coverage.insert(bitmap.coverage.end(), first, first + drawn.width);
    }
    return bitmap;
}

} // namespace creator::ui
