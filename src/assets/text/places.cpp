#include "assets/text/places.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace creator::assets {

std::size_t find_invalid_utf8(std::string_view text)
{
    const char* const bytes = text.data();
    for (std::size_t offset = 0, end = text.size(); offset < end;) {
        const bool ascii = static_cast<unsigned char>(bytes[offset]) < 0x80;
        const std::size_t size = ascii ? 1 : first_code_point(text.substr(offset)).size;
        if (size == 0) {
            return offset;
        }
        offset += size;
    }
    return std::string_view::npos;
}

SourceLocation locate_offset(const std::string& file, std::string_view text, std::size_t offset)
{
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return {file, static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
            static_cast<std::uint32_t>(line.size() - std::ranges::count_if(line, is_continuation_byte) + 1)};
}

std::string_view find_lookalike(std::string_view text)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 9> signs{{
        {"\u00A0", "a no-break space (U+00A0)"},
        {"\u3000", "an ideographic space (U+3000)"},
        {"\u200B", "a zero-width space (U+200B)"},
        {"\uFEFF", "a byte-order mark (U+FEFF)"},
        {"\u201C", "a curly quote (U+201C)"},
        {"\u201D", "a curly quote (U+201D)"},
        {"\u2212", "a typographic minus (U+2212)"},
        {"\uFF1A", "a full-width colon (U+FF1A)"},
        {"\uFF0C", "a full-width comma (U+FF0C)"},
    }};
    const auto found =
        std::ranges::find_if(signs, [&](const auto& sign) { return text.find(sign.first) != std::string_view::npos; });
    return found != signs.end() ? found->second : "";
}

std::string_view line_at(std::string_view text, std::size_t line)
{
    for (; line > 1 && !text.empty(); --line) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return line == 1 ? text.substr(0, text.find('\n')) : "";
}

} // namespace creator::assets
