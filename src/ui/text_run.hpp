#pragma once

#include "ui/assets.hpp"

namespace creator::ui {

/// The height of a line, and how far down in it the baseline lies. They are the same in every font, so that another
/// font moves nothing up or down.
inline constexpr float line_height = 1.25F;
inline constexpr float line_baseline = 0.98F;

/// Text as glyphs, at any size: lengths are in ems.
class TextRun {
public:
    struct Glyph {
        const Font* font = nullptr;
        std::uint32_t index = 0;
        float advance = 0;
        char32_t code = 0;
        /// Where it starts in the text.
        std::uint32_t offset = 0;
    };
    struct Line {
        std::span<const Glyph> glyphs;
        float width = 0;
    };
    struct Style {
        Font* font = nullptr;
        bool is_bold = false;
        bool is_secret = false;

        bool operator==(const Style&) const = default;
    };

    /// Does nothing if it has this text in this style.
    void set(Assets& assets, std::string_view text, const Style& style);

    [[nodiscard]] std::span<const Glyph> glyphs() const { return glyphs_; }
    /// Breaks at line ends and, past `width`, between words. Gives the width of the longest line.
    float break_lines(float width, std::vector<Line>& lines) const;
    /// As one line: how far along a place in the text is, and the place nearest to a distance.
    [[nodiscard]] float distance_of(std::size_t offset) const;
    [[nodiscard]] std::size_t offset_at(float distance) const;

private:
    std::string text_;
    Style style_;
    std::vector<Glyph> glyphs_;
};

[[nodiscard]] inline bool is_blank(char32_t code)
{
    return code == ' ' || code == '\t' || code == '\n' || code == 0x3000 || code == 0x200B;
}

} // namespace creator::ui
