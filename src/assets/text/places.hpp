#pragma once

// Finding places in UTF-8 text, for diagnostics.

#include <creator/diagnostics.hpp>
#include <creator/text.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace creator::assets {

/// The offset of the first byte that is not valid UTF-8, or npos.
[[nodiscard]] std::size_t find_invalid_utf8(std::string_view text);
[[nodiscard]] SourceLocation locate_offset(const std::string& file, std::string_view text, std::size_t offset);
/// Names the first sign that word processors, web pages and input methods put in place of an ASCII one. Else empty.
[[nodiscard]] std::string_view find_lookalike(std::string_view text);
/// Lines count from 1. Empty past the end.
[[nodiscard]] std::string_view line_at(std::string_view text, std::size_t line);

} // namespace creator::assets
