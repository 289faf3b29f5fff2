#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace creator::platform {

/// Reads at most `limit` bytes of a regular file.
[[nodiscard]] std::error_code read_file_start(const std::filesystem::path& file, std::size_t limit, std::string& bytes);

/// Writes a whole `OutputFile`, so that it holds either its old bytes or the new ones, whatever happens meanwhile.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& file, std::string_view bytes);

/// Converts between encodings, named as iconv names them. On false, `result` holds what came before the first
/// character that is invalid or has no equivalent.
[[nodiscard]] bool convert_encoding(std::string_view bytes, const char* from, const char* to, std::string& result);

} // namespace creator::platform
