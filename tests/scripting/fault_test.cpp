#include "script_fixture.hpp"

#include <chrono>
#include <thread>

namespace creator::testing {
namespace {

Lines errors_among(Lines reports)
{
    std::erase_if(reports, [](const std::string& line) { return line.find("error: ") == std::string::npos; });
    return reports;
}

class ScriptFault : public ScriptTest, public ::testing::WithParamInterface<std::string> {
protected:
    /// Plays until there is an error, which may come from another thread, and then some more.
    Lines errors_of_a_run()
    {
        for (int frame = 0; frame < 5000 && world.error_count() == 0; ++frame) {
            play();
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
        EXPECT_THAT(play(3), ElementsAre("steady", "steady", "steady"));
        return errors_among(reports());
    }
};

TEST_P(ScriptFault, IsReportedOnceWithEntityFileAndLineWhileOthersGoOn)
{
    spawn("Crew", {GetParam(), "Steady"});
    EXPECT_THAT(errors_of_a_run(),
                ElementsAre(AllOf(ContainsRegex("Faults.cs:7:[0-9]+: error: InvalidOperationException: boom, in "),
                                  HasSubstr(GetParam()), HasSubstr("on entity 'Crew'"))));
}

INSTANTIATE_TEST_SUITE_P(Places, ScriptFault,
                         ::testing::Values("BadConstructor", "BadStatic", "BadAwake", "BadUpdate", "BadEvent",
                                           "BadAsync", "BadAfterYield", "BadAfterWork", "BadCondition", "BadCleanup"),
                         [](const auto& place) { return place.param; });

TEST_F(ScriptFault, OfAnIndexInAnAsyncMethodHasAPlace)
{
    spawn("Crew", {"Overreacher", "Steady"});
    EXPECT_THAT(errors_of_a_run(), ElementsAre(ContainsRegex("Faults.cs:[0-9]+:[0-9]+: error: IndexOutOfRange")));
}

TEST_F(ScriptFault, ACancellationOfTheGamesOwnReachesItsCatchClause)
{
    EXPECT_THAT(run("Skipper", 5), ElementsAre("True Canceled", "True Canceled"));
}

TEST_F(ScriptFault, OnAScriptsThreadIsReported)
{
    spawn("Crew", {"BadThread", "Steady"});
    EXPECT_THAT(errors_of_a_run(), ElementsAre(ContainsRegex("Faults.cs:7:.*boom, in a script's thread")));
}

TEST_F(ScriptFault, InATaskThatNothingAwaitsIsReported)
{
    spawn("Crew", {"BadTask", "Steady"});
    EXPECT_THAT(errors_of_a_run(), ElementsAre(ContainsRegex("Faults.cs:7:.*boom, in a task that nothing awaited")));
}

TEST_F(ScriptFault, InATaskThatNoCollectionFindsIsReportedAtTheEnd)
{
    spawn("Crew", {"QuietBadTask"});
    play(3);
    world.end();
    EXPECT_EQ(world.error_count(), 1U);
    EXPECT_THAT(reports(), ::testing::Contains(HasSubstr("boom, in a task that nothing awaited")));
}

TEST_F(ScriptFault, InATaskThatIsKeptIsReportedUnlessItIsAwaitedInTime)
{
    spawn("Crew", {"KeptBadTask"});
    play(10);
    world.end();
    EXPECT_THAT(errors_among(reports()),
                ElementsAre(HasSubstr("lost, in a task that nothing awaited, of KeptBadTask on entity 'Crew'"),
                            HasSubstr("away, in a task that nothing awaited")));
}

TEST_F(ScriptFault, AfterAnAwaitSparesTheScriptThatResumedIt)
{
    spawn("Crew", {"Publisher", "BadAwaiter"});
    play(2);
    EXPECT_THAT(play(), ElementsAre("publisher 3"));
    EXPECT_THAT(errors_among(reports()), ElementsAre(HasSubstr("boom, in BadAwaiter on entity 'Crew'")));
}

TEST_F(ScriptFault, InAnAwaitedMethodBelongsToThatMethodsScript)
{
    spawn("Crew", {"Employer"});
    play(3);
    EXPECT_THAT(play(), ElementsAre("steady"));
    EXPECT_THAT(errors_among(reports()), ElementsAre(HasSubstr("boom, in BadWorker on entity 'Crew'")));
}

TEST_F(ScriptFault, InAHandlerSparesTheScriptThatRaisedTheEvent)
{
    spawn("Crew", {"Publisher", "BadSubscriber"});
    EXPECT_THAT(play(4), ElementsAre("publisher 1", "publisher 2", "publisher 3", "publisher 4"));
    EXPECT_THAT(errors_among(reports()), ElementsAre(HasSubstr("in Tests.BadSubscriber, called by Publisher")));
}

TEST_F(ScriptFault, ShowsItsCallersWithoutRepeatingTheCause)
{
    run("BadUpdate");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("boom"), ContainsRegex("Faults.cs:[0-9]+:[0-9]+: note: called from "
                                                                        "Tests.BadUpdate.Update$")));
}

TEST_F(ScriptFault, InAnAddedComponentSparesTheScriptThatAddedIt)
{
    EXPECT_THAT(run("BadParent", 2), ElementsAre("parent goes on"));
    EXPECT_THAT(errors_among(reports()), ElementsAre(HasSubstr("BadAwake.Awake on entity 'Child'")));
}

TEST_F(ScriptFault, OfACrowdIsCountedAndSparesTheRestOfTheType)
{
    for (int i = 0; i < 100; ++i) {
        spawn(i == 50 ? "Healthy" : "Sick", {"BadUpdate"});
    }
    EXPECT_THAT(play(2), ElementsAre("healthy", "healthy"));
    EXPECT_EQ(errors_among(reports()).size(), 20U);
    world.end();
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("79 more scripts threw InvalidOperationException here")));
}

