#pragma once

#include <filesystem>

namespace creator {

/// The folder of the running program, links followed. Empty if the system does not tell.
[[nodiscard]] std::filesystem::path executable_folder();

} // namespace creator
