#pragma once

// UTF-8 text.

#include <cstddef>
#include <string>
#include <string_view>

namespace creator {

struct CodePoint {
    char32_t value = 0;
    /// In bytes. Zero if the text does not start with valid UTF-8.
    std::size_t size = 0;
};

[[nodiscard]] CodePoint first_code_point(std::string_view text);
/// Whether a character goes on with this byte, so that text must not be cut before it.
[[nodiscard]] constexpr bool is_continuation_byte(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// With accents and Hangul syllables composed (NFC), which macOS splits in file names. What is not UTF-8 stays.
[[nodiscard]] std::string compose(std::string_view text);
/// The same in lower case, for comparing names whose case does not count.
[[nodiscard]] std::string fold_case(std::string_view text);

} // namespace creator
