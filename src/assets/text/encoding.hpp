#pragma once

#include <creator/document.hpp>

namespace creator::assets {

inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Turns a file's bytes into UTF-8 without a byte-order mark, from the encoding that they state. On false, the error
/// gives the command that converts the file.
bool convert_to_utf8(TextFile& file, Diagnostics& diagnostics);

} // namespace creator::assets
