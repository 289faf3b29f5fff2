#include "support/files.hpp"
#include "support/process.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <set>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class CommandOutput : public ::testing::Test {
protected:
    void SetUp() override
    {
        folder.write("game/Pair.prefab", "PrefabNode:\n  - m_name:   Pair\n    children:\n      - m_name: Other\n");
        folder.write("tree.xml", "<root><BehaviorTree ID='a'><Walk/></BehaviorTree></root>");
    }

    /// Runs a line of bash in the folder, where `creator` is the built command.
    [[nodiscard]] Finished shell(const std::string& line) const
    {
        const std::string script = R"(set -o pipefail; cd "$1"; PATH=$(dirname "$0"):$PATH; )" + line;
        return Process({"bash", "-c", script, creator_command(), folder.path()}).finish(std::chrono::seconds(120));
    }
    void add_script(std::string_view update) const
    {
        folder.write("game/Game.prefab", "PrefabNode: [{m_components: [{ScriptComponent: 0, m_scriptType: Game}]}]\n");
        folder.write("game/Game.cs", fmt::format("using CreatorEngine; public class Game : Behaviour "
                                                 "{{ public override void Update(float dt) {{ {} }} }}",
                                                 update));
    }
    [[nodiscard]] std::set<std::string> names() const
    {
        std::set<std::string> found;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
            found.insert(entry.path().filename());
        }
        return found;
    }

    TempFolder folder;
};

TEST_F(CommandOutput, EveryCommandFailsWhenItsResultIsLost)
{
    for (const char* call : {"--version", "run --help", "check game", "check --json tree.xml", "fmt --check game",
                             "tree tree.xml", "tree tree.xml --dot", "tree tree.xml --ticks 1000000000000"}) {
        for (const char* output : {">/dev/full", ">&-"}) {
            const Finished done = shell(fmt::format("creator {} {}", call, output));
            EXPECT_EQ(done.status, 1) << call << output;
            EXPECT_THAT(done.err, HasSubstr("error: standard output")) << call << output;
        }
    }
    EXPECT_EQ(shell("creator tree tree.xml --ticks 1000000000000 | head -1").status, 1);
    EXPECT_EQ(shell("creator run game --headless --frames 1 >&-").status, 0);
}

TEST_F(CommandOutput, AGameEndsWithItsReaderAndStillReports)
{
    add_script(R"(Log("a\u001bb");)");
    const Finished done = shell("creator run game --headless --spawn Game --report report.json | head -1");
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(done.out, "a\033b\n");
    EXPECT_THAT(done.err, HasSubstr("error: standard output"));
    EXPECT_THAT(folder.read("report.json"), HasSubstr("hash"));

    EXPECT_EQ(shell("creator run game --headless --spawn Game --record keys.txt >&-").status, 1);
    EXPECT_EQ(folder.read("keys.txt"), "");
    EXPECT_EQ(shell("creator run game --headless --spawn Pair | true").status, 1);
}

TEST_F(CommandOutput, ARecordingHoldsEachFrameUpToACrash)
{
    add_script("if (Input.WasPressed(Key.K)) System.Diagnostics.Process.GetCurrentProcess().Kill();");
    folder.write("in.txt", "1 wheel 2\n3 tap Space\n7 down K\n9 up K\n");
    EXPECT_EQ(shell("creator run game --headless --spawn Game --frames 20 --input in.txt --record out.txt").status,
              128 + SIGKILL);
    EXPECT_EQ(folder.read("out.txt"), "1 wheel 2\n3 down Space\n4 up Space\n7 down K\n");
}

TEST_F(CommandOutput, ARunThatDoesNotStartKeepsTheOldRecordingAndTrace)
{
    folder.write("keys.txt", "1 tap A\n");
    folder.write("trace.json", "old");
    EXPECT_EQ(shell("creator run game --headless --scene Typo --record keys.txt --profile trace.json").status, 1);
    EXPECT_EQ(folder.read("keys.txt"), "1 tap A\n");
    EXPECT_EQ(folder.read("trace.json"), "old");
    EXPECT_THAT(names(), ElementsAre("game", "keys.txt", "trace.json", "tree.xml"));
}

