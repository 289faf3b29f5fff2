#include "ui/text_run.hpp"

#include <creator/text.hpp>

#include <algorithm>

namespace creator::ui {
namespace {

/// Chinese and Japanese have no spaces to break at. Korean has.
bool is_ideographic(char32_t code)
{
    return (code >= 0x3001 && code <= 0x30FF) || (code >= 0x3400 && code <= 0x9FFF) ||
           (code >= 0xFF01 && code <= 0xFF60);
}

bool may_break_between(char32_t before, char32_t after)
{
    constexpr std::u32string_view closing = U"、。，．！？：；）」』】ー.,!?)";
    constexpr std::u32string_view opening = U"（「『【(";
    return is_blank(before) || (before == '-' && after >= 'A') ||
           ((is_ideographic(before) || is_ideographic(after)) && closing.find(after) == std::u32string_view::npos &&
            opening.find(before) == std::u32string_view::npos);
}

bool is_unseen(char32_t code)
{
    return code < ' ' || code == 0x7F || (code >= 0x200B && code <= 0x200F) || (code >= 0xFE00 && code <= 0xFE0F) ||
           code == 0xFEFF;
}

} // namespace

void TextRun::set(Assets& assets, std::string_view text, const Style& style)
{
    if (text == text_ && style == style_) {
        return;
    }
    text_ = text;
    style_ = style;
    glyphs_.clear();
    for (std::size_t offset = 0; offset < text.size();) {
        const CodePoint point = first_code_point(text.substr(offset));
        const char32_t code = style.is_secret ? U'•' : point.size == 0 ? U'\uFFFD' : point.value;
        Glyph glyph{.code = code, .offset = static_cast<std::uint32_t>(offset)};
        offset += std::max<std::size_t>(point.size, 1);
        if (code == '\t') {
            glyph.advance = 4 * assets.letter(style.font, ' ').glyph.advance;
        } else if (is_unseen(code)) {
            glyph.code = code == '\n' ? code : U'\u200B';
        } else {
            const Assets::Letter letter = assets.letter(style.font, code);
            glyph.font = letter.font;
            glyph.index = letter.glyph.index;
            glyph.advance = letter.glyph.advance + (style.is_bold && letter.glyph.advance > 0 ? bold_growth : 0);
            if (glyph.font != nullptr && !glyphs_.empty() && glyphs_.back().font == glyph.font) {
                glyphs_.back().advance += glyph.font->kerning(glyphs_.back().index, glyph.index);
            }
        }
        glyphs_.push_back(glyph);
    }
}

float TextRun::break_lines(float width, std::vector<Line>& lines) const
{
    lines.clear();
    float widest = 0;
    for (std::size_t start = 0; start <= glyphs_.size();) {
        // Where the line would end, and its width without the blanks before that.
        std::size_t end = start;
        float inked = 0;
        std::size_t last_break = start;
        float inked_at_break = 0;
        bool is_full = false;
        for (float pen = 0; end < glyphs_.size() && glyphs_[end].code != '\n'; ++end) {
            const Glyph& glyph = glyphs_[end];
            pen += glyph.advance;
            if (is_blank(glyph.code)) {
                continue;
            }
            if (inked > 0 && may_break_between(glyphs_[end - 1].code, glyph.code)) {
                last_break = end;
                inked_at_break = inked;
            }
            if (pen > width && inked > 0 && glyph.advance > 0) {
                is_full = true;
                break;
            }
            inked = pen;
        }
        if (is_full && last_break != start) {
            end = last_break;
            inked = inked_at_break;
        }
        lines.push_back({glyphs().subspan(start, end - start), inked});
        widest = std::max(widest, inked);
        start = is_full ? end : end + 1;
    }
    return widest;
}

float TextRun::distance_of(std::size_t offset) const
{
    float pen = 0;
    for (const Glyph& glyph : glyphs_) {
        pen += glyph.offset < offset ? glyph.advance : 0;
    }
    return pen;
}

std::size_t TextRun::offset_at(float distance) const
{
    for (const Glyph& glyph : glyphs_) {
        if (distance < glyph.advance / 2) {
            return glyph.offset;
        }
        distance -= glyph.advance;
    }
    return text_.size();
}

} // namespace creator::ui
