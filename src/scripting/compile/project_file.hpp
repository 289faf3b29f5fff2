#pragma once

#include "scripting/compile/sources.hpp"

namespace creator::scripting {

/// Adds what MSBuild makes of the .csproj files directly in a project's folder: symbols, usings, references and
/// libraries. It restores their packages and builds the projects that they reference, unless nothing has changed
/// since it last did. `assemblies` are the .dll files below the folder, which a wildcard may match.
/// Gives the folders of the referenced projects.
std::vector<std::filesystem::path>
read_project_files(const CodeOptions& options, std::span<const std::filesystem::path> assemblies, Sources& sources);

} // namespace creator::scripting
