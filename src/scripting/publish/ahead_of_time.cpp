#include "scripting/publish/ahead_of_time.hpp"

#include "core/platform/processor.hpp"
#include "core/platform/shared_library.hpp"
#include "scripting/compile/msbuild.hpp"
#include "scripting/compile/sources.hpp"
#include "scripting/publish/shipment.hpp"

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
    <_IsPublishing>true</_IsPublishing>
    <PublishDir>out/</PublishDir>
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

void lay_out_library(const CodeOptions& options, const CompiledScripts& scripts, const std::filesystem::path& work)
{
    const std::filesystem::path assemblies = work / "assemblies";
    std::filesystem::create_directory(assemblies);
    write_work_file(work / "Library.csproj", library_project);
    write_work_file(work / "Entry.cs", library_entry);
    write_work_file(assemblies / "GameScripts.dll", scripts.assembly);
    write_work_file(assemblies / "GameScripts.pdb", scripts.symbols);
    std::filesystem::copy_file(options.managed_folder / "CreatorEngine.dll", work / "CreatorEngine.dll");
    for (const auto* files : {&options.host_assemblies, &scripts.libraries}) {
        for (const std::filesystem::path& file : *files) {
            if (has_file_extension(file, ".dll")) {
                copy_file(file, assemblies / file.filename(), std::filesystem::copy_options::skip_existing);
            }
        }
    }
}

} // namespace

std::filesystem::path compile_ahead_of_time(const CodeOptions& options, const CompiledScripts& scripts,
                                            bool old_processors, const std::filesystem::path& work,
                                            Diagnostics& diagnostics)
{
    lay_out_library(options, scripts, work);
    // System.Numerics fuses multiplications and additions where it can, so results depend on the instruction set.
    const char* instructions = platform::is_x86_64_v3() && !old_processors ? "x86-64-v3" : "";
    const BuildLog log = run_msbuild({options.find_dotnet(),
                                      options.managed_folder,
                                      work / "Library.csproj",
                                      "Publish",
                                      {{"ImportDirectoryBuildProps", "false"},
                                       {"ImportDirectoryBuildTargets", "false"},
                                       {"ImportDirectoryPackagesProps", "false"},
                                       {"IlcInstructionSet", instructions}}});
    for (Diagnostic diagnostic : log.diagnostics) {
        if (diagnostic.where.file.starts_with(work.string())) {
            diagnostic.where = {};
        }
        if (diagnostic.severity == Severity::Error) {
            diagnostic.remedy = "compiling ahead of time needs clang or gcc, and NuGet the first time";
        } else if (diagnostic.cause.starts_with("IL")) {
            diagnostic.remedy = "this may fail in the published game, so try it there, or carry the runtime";
        } else {
            continue;
        }
        diagnostics.add(std::move(diagnostic));
    }
    const auto extension = std::filesystem::path(platform::library_file_name("game")).extension();
    return log.diagnostics.has_errors() ? std::filesystem::path() : (work / "out/Library").replace_extension(extension);
}

} // namespace creator::scripting
