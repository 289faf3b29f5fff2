#include "scripting/publish/ahead_of_time.hpp"

#include "core/platform/processor.hpp"
#include "core/platform/shared_library.hpp"
#include "scripting/compile/msbuild.hpp"
#include "scripting/compile/sources.hpp"
#include "scripting/publish/shipment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace creator::scripting {

namespace {

/// The game's assemblies are kept whole, so that nothing which scripts reach by name is trimmed away.
/// The survey adds what snapshots need. IL2008 is for a type that it names and this runtime lacks.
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
    <NoWarn>$(NoWarn);IL2008</NoWarn>
    <TrimmerSingleWarn>false</TrimmerSingleWarn>
    <_IsPublishing>true</_IsPublishing>
    <PublishDir>out/</PublishDir>
    <DisableTransitiveFrameworkReferenceDownloads>true</DisableTransitiveFrameworkReferenceDownloads>
  </PropertyGroup>
  <ItemGroup>
    <GameAssembly Include="assemblies/*.dll" />
    <Reference Include="CreatorEngine*.dll;@(GameAssembly);GameSurvey.dll" />
    <TrimmerRootAssembly Include="@(GameAssembly->'%(Filename)');GameSurvey" />
    <TrimmerRootDescriptor Include="GameSurvey.xml" />
  </ItemGroup>
  <UsingTask TaskName="SurveyScripts" AssemblyFile="$(CreatorTasks)" />
  <Target Name="Survey" BeforeTargets="PrepareForBuild">
    <SurveyScripts Folder="$(MSBuildProjectDirectory)" />
  </Target>
</Project>
)xml";

constexpr std::string_view library_entry = R"(internal static class CompiledScriptsEntry
{{
    [System.Runtime.InteropServices.UnmanagedCallersOnly(EntryPoint = "creator_scripts_start")]
    static void Start(nint handshake) => CreatorEngine.Generated.ScriptTable.StartCompiled(
        handshake, [{}new CreatorEngine.Generated.Scripts_GameScripts()]);
}}
)";

/// Copies the modules that the assemblies in `work` refer to, since a host must install each that the library holds.
/// Gives the expressions for their tables.
std::string lay_out_modules(const CodeOptions& options, const std::filesystem::path& work)
{
    std::string users;
    const auto add_user = [&](const std::filesystem::path& file) {
        std::ifstream stream(file, std::ios::binary);
        users.append(std::istreambuf_iterator<char>(stream), {});
    };
    std::ranges::for_each(list_files(work / "assemblies", ".dll"), add_user);
    std::string tables;
    // A module comes after those that it uses.
    for (auto file = options.module_assemblies.rbegin(); file != options.module_assemblies.rend(); ++file) {
        // Metadata holds the name of each assembly that is used, and a zero after it.
        if (std::string name = file->stem().string(); users.find(name + '\0') != std::string::npos) {
            copy_file(*file, work / file->filename());
            add_user(*file);
            std::ranges::replace(name, '.', '_');
            tables.insert(0, fmt::format("new CreatorEngine.Generated.Scripts_{}(), ", name));
        }
    }
    return tables;
}

void lay_out_library(const CodeOptions& options, const CompiledScripts& scripts, const std::filesystem::path& work)
{
    const std::filesystem::path assemblies = work / "assemblies";
    std::filesystem::create_directory(assemblies);
    write_work_file(work / "Library.csproj", library_project);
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
    write_work_file(work / "Entry.cs", fmt::format(library_entry, lay_out_modules(options, work)));
}

} // namespace

std::filesystem::path compile_ahead_of_time(const CodeOptions& options, const CompiledScripts& scripts,
                                            bool old_processors, const std::filesystem::path& work,
                                            Diagnostics& diagnostics)
{
    lay_out_library(options, scripts, work);
    // System.Numerics fuses multiplications and additions where it can, so results depend on the instruction set.
    const char* instructions = platform::is_x86_64_v3() && !old_processors ? "x86-64-v3" : "";
    const BuildLog log =
        run_msbuild({options.find_dotnet(),
                     options.managed_folder,
                     work / "Library.csproj",
                     "Publish",
                     {{"ImportDirectoryBuildProps", "false"},
                      {"ImportDirectoryBuildTargets", "false"},
                      {"ImportDirectoryPackagesProps", "false"},
                      {"CreatorTasks", (options.managed_folder / "CreatorEngine.MSBuild.dll").string()},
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
