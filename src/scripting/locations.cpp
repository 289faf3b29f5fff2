#include "scripting/locations.hpp"

#include "core/platform/shared_library.hpp"

#include <creator/installation.hpp>
#include <creator/scripting.hpp>

#include <array>
#include <sstream>
#include <vector>

namespace creator {

namespace fs = std::filesystem;

namespace {

/// DOTNET_ROOT, when set, is the only candidate: a wrong one should be noticed.
std::vector<fs::path> dotnet_candidates()
{
    if (const std::string root = platform::environment_variable("DOTNET_ROOT"); !root.empty()) {
        return {root};
    }
    std::vector<fs::path> roots;
    for (const fs::path& folder : platform::command_folders()) {
        std::error_code missing;
        const fs::path command = fs::canonical(folder / "dotnet", missing);
        if (!missing) {
            roots.push_back(command.parent_path());
            roots.push_back(folder.parent_path() / "lib/dotnet");
        }
    }
    roots.insert(roots.end(), {CREATOR_BUILT_DOTNET_ROOT, "/usr/share/dotnet", "/usr/lib/dotnet"});
    if (const std::string home = platform::environment_variable("HOME"); !home.empty()) {
        roots.push_back(fs::path(home) / ".dotnet");
    }
    return roots;
}

} // namespace

fs::path scripting::newest_version_in(const fs::path& folder, int major, const fs::path& needed)
{
    fs::path newest;
    std::array<int, 3> highest{};
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
        std::array<int, 3> version{};
        std::istringstream name(entry.path().filename().string());
        char dot = 0;
        name >> version[0] >> dot >> version[1] >> dot >> version[2];
        if (name && (major == 0 || version[0] == major) && version > highest &&
            fs::exists(entry.path() / needed, missing)) {
            highest = version;
            newest = entry.path();
        }
    }
    return newest;
}

std::vector<fs::path> scripting::assemblies_of(std::span<const Module> modules, const fs::path& managed_folder)
{
    std::vector<fs::path> files;
    for (const Module& module : modules) {
        if (const fs::path given = module.assembly; !given.empty()) {
            std::error_code missing;
            const fs::path beside = managed_folder / given.filename();
            files.push_back(fs::exists(beside, missing) ? beside : managed_folder / given);
        }
    }
    return files;
}

fs::path default_managed_folder()
{
    const fs::path folder = executable_folder();
    for (const char* relative : {"../lib/creator", "../lib64/creator", "lib/creator"}) {
        std::error_code missing;
        if (fs::exists(folder / relative / "CreatorEngine.dll", missing)) {
            return (folder / relative).lexically_normal();
        }
    }
    return CREATOR_BUILT_MANAGED_DIR;
}

fs::path find_dotnet(bool needs_sdk, Diagnostics& diagnostics)
{
    for (const fs::path& root : dotnet_candidates()) {
        const auto has = [&](const char* part, const char* file) {
            return !scripting::newest_version_in(root / part, 10, file).empty();
        };
        if (has("shared/Microsoft.NETCore.App", "System.Private.CoreLib.dll") &&
            (!needs_sdk || has("sdk", "Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll"))) {
            return root;
        }
    }
    const std::string root = platform::environment_variable("DOTNET_ROOT");
    diagnostics.error({},
                      std::string("C# scripts need the .NET 10 ") + (needs_sdk ? "SDK" : "runtime") +
                          (root.empty() ? ", which was not found" : ", which is not in DOTNET_ROOT (" + root + ")"),
                      "install it from https://dotnet.microsoft.com/download, or as the package dotnet-sdk-10.0, then "
                      "put dotnet on PATH or set DOTNET_ROOT to its folder");
    return {};
}

} // namespace creator
