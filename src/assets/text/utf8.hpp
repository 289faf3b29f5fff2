#pragma once

#include <creator/diagnostics.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace creator::assets {

struct CodePoint {
    char32_t value = 0;
    /// In bytes. Zero if the text does not start with valid UTF-8.
    std::size_t size = 0;
};

/// `text` must not be empty.
[[nodiscard]] CodePoint first_code_point(std::string_view text);
/// The offset of the first byte that is not valid UTF-8, or npos.
[[nodiscard]] std::size_t find_invalid_utf8(std::string_view text);
[[nodiscard]] SourceLocation locate_offset(const std::string& file, std::string_view text, std::size_t offset);
/// Names the first sign that word processors, web pages and input methods put in place of an ASCII one. Else empty.
[[nodiscard]] std::string_view find_lookalike(std::string_view text);
/// Lines count from 1. Empty past the end.
[[nodiscard]] std::string_view line_at(std::string_view text, std::size_t line);
/// Changes ASCII letters only, whatever the locale.
[[nodiscard]] std::string ascii_lower(std::string_view text);

constexpr bool is_continuation_byte(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

} // namespace creator::assets
