#include "scripting/publish/ahead_of_time.hpp"

#include "core/platform/files.hpp"
#include "core/platform/process.hpp"
#include "core/platform/processor.hpp"
#include "core/platform/shared_library.hpp"
#include "scripting/compile/script_code.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

namespace creator::scripting {

namespace {

/// The game's assemblies are kept whole, so that nothing which scripts reach by name is trimmed away.
constexpr std::string_view library_project = R"xml(<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <PublishAot>true</PublishAot>
    <NativeLib>Shared</NativeLib>
    <UseCurrentRuntimeIdentifier>true</UseCurrentRuntimeIdentifier>
    <InvariantGlobalization>true</InvariantGlobalization>
    <PredefinedCulturesOnly>false</PredefinedCulturesOnly>
    <JsonSerializerIsReflectionEnabledByDefault>true</JsonSerializerIsReflectionEnabledByDefault>
    <OptimizationPreference>Speed</OptimizationPreference>
    <TrimmerSingleWarn>false</TrimmerSingleWarn>
    <NuGetAudit>false</NuGetAudit>
    <DisableTransitiveFrameworkReferenceDownloads>true</DisableTransitiveFrameworkReferenceDownloads>
  </PropertyGroup>
  <ItemGroup>
    <GameAssembly Include="assemblies/*.dll" />
    <Reference Include="CreatorEngine.dll;@(GameAssembly)" />
    <TrimmerRootAssembly Include="@(GameAssembly->'%(Filename)')" />
  </ItemGroup>
</Project>
)xml";

constexpr std::string_view library_entry = R"(internal static class CompiledScriptsEntry
{
    [System.Runtime.InteropServices.UnmanagedCallersOnly(EntryPoint = "creator_scripts_start")]
    static void Start(nint handshake) => new CreatorEngine.Generated.Scripts_GameScripts().StartCompiled(handshake);
}
)";

void write_work_file(const std::filesystem::path& file, std::string_view bytes)
{
    if (const std::error_code problem = platform::replace_file(file, bytes)) {
        throw std::filesystem::filesystem_error("cannot write", file, problem);
    }
}

void lay_out_library(const ScriptOptions& options, const CompiledScripts& compiled, const std::filesystem::path& work)
{
    const std::filesystem::path assemblies = work / "assemblies";
    std::filesystem::create_directory(assemblies);
    write_work_file(work / "Library.csproj", library_project);
    write_work_file(work / "Entry.cs", library_entry);
    write_work_file(assemblies / "GameScripts.dll", compiled.assembly);
    write_work_file(assemblies / "GameScripts.pdb", compiled.symbols);
    std::filesystem::copy_file(options.managed_folder / "CreatorEngine.dll", work / "CreatorEngine.dll");
    for (const auto* files : {&options.host_assemblies, &compiled.references}) {
        for (const std::filesystem::path& file : *files) {
            copy_file(file, assemblies / file.filename(), std::filesystem::copy_options::skip_existing);
        }
    }
}

/// Reads MSBuild's "file(line): Trim analysis warning IL2026: cause [project]".
Diagnostic read_build_line(std::string line, std::size_t code, Severity severity)
{
    Diagnostic diagnostic{severity};
    if (line.ends_with(']')) {
        line.erase(std::min(line.rfind(" ["), line.size()));
    }
    diagnostic.cause = line.substr(std::min(code, line.size()));
    if (const std::size_t open = line.find(".cs("); open < code) {
        diagnostic.where.file = line.substr(0, open + 3);
        std::istringstream(line.substr(open + 4)) >> diagnostic.where.line;
    }
    return diagnostic;
}

void read_build_output(const std::string& output, Diagnostics& diagnostics)
{
    std::set<std::string> seen;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t warning = line.find(" warning ");
        const std::size_t error = line.find(" error ");
        if (std::min(warning, error) == std::string::npos || !seen.insert(line).second) {
            continue;
        }
        Diagnostic diagnostic = warning < error ? read_build_line(line, warning + 9, Severity::Warning)
                                                : read_build_line(line, error + 7, Severity::Error);
        if (diagnostic.cause.starts_with("IL")) {
            diagnostic.remedy = "this may fail in the published game, so try it there, or do without reflection";
        } else if (diagnostic.cause.starts_with("NU")) {
            diagnostic.remedy = "the ahead-of-time compiler comes from NuGet, which must be reachable the first time";
        }
        diagnostics.add(std::move(diagnostic));
    }
}

} // namespace

std::filesystem::path compile_ahead_of_time(const PublishOptions& publishing, const std::filesystem::path& work,
                                            Diagnostics& diagnostics)
{
    ScriptOptions options = publishing.scripts;
    if (options.managed_folder.empty()) {
        options.managed_folder = default_managed_folder();
    }
    std::filesystem::path dotnet = find_dotnet(true, diagnostics);
    if (dotnet.empty()) {
        return {};
    }
    Diagnostics compiling;
    const std::optional<CompiledScripts> compiled = compile_scripts({.project = options.project,
                                                                     .find_dotnet = [&] { return dotnet; },
                                                                     .managed_folder = options.managed_folder,
                                                                     .host_assemblies = options.host_assemblies},
                                                                    compiling);
    diagnostics.append(compiling);
    if (!compiled) {
        return {};
    }
    lay_out_library(options, *compiled, work);

    // System.Numerics fuses multiplications and additions where it can, so results depend on the instruction set.
    const std::string instructions = platform::is_x86_64_v3() && !publishing.old_processors ? "x86-64-v3" : "";
    const platform::CommandResult built = platform::run_command(
        {{(dotnet / "dotnet").string(), "publish", (work / "Library.csproj").string(), "--output",
          (work / "out").string(), "--nologo", "--verbosity", "quiet", "--disable-build-servers",
          "-p:ImportDirectoryBuildProps=false", "-p:ImportDirectoryBuildTargets=false",
          "-p:ImportDirectoryPackagesProps=false", "-p:IlcInstructionSet=" + instructions},
         {"DOTNET_CLI_UI_LANGUAGE=en", "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
          "DOTNET_GENERATE_ASPNET_CERTIFICATE=false", "DOTNET_TieredPGO=0"}});
    Diagnostics found;
    read_build_output(built.output, found);
    if (built.status != 0 && !found.has_errors()) {
        found.error({}, fmt::format("dotnet publish ended with status {}: {}", built.status, built.output),
                    "check that the .NET SDK works, and that clang or gcc is installed");
    }
    diagnostics.append(found);
    const auto extension = std::filesystem::path(platform::library_file_name("game")).extension();
    return found.has_errors() ? std::filesystem::path() : (work / "out/Library").replace_extension(extension);
}

} // namespace creator::scripting
