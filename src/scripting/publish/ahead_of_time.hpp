#pragma once

#include <creator/publish.hpp>

namespace creator::scripting {

/// Compiles a project's scripts and all that they reference into a shared library below `work`, an empty folder.
/// Gives its path, or nothing after an error.
[[nodiscard]] std::filesystem::path compile_ahead_of_time(const PublishOptions& publishing,
                                                          const std::filesystem::path& work, Diagnostics& diagnostics);

} // namespace creator::scripting
