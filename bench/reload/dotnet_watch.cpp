#include "reload/dotnet_watch.hpp"

#include <creator/scripting.hpp>

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <fstream>
#include <stdexcept>

namespace creator::bench {
namespace {

constexpr std::string_view console_project = R"xml(<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <OutputType>Exe</OutputType>
    <UseAppHost>false</UseAppHost>
    <ImplicitUsings>enable</ImplicitUsings>
    <Nullable>enable</Nullable>
  </PropertyGroup>
</Project>
)xml";

constexpr std::string_view console_program = R"cs(using CreatorEngine;

Behaviour[] units = [.. typeof(Behaviour).Assembly.GetTypes().Where(type => type.BaseType == typeof(Behaviour))
    .Select(type => (Behaviour)Activator.CreateInstance(type)!)];
Console.WriteLine("playing");
while (true)
{
    Array.ForEach(units, unit => unit.Update(1 / 60f));
    Thread.Sleep(16);
}

namespace CreatorEngine
{
    public class SerializeFieldAttribute : Attribute;

    public class Transform { public System.Numerics.Vector3 LocalPosition; }

    public abstract class Behaviour
    {
        public Transform Transform { get; } = new();
        public static void Log(string line) => Console.WriteLine(line);
        public abstract void Update(float dt);
        public abstract void OnDestroy();
    }
}
)cs";

} // namespace

DotnetWatch::DotnetWatch(const SampleProject& project)
{
    std::ofstream(project.folder() / "Game.csproj") << console_project;
    std::ofstream(project.folder() / "Program.cs") << console_program;
    Diagnostics problems;
    // `timeout` leads a process group, and passes a signal on to all of it.
    const std::string command = fmt::format(
        "echo $$; cd '{0}' && '{1}' restore --source . && UseSharedCompilation=false MSBUILDDISABLENODEREUSE=1 "
        "exec timeout -k 5 300 '{1}' watch --non-interactive --no-restore 2>&1 </dev/null",
        project.folder().string(), (find_dotnet(true, problems) / "dotnet").string());
    // NOLINTNEXTLINE(bugprone-command-processor): the command is a shell script.
    output_ = popen(command.c_str(), "r");
    std::array<char, 32> number{};
    if (output_ == nullptr || std::fgets(number.data(), number.size(), output_) == nullptr) {
        throw std::runtime_error("`dotnet watch` did not start");
    }
    process_ = std::stoi(number.data());
    await_line("playing");
}

DotnetWatch::~DotnetWatch()
{
    kill(process_, SIGTERM);
    pclose(output_);
}

void DotnetWatch::await_line(std::string_view line)
{
    std::string skipped;
    for (std::array<char, 4096> text{}; std::fgets(text.data(), text.size(), output_) != nullptr;
         skipped += text.data()) {
        if (text.data() == fmt::format("{}\n", line)) {
            return;
        }
    }
    throw std::runtime_error("`dotnet watch` ended:\n" + skipped);
}

} // namespace creator::bench
