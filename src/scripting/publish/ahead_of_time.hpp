#pragma once

#include "scripting/compile/script_code.hpp"

namespace creator::scripting {

/// Compiles scripts and all their assemblies into a shared library below `work`, an empty folder. Gives its path, or
/// nothing after an error. Each warning is of code that may not work in that library.
[[nodiscard]] std::filesystem::path compile_ahead_of_time(const CodeOptions& options, const CompiledScripts& scripts,
                                                          bool old_processors, const std::filesystem::path& work,
                                                          Diagnostics& diagnostics);

} // namespace creator::scripting
