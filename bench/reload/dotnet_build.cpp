#include "reload/dotnet_build.hpp"

#include <creator/scripting.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <tuple>

namespace creator::bench {

DotnetBuild::DotnetBuild(std::filesystem::path project) : project_(std::move(project))
{
    Diagnostics problems;
    dotnet_ = find_dotnet(true, problems) / "dotnet";
    if (problems.has_errors()) {
        throw std::runtime_error(problems[0].message());
    }
    std::ignore = run("restore --source .");
    build();
}

DotnetBuild::~DotnetBuild()
{
    // `dotnet build-server shutdown` would end the user's own server, and miss this one.
    try {
        std::string sdk;
        std::istringstream(run("--version")) >> sdk;
        const std::filesystem::path server = dotnet_.parent_path() / "sdk" / sdk / "Roslyn/bincore/VBCSCompiler.dll";
        std::ignore = run(fmt::format("'{}' -shutdown -pipename:{}", server.string(), pipe_name()));
    } catch (const std::exception& problem) {
        fmt::print(stderr, "warning: the compiler server is left to end by itself: {}\n", problem.what());
    }
}

std::string DotnetBuild::pipe_name() const
{
    return project_.filename().string() + "-pipe";
}

std::string DotnetBuild::build_arguments() const
{
    return "build --no-restore -p:UseSharedCompilation=true -p:SharedCompilationId=" + pipe_name();
}

void DotnetBuild::build() const
{
    std::ignore = run(build_arguments());
}

void DotnetBuild::build_and_check_server() const
{
    if (run(build_arguments() + " -v:detailed").find("server processed compilation") == std::string::npos) {
        throw std::runtime_error("`dotnet build` does not use its compiler server here, so it is no warm baseline");
    }
}

std::string DotnetBuild::run(const std::string& arguments) const
{
    const std::string command = fmt::format("cd '{}' && DOTNET_CLI_UI_LANGUAGE=en '{}' {} >dotnet.log 2>&1 </dev/null",
                                            project_.string(), dotnet_.string(), arguments);
    // NOLINTNEXTLINE(bugprone-command-processor): the shell does the redirection.
    const int status = std::system(command.c_str());
    std::ostringstream output;
    output << std::ifstream(project_ / "dotnet.log").rdbuf();
    if (status != 0) {
        throw std::runtime_error(fmt::format("`dotnet {}` failed:\n{}", arguments, output.str()));
    }
    return output.str();
}

} // namespace creator::bench
