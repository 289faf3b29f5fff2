#pragma once

#include <filesystem>
#include <vector>

namespace creator {

/// The folder of the running program, links followed. Empty if the system does not tell.
[[nodiscard]] std::filesystem::path executable_folder();

/// A resource of a world: the native libraries that its modules load when they need them. A release has them in lib.
struct ModuleLibraries {
    std::vector<std::filesystem::path> files;
};

} // namespace creator
