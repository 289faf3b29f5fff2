#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace creator::platform {

/// Loads a library for the rest of the process. Null, with the system's reason in `problem`, if that fails.
[[nodiscard]] void* load_library(const std::filesystem::path& file, std::string& problem);
/// Null if there is none.
[[nodiscard]] void* find_symbol(void* library, const char* name);
/// "libname.so" here.
[[nodiscard]] std::string library_file_name(const std::string& name);

/// Empty if it is not set.
[[nodiscard]] std::string environment_variable(const char* name);
/// No other thread may use the environment meanwhile.
void set_environment_variable(const char* name, const char* value);
/// The folders of PATH, in order.
[[nodiscard]] std::vector<std::filesystem::path> command_folders();

} // namespace creator::platform
