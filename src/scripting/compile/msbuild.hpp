#pragma once

#include <creator/diagnostics.hpp>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace creator::scripting {

struct BuildCall {
    /// The folders of the SDK's `dotnet` and of CreatorEngine.dll.
    std::filesystem::path dotnet;
    std::filesystem::path managed_folder;
    std::filesystem::path project_file;
    std::string target;
    /// Plain text, which MSBuild does not expand.
    std::map<std::string, std::string> properties;
};

/// What managed/MSBuild/BuildLogger.cs took down.
struct BuildLog {
    Diagnostics diagnostics;
    std::multimap<std::string, std::string, std::less<>> facts;

    [[nodiscard]] std::vector<std::string> texts(std::string_view kind) const;
    [[nodiscard]] std::vector<std::filesystem::path> paths(std::string_view kind) const;
};

[[nodiscard]] std::string encode_build_log(const BuildLog& log);
[[nodiscard]] BuildLog decode_build_log(std::string_view message);

/// Restores a project and builds a target of its Release configuration, with the newest .NET 10 SDK whatever a
/// global.json asks for. No process outlives the call. If it fails, the log has an error.
[[nodiscard]] BuildLog run_msbuild(const BuildCall& call);

} // namespace creator::scripting