TEST_F(CommandOutput, ABadPathIsFoundBeforeTheRun)
{
    for (const char* option : {"--record", "--report", "--profile", "--screenshot"}) {
        for (const std::string path : {"no/such.file", "game", "tree.xml/below"}) {
            const Finished done = shell(fmt::format("creator run game {} {}", option, path));
            EXPECT_EQ(done.status, 1);
            EXPECT_THAT(lines_of(done.err), ElementsAre(StartsWith(path + ": error: cannot write"))) << option;
        }
    }
}

TEST_F(CommandOutput, AFullDiskLeavesOldFilesWhole)
{
    const std::string prefab = folder.read("game/Pair.prefab");
    folder.write("old", "1 tap A\n");
    for (const char* call :
         {"run game --headless --frames 2 --report old", "run game --headless --frames 2 --profile old",
          "run game --headless --frames 2 --input old --record old", "fmt game", "new fresh"}) {
        const Finished done = shell(fmt::format("trap '' XFSZ; ulimit -f 0; creator {}", call));
        EXPECT_EQ(done.status, 1) << call;
        EXPECT_THAT(done.err, HasSubstr("File too large")) << call;
        EXPECT_EQ(folder.read("old"), "1 tap A\n") << call;
    }
    EXPECT_EQ(folder.read("game/Pair.prefab"), prefab);
    EXPECT_THAT(names(), ElementsAre("game", "old", "tree.xml"));
}

TEST_F(CommandOutput, AReportGoesThroughLinksAndIntoStreams)
{
    const std::string run = "creator run game --headless --frames 1 --report ";
    EXPECT_THAT(shell(run + "/dev/stdout").out, HasSubstr("hash"));
    EXPECT_THAT(shell("mkfifo pipe; cat pipe & " + run + "pipe; wait").out, HasSubstr("hash"));
    EXPECT_THAT(shell("{ echo first; " + run + "/dev/stdout; } >both; cat both").out, StartsWith("first\n{"));
    EXPECT_THAT(shell("ln -s real link; " + run + "link; cat real").out, HasSubstr("hash"));
}

TEST_F(CommandOutput, AnAbsurdSpawnCountIsRefusedBeforeAnythingIsMade)
{
    const Finished alone = shell("creator run game --headless --frames 1 --spawn Pair:99999999999");
    EXPECT_EQ(alone.status, 2);
    EXPECT_THAT(alone.err, HasSubstr("at most 4194304"));
    const Finished together =
        shell("creator run game --headless --frames 1 --spawn Pair:2000000 --spawn Pair:2000000 --report report.json");
    EXPECT_EQ(together.status, 1);
    EXPECT_THAT(together.err, HasSubstr("8000000 entities"));
    EXPECT_THAT(folder.read("report.json"), HasSubstr(R"("frames": 0,)"));
}

TEST_F(CommandOutput, ControlCharactersAreSpeltOut)
{
    folder.write("odd.xml", "<root><BehaviorTree ID='a'><Walk name='é&#27;[2J&#155;&#13;'/></BehaviorTree></root>");
    for (const char* options : {"", "--dot", "--ticks 1"}) {
        const Finished done = shell(fmt::format("creator tree odd.xml {}", options));
        EXPECT_THAT(done.out, AllOf(HasSubstr("é\\"), HasSubstr("x1b[2J"), HasSubstr("u009b"))) << options;
        EXPECT_EQ((done.out + done.err).find_first_of("\x1b\x9b\r"), std::string::npos) << options;
    }
    folder.write("a\x1b\n\x9b.prefab", folder.read("game/Pair.prefab"));
    for (const char* call : {"check a*.prefab", "fmt a*.prefab", "tree a*.prefab", "run a*.prefab", "a*.prefab"}) {
        const Finished done = shell(fmt::format("creator {}", call));
        EXPECT_THAT(done.out + done.err, AllOf(HasSubstr(R"(a\x1b\n\x9b.prefab)"), Not(HasSubstr("\x1b")))) << call;
    }
}

} // namespace
} // namespace creator::testing
