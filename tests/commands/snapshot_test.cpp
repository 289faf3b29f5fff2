#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace creator::testing {
namespace {

using ::testing::HasSubstr;

class SavedRun : public ::testing::Test {
protected:
    SavedRun()
    {
        folder.write("game/Idler.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Idler"><Sequence>
            <RandomWait min_msec="50" max_msec="400"/><Script code="rounds += 1"/></Sequence></BehaviorTree></root>)");
        folder.write("game/Idler.prefab",
                     "PrefabNode:\n  - m_name: Idler\n    m_components:\n"
                     "      - {BehaviorTreeComponent: 0, name: Idler, blackBoardValues: {rounds: 0}}\n");
    }

    Finished play(std::vector<std::string> options) const
    {
        options.insert(options.begin(), {"run", path("game"), "--headless", "--report", path("report.json"),
                                         "--save-folder", path("saves")});
        return run_creator(options);
    }
    std::string path(const char* name) const { return (folder.path() / name).string(); }
    nlohmann::json report() const { return nlohmann::json::parse(folder.read("report.json")); }

    TempFolder folder;
};

TEST_F(SavedRun, ResumesInAnotherProcessAsTheUnbrokenOneGoesOn)
{
    ASSERT_EQ(play({"--spawn", "Idler:3", "--seed", "4", "--frames", "90"}).status, 0);
    const nlohmann::json whole = report();
    ASSERT_EQ(play({"--spawn", "Idler:3", "--seed", "4", "--frames", "37", "--save", path("slot")}).status, 0);
    ASSERT_EQ(play({"--resume", path("slot"), "--frames", "3", "--save", path("slot")}).status, 0);
    const Finished rest = play({"--resume", path("slot"), "--frames", "50", "--verify-replay"});
    EXPECT_EQ(rest.status, 0);
    EXPECT_THAT(rest.err, ::testing::AllOf(HasSubstr("Played 50 frames"), HasSubstr("Verified")));
    EXPECT_EQ(report(), whole);
}

TEST_F(SavedRun, ThatMissesStateIsNamedByFrameEntityAndField)
{
    folder.write("game/Clock.prefab",
                 "PrefabNode:\n  - {m_name: Tower, m_components: [{ScriptComponent: 0, m_scriptType: Clock}]}\n");
    folder.write("game/Clock.cs", R"(using CreatorEngine;
public class Clock : Behaviour
{
    [SerializeField] int shown;
    [NotSaved] int ticks;
    public override void Update(float dt)
    {
        shown = ++ticks / 3;
        Log($"frame {Time.FrameCount}");
        Snapshot.Save("auto");
    }
})");
    const Finished done = play({"--spawn", "Clock", "--frames", "4", "--verify-replay"});
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(done.out, "frame 1\nframe 2\nframe 3\nframe 4\n");
    EXPECT_THAT(
        done.err,
        HasSubstr("first differs in frame 3: 'Tower' (entity 1), Clock, 'shown' is 0 in place of 1; look for state"));
    EXPECT_FALSE(std::filesystem::exists(path("saves")));
}

TEST_F(SavedRun, ThatCannotStartPlaysNothingAndKeepsTheOldFile)
{
    folder.write("slot", "CRSNAP\r\n\1");
    const Finished done = play({"--resume", path("slot"), "--frames", "5", "--save", path("slot")});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("slot: error: the snapshot is cut short"));
    EXPECT_EQ(report()["frames"], 0);
    EXPECT_EQ(folder.read("slot"), "CRSNAP\r\n\1");

    EXPECT_THAT(play({"--spawn", "Idler", "--save", path("none/slot")}).err, HasSubstr("cannot write the file"));
    EXPECT_EQ(play({"--resume", path("slot"), "--scene", "Main"}).status, 2);
    EXPECT_EQ(play({"--verify-replay", "--watch"}).status, 2);
}

} // namespace
} // namespace creator::testing
