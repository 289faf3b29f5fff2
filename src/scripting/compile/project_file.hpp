#pragma once

#include "scripting/compile/sources.hpp"

namespace creator::scripting {

/// Adds the references and the defined symbols of the .csproj files directly in a project's folder. They are read
/// without MSBuild: what would need it is reported.
void read_project_files(const CodeOptions& options, Sources& sources);

} // namespace creator::scripting
