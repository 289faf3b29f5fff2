#include "scripting/compile/msbuild.hpp"

#include "core/platform/files.hpp"
#include "core/platform/folders.hpp"
#include "core/platform/process.hpp"
#include "scripting/compile/wire.hpp"
#include "scripting/locations.hpp"

#include <fmt/format.h>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

std::string property_argument(std::string_view name, std::string_view value)
{
    std::string argument = fmt::format("-p:{}=", name);
    for (const char c : value) {
        const bool is_special = std::string_view("%$@';,?*()\"").find(c) != std::string_view::npos;
        argument += is_special ? fmt::format("%{:02X}", c) : std::string(1, c);
    }
    return argument;
}

platform::Command msbuild_command(const BuildCall& call, const fs::path& log_file)
{
    const std::string dotnet = (call.dotnet / "dotnet").string();
    const fs::path logger = absolute(call.managed_folder) / "CreatorEngine.MSBuild.dll";
    // `dotnet msbuild` would let a global.json above the current folder choose the SDK.
    platform::Command command{
        {dotnet, "exec", (newest_version_in(call.dotnet / "sdk", 10, "MSBuild.dll") / "MSBuild.dll").string(),
         call.project_file.string(), "-restore", "-t:" + call.target, "-nologo", "-verbosity:quiet", "-nodeReuse:false",
         fmt::format("-logger:CreatorEngine.MSBuild.BuildLogger,\"{}\"", logger.string()), "-p:Configuration=Release",
         "-p:NuGetAudit=false", "-p:UseSharedCompilation=false", "-p:MSBuildEnableWorkloadResolver=false"},
        {"CREATOR_BUILD_LOG=" + log_file.string(), "MSBUILDLOGIMPORTS=1", "DOTNET_HOST_PATH=" + dotnet,
         "DOTNET_CLI_UI_LANGUAGE=en", "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
         "DOTNET_EnableDiagnostics=0", "DOTNET_TieredPGO=0"}};
    for (const auto& [name, value] : call.properties) {
        command.arguments.push_back(property_argument(name, value));
    }
    return command;
}

} // namespace

std::vector<std::string> BuildLog::texts(std::string_view kind) const
{
    std::vector<std::string> values;
    for (auto [fact, end] = facts.equal_range(kind); fact != end; ++fact) {
        values.push_back(fact->second);
    }
    return values;
}

std::vector<fs::path> BuildLog::paths(std::string_view kind) const
{
    const std::vector<std::string> values = texts(kind);
    return {values.begin(), values.end()};
}

std::string encode_build_log(const BuildLog& log)
{
    WireWriter writer;
    writer.diagnostics(log.diagnostics).number(log.facts.size());
    for (const auto& [kind, value] : log.facts) {
        writer.bytes(kind).bytes(value);
    }
    return writer.message();
}

BuildLog decode_build_log(std::string_view message)
{
    WireReader reader(message);
    BuildLog log{reader.diagnostics()};
    for (std::uint32_t count = reader.number(); count > 0; --count) {
        const std::string_view kind = reader.bytes();
        log.facts.emplace(kind, reader.bytes());
    }
    return log;
}

BuildLog run_msbuild(const BuildCall& call)
{
    constexpr std::size_t largest_log = std::size_t{256} << 20U;
    BuildLog log;
    std::string failure;
    try {
        const platform::TemporaryFolder folder;
        const platform::CommandResult result = platform::run_command(msbuild_command(call, folder.path() / "log"));
        std::string message;
        const bool is_logged = !platform::read_file_start(folder.path() / "log", largest_log, message);
        log = decode_build_log(message);
        if ((result.status == 0 && is_logged) || log.diagnostics.has_errors()) {
            return log;
        }
        failure = fmt::format("status {}: {}", result.status, result.output.substr(0, result.output.find('\n')));
    } catch (const std::system_error& problem) {
        failure = problem.what();
    }
    log.diagnostics.error({call.project_file.string()}, "MSBuild failed: " + failure,
                          "check that `dotnet build` works");
    return log;
}

} // namespace creator::scripting
