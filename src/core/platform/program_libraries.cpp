#include "core/platform/program_libraries.hpp"

#include "core/platform/process.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <string>

namespace creator::platform {

namespace {

/// A graphics driver is loaded into the game, and may need newer versions of these than the game was built with.
bool belongs_to_the_system(const std::string& name)
{
    constexpr std::array prefixes{"ld-linux", "libc.so",      "libm.so",   "libdl.so", "libpthread.so",
                                  "librt.so", "libresolv.so", "libstdc++", "libgcc_s", "libGL",
                                  "libEGL",   "libOpenGL",    "libdrm",    "libgbm",   "libX11",
                                  "libxcb",   "libwayland-",  "libasound", "libexpat", "libz.so"};
    return std::ranges::any_of(prefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

} // namespace

std::vector<std::filesystem::path> libraries_to_ship(const std::filesystem::path& program)
{
    std::vector<std::filesystem::path> libraries;
    std::istringstream lines(run_command({{"ldd", program.string()}, {}}).output);
    // Each line reads "name => path (address)".
    for (std::string line; std::getline(lines, line);) {
        const std::size_t arrow = line.find(" => /");
        if (arrow != std::string::npos) {
            std::filesystem::path library = line.substr(arrow + 4, line.rfind(" (") - arrow - 4);
            if (!belongs_to_the_system(library.filename().string())) {
                libraries.push_back(std::move(library));
            }
        }
    }
    return libraries;
}

bool is_native_library(const std::filesystem::path& file)
{
    const std::string name = file.filename().string();
    return name.substr(0, name.find_last_not_of(".0123456789") + 1).ends_with(".so") && !name.starts_with('.');
}

} // namespace creator::platform
