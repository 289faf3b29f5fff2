#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <set>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using Words = std::vector<std::string>;

std::string scene_of(const std::string& entity)
{
    return "m_SceneObjects:\n  - {m_name: Root, m_index: 0, m_parentIndex: 0, m_childrenIndices: [1]}\n"
           "  - {m_index: 1, m_parentIndex: 0, " +
           entity + "}\n";
}

class RunCommand : public ::testing::Test {
protected:
    Finished play(const Words& options)
    {
        Words arguments{"run", (folder.path() / "game").string(), "--headless", "--report", path("report.json")};
        arguments.insert(arguments.end(), options.begin(), options.end());
        return run_creator(arguments);
    }
    std::string path(const char* name) const { return (folder.path() / name).string(); }
    nlohmann::json report() const { return nlohmann::json::parse(folder.read("report.json")); }

    TempFolder folder;
};

TEST_F(RunCommand, AWrongCallExitsWith2AndPrintsNoResult)
{
    for (const Words& call : std::vector<Words>{{},
                                                {"frobnicate"},
                                                {"run"},
                                                {"run", ".", "--frames", "-1"},
                                                {"run", ".", "--frames", "many"},
                                                {"run", ".", "--dt", "0"},
                                                {"run", ".", "--dt", "nan"},
                                                {"run", ".", "--spawn", "A:x"},
                                                {"run", ".", "--headless", "--screenshot", "a.png"}}) {
        const Finished done = run_creator(call);
        EXPECT_EQ(done.status, 2) << ::testing::PrintToString(call);
        EXPECT_EQ(done.out, "");
        EXPECT_NE(done.err, "");
    }
    EXPECT_THAT(run_creator({"--version"}).out, ::testing::StartsWith("creator "));
    EXPECT_THAT(run_creator({"run", "--help"}).out, HasSubstr("--spawn"));
}

TEST_F(RunCommand, PlaysTheOnlySceneThenMainAndCountsSpawns)
{
    folder.write("game/Level.creator", scene_of("m_name: A"));
    folder.write("game/Pair.prefab", "PrefabNode:\n  - m_name: Pair\n    children:\n      - m_name: Other\n");
    const Finished done = play({"--frames", "3", "--spawn", "Pair:4", "--spawn", "Pair"});
    EXPECT_EQ(done.status, 0);
    EXPECT_EQ(done.out, "");
    EXPECT_THAT(done.err, HasSubstr("Played 3 frames"));
    EXPECT_EQ(report()["entities"], 11);
    EXPECT_EQ(report()["last_frame"]["managed_entries"], 0);

    folder.write("game/Other.creator", scene_of("m_name: B"));
    EXPECT_THAT(play({"--frames", "1"}).err, HasSubstr("--scene"));
    EXPECT_EQ(report()["entities"], 0);
    folder.write("game/Main.creator", scene_of("m_name: C"));
    play({"--frames", "1"});
    EXPECT_EQ(report()["entities"], 1);
}

TEST_F(RunCommand, WhatIsMissingEndsAnUnboundedRunWithAnError)
{
    EXPECT_EQ(play({}).status, 1);
    folder.write("game/Level.creator", scene_of("m_name: A"));
    for (const char* option : {"--scene", "--spawn", "--input"}) {
        const Finished done = play({option, "Levle"});
        EXPECT_EQ(done.status, 1);
        EXPECT_THAT(done.err, AllOf(HasSubstr("error"), HasSubstr("Levle")));
    }
}

TEST_F(RunCommand, CtrlCEndsTheWorldWithItsHooksAndWritesTheReport)
{
    folder.write("game/Main.creator", scene_of("m_components: [{ScriptComponent: 0, m_scriptType: Polite}]"));
    folder.write("game/Polite.cs", R"(
        public class Polite : CreatorEngine.Behaviour
        {
            public override void Start() => Log("hello");
            public override void OnDestroy() => Log("goodbye");
        })");
    Process game({creator_command(), "run", path("game"), "--headless", "--report", path("report.json")});
    game.wait_for("hello");
    game.send_signal(SIGINT);
    const Finished done = game.finish();
    EXPECT_EQ(done.status, 0);
    EXPECT_EQ(done.out, "hello\ngoodbye\n");
    EXPECT_EQ(report()["entities"], 1);
}

TEST_F(RunCommand, ANewProjectChecksPlaysRepeatablyAndCanBeProfiled)
{
    ASSERT_EQ(run_creator({"new", path("game")}).status, 0);
    const Finished checked = run_creator({"check", path("game")});
    EXPECT_EQ(checked.status, 0);
    EXPECT_THAT(checked.err, ::testing::Not(HasSubstr("warning:")));

    const auto hash = [&](const char* seed, const char* threads) {
        const Finished done =
            play({"--frames", "300", "--seed", seed, "--threads", threads, "--profile", path("trace.json")});
        EXPECT_EQ(done.out, "Cube turns 90 degrees a second.\n");
        EXPECT_THAT(done.err, HasSubstr("0 errors, 0 warnings"));
        return report()["hash"].get<std::string>();
    };
    const std::string first = hash("1", "1");
    EXPECT_EQ(hash("1", "2"), first);
    EXPECT_NE(hash("2", "1"), first);

    std::set<std::string> zones;
    int depth = 0;
    const nlohmann::json trace = nlohmann::json::parse(folder.read("trace.json"));
    for (const nlohmann::json& event : trace["traceEvents"]) {
        zones.insert(event.value("name", ""));
        depth += event["ph"] == "B" ? 1 : event["ph"] == "E" ? -1 : 0;
    }
    EXPECT_THAT(zones, IsSupersetOf({"Frame", "Update", "Spinner", "Trees"}));
    EXPECT_EQ(depth, 0);
}

TEST_F(RunCommand, ANewProjectBuildsWithDotnetAndPlaysFromThatAssembly)
{
    ASSERT_EQ(run_creator({"new", path("game")}).status, 0);
    const Finished built =
        Process({"dotnet", "build", path("game"), "-warnaserror", "--disable-build-servers", "-o", path("out")})
            .finish();
    ASSERT_EQ(built.status, 0) << built.out;
    std::filesystem::remove_all(path("game/Scripts"));
    EXPECT_EQ(play({"--frames", "2", "--scripts", path("out/GameScripts.dll")}).out,
              "Cube turns 90 degrees a second.\n");
}

TEST_F(RunCommand, NewLeavesAFolderWithFilesAlone)
{
    folder.write("game/Scripts/Spinner.cs", "mine");
    EXPECT_EQ(run_creator({"new", path("game")}).status, 1);
    EXPECT_EQ(folder.read("game/Scripts/Spinner.cs"), "mine");
}

} // namespace
} // namespace creator::testing
