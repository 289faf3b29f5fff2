#pragma once

#include <filesystem>
#include <vector>

namespace creator::platform {

/// The shared libraries that a program needs, but for those that must be the system's own: the C and C++ runtimes,
/// graphics drivers and their clients. Throws std::system_error if the system cannot be asked.
[[nodiscard]] std::vector<std::filesystem::path> libraries_to_ship(const std::filesystem::path& program);

/// Whether a file is named as shared libraries are, such as libname.so or libname.so.1.2.
[[nodiscard]] bool is_native_library(const std::filesystem::path& file);

} // namespace creator::platform