TEST(ScriptWatchdog, NamesAScriptThatDoesNotReturn)
{
    for (const std::string script : {"StuckUpdate", "StuckSpawning", "StuckAfterWork"}) {
        ScriptedWorld game;
        const auto release = [&](const Diagnostic& stuck) {
            if (stuck.cause.find(script) != std::string::npos) {
                game.folder.write("release", to_string(stuck));
            }
        };
        game.attach({.stuck_seconds = 0.25, .on_stuck = release});
        game.spawn((game.folder.path() / "release").string(), {"Mover", script});
        while (!game.world.quit_requested()) {
            game.play();
        }
        EXPECT_THAT(game.folder.read("release"),
                    HasSubstr("warning: the frame has been stuck in the script " + script));
    }
}

using ScriptScope = ScriptTest;

TEST_F(ScriptScope, WaitsEndOnThePredictedFrames)
{
    EXPECT_THAT(run("Waiter", 20), ElementsAre("delay 7", "next 8", "until 12", "zero 13"));
}

TEST_F(ScriptScope, ADelayIsInGameTime)
{
    world.set_time_scale(0);
    EXPECT_THAT(run("Waiter", 100), IsEmpty());
    world.set_time_scale(0.5F);
    EXPECT_THAT(play(12), ElementsAre("delay 112"));
}

TEST_F(ScriptScope, EndsWithItsOwner)
{
    const EntityRef sleeper = spawn("Sleeper", {"Sleeper"});
    play(30);
    EXPECT_THAT(run("Ringer"), ElementsAre("rung"));
    world.destroy(sleeper);
    EXPECT_THAT(play(), ElementsAre("delay ended on Sleeper", "token ended on Sleeper"));
    EXPECT_THAT(run("Ringer", 100), IsEmpty());
}

TEST_F(ScriptScope, LoopsThatSwallowTheirCancellationStillStop)
{
    const EntityRef stubborn = spawn("Subject", {"Stubborn"});
    play(2);
    world.destroy(stubborn);
    EXPECT_THAT(play(2), ElementsAre("the race ended"));
}

TEST_F(ScriptScope, OnlyFinallyBlocksRunAfterItsEndWhateverIsAwaited)
{
    const EntityRef bomb = spawn("Subject", {"Bomb"});
    play(2);
    world.destroy(bomb);
    EXPECT_THAT(play(), ElementsAre("any defused", "signal defused"));
    EXPECT_THAT(run("Detonator", 2), IsEmpty());
}

TEST_F(ScriptScope, AWaitThatIsDueInTheFrameOfDestructionDoesNotResume)
{
    const EntityRef waiter = spawn("Subject", {"Waiter"});
    play(6);
    world.destroy(waiter);
    EXPECT_THAT(play(5), IsEmpty());
}

TEST_F(ScriptScope, EndsWithTheWorld)
{
    run("Sleeper");
    world.end();
    EXPECT_THAT(play(0), ElementsAre("delay ended on Subject", "token ended on Subject"));
}

TEST_F(ScriptScope, WorkOutlivesTheScriptThatMerelyStartedIt)
{
    spawn("Enemy", {"Enemy"});
    EXPECT_THAT(run("Bullet", 10), ElementsAre("enemy died"));
}

TEST_F(ScriptScope, AnotherThreadMayLogButNotUseTheWorld)
{
    spawn("Subject", {"Worker"});
    for (int frame = 0; frame < 5000 && !world.quit_requested(); ++frame) {
        world.step(0.01);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    EXPECT_THAT(play(0),
                ::testing::UnorderedElementsAre("from a thread", HasSubstr("only on the game thread"), "back=True"));
}

} // namespace
} // namespace creator::testing
