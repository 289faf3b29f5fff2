#pragma once

#include "support/files.hpp"
#include "support/process.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace creator::testing {

namespace fs = std::filesystem;
using namespace ::testing;

/// A project with the prefab Hero, and the commands on it. They run below a global.json that no SDK satisfies.
class GameFixture : public Test {
protected:
    GameFixture()
    {
        write("Hero.prefab",
              "PrefabNode:\n  - m_name: Hero\n    m_components:\n      - {ScriptComponent: 0, m_scriptType: Hero}\n");
        work.write("global.json", R"({"sdk": {"version": "3.1.100", "rollForward": "disable"}})");
    }

    void write(const fs::path& file, std::string_view text) const { work.write(project.filename() / file, text); }

    void write_hero(std::string_view start, std::string_view more = "") const
    {
        write("Hero.cs", fmt::format("using CreatorEngine;\npublic class Hero : Behaviour {{ public override void "
                                     "Start() {{\n{}\n}} }}\n{}\n",
                                     start, more));
    }

    /// Its first line is the file's second.
    void write_csproj(std::string_view body) const
    {
        write("Game.csproj", fmt::format("<Project Sdk='Microsoft.NET.Sdk'>\n{}\n</Project>", body));
    }

    void copy_library(const char* name, const fs::path& to) const
    {
        work.write(to, read_file(fs::path(TEST_LIBRARIES) / name));
    }

    void reference_outer() const
    {
        for (const char* name : {"Outer.dll", "Inner.dll", "libanswer.so"}) {
            copy_library(name, project.filename() / "libs" / name);
        }
        write_csproj(R"(<ItemGroup><Reference Include="Outer" HintPath="libs\Outer.dll"/></ItemGroup>)");
    }

    [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& arguments) const
    {
        std::vector<std::string> all{"env", "-C", work.path(), "XDG_DATA_HOME=" + (work.path() / "home").string()};
        all.insert(all.end(), environment.begin(), environment.end());
        all.push_back(creator_command());
        all.insert(all.end(), arguments.begin(), arguments.end());
        return all;
    }

    [[nodiscard]] Finished run() const
    {
        return Process(command({"run", project.filename(), "--headless", "--spawn", "Hero", "--frames", "1"})).finish();
    }

    [[nodiscard]] Finished publish(std::vector<std::string> options = {}) const
    {
        options.insert(options.begin(), {"publish", project.filename(), "-o", "out"});
        return Process(command(options)).finish();
    }

    /// Plays the release where there is no .NET.
    [[nodiscard]] Finished play(const std::vector<std::string>& options = {}) const
    {
        std::vector<std::string> all{"env",
                                     "-i",
                                     "DOTNET_ROOT=/nowhere",
                                     "XDG_DATA_HOME=" + (work.path() / "home").string(),
                                     out / "game",
                                     "--headless",
                                     "--spawn",
                                     "Hero",
                                     "--frames",
                                     "1"};
        all.insert(all.end(), options.begin(), options.end());
        return Process(all).finish();
    }

    TempFolder work;
    fs::path project = canonical(work.path()) / "our 게임";
    fs::path out = canonical(work.path()) / "out";
    /// "NAME=value" for `creator`.
    std::vector<std::string> environment;
};

MATCHER_P(Prints, text, "")
{
    *result_listener << "status " << arg.status << ", output:\n" << arg.out << arg.err;
    return arg.status == 0 && ExplainMatchResult(text, arg.out, result_listener);
}

MATCHER_P(FailsWith, text, "")
{
    *result_listener << "status " << arg.status << ", output:\n" << arg.out << arg.err;
    return arg.status == 1 && ExplainMatchResult(text, arg.err, result_listener);
}

} // namespace creator::testing
