// Scripts that are saved and restored by the same build.

#include "fixture.hpp"

namespace creator::testing {
namespace {

TEST(ScriptSnapshots, ResumeExactlyFromEveryFrameInThisWorldAndAnother)
{
    constexpr int frames = 30;
    const SagaWorld game;
    game.start_saga();
    std::vector<Snapshot> cuts;
    std::vector<Lines> story;
    for (int frame = 0; frame < frames; ++frame) {
        cuts.push_back(frame % 2 == 0 ? game.take() : game.save());
        story.push_back(game.play());
    }
    const std::uint64_t hash = game.world->hash();

    const SagaWorld unbroken;
    unbroken.start_saga();
    for (const Lines& lines : story) {
        ASSERT_EQ(unbroken.play(), lines) << "saving changed the game";
    }
    for (const SagaWorld* resumed : {&game, &unbroken}) {
        for (int cut = 0; cut < frames; ++cut) {
            ASSERT_EQ(resumed->restore(cuts[cut]), "") << cut;
            for (int frame = cut; frame < frames; ++frame) {
                ASSERT_EQ(resumed->play(), story[frame]) << "frame " << frame << " after the cut at " << cut;
            }
            ASSERT_EQ(resumed->world->hash(), hash) << cut;
        }
    }
}

TEST(ScriptSnapshots, FailByTypeAndFieldForWhatCannotBeHeld)
{
    const SagaWorld game;
    game.spawn("Unsavable");
    game.play();
    Diagnostics diagnostics;
    EXPECT_FALSE(Snapshot::take(*game.world, diagnostics));
    EXPECT_THAT(printed(diagnostics),
                AllOf(HasSubstr("Unsavable.Shared holds a MemoryStream"), HasSubstr("Unsavable.Worker holds a Thread"),
                      HasSubstr("Unsavable.Clocks holds a Stopwatch"), HasSubstr("Unsavable.Address holds an IntPtr"),
                      HasSubstr("Unsavable.Reflected holds a delegate of the method GC.WaitForPendingFinalizers"),
                      HasSubstr("Unsavable.Joined holds a Task.WhenAll"), Not(HasSubstr("Held")),
                      HasSubstr("[NotSaved]"), HasSubstr("Scope.Delay"), HasSubstr("Time.Elapsed"),
                      Not(HasSubstr("Nowhere"))));
    EXPECT_THAT(printed(diagnostics), AllOf(HasSubstr("Unsavable.Wrapped holds a task of work outside the game"),
                                            HasSubstr("Unsavable.Each holds a Task.WhenEach of work outside")));
}

TEST(ScriptSnapshots, FailWhileAThreadWorksThatNoMarkedFieldHolds)
{
    const SagaWorld game;
    game.spawn("Miner");
    game.play();
    Diagnostics diagnostics;
    EXPECT_FALSE(Snapshot::take(*game.world, diagnostics));
    EXPECT_THAT(printed(diagnostics), AllOf(HasSubstr("work that another thread is doing"), HasSubstr("[NotSaved]")));
    for (int frame = 2; frame <= 3; ++frame) {
        game.play();
        EXPECT_GT(game.take().size(), 0U);
    }
}

TEST(ScriptSnapshots, OfALargeWorldAreTakenAndRestoredOnTwoThreads)
{
    const SagaWorld game;
    game.start_saga();
    for (int entity = 0; entity < 2500; ++entity) {
        game.spawn("Tally");
    }
    game.play(3);
    const Snapshot snapshot = game.take();
    const Lines story = game.play(3);
    const std::uint64_t hash = game.world->hash();
    EXPECT_EQ(game.restore(snapshot), "");
    EXPECT_EQ(game.play(3), story);
    EXPECT_EQ(game.world->hash(), hash);
}

TEST(ScriptSnapshots, StartWhatIsNotSavedAgainAndCallNoHookButOnRestored)
{
    const SagaWorld game;
    game.spawn("Excused");
    EXPECT_THAT(game.play(), ElementsAre("awake", "1 fresh+opened True True 1"));
    const Snapshot snapshot = game.save();
    game.play(3);
    EXPECT_EQ(game.restore(snapshot), "");
    EXPECT_THAT(game.play(),
                ElementsAre("restored, file False, the last one open False", "2 fresh+opened True True 1"));
}

TEST(ScriptSnapshots, HoldAChainOfAnyLength)
{
    const SagaWorld game;
    game.spawn("LongChain");
    game.play();
    EXPECT_EQ(game.restore(game.save()), "");
    EXPECT_THAT(game.play(), ElementsAre("300000"));
}

TEST(ScriptSnapshots, MoveASubscriptionToAnEventThatTheyDoNotHold)
{
    const SagaWorld game;
    game.spawn("Outsider");
    game.play();
    const Snapshot snapshot = game.take();
    game.play(3);
    EXPECT_EQ(game.restore(snapshot), "");
    EXPECT_THAT(game.play(), ElementsAre("ring 2"));
}

TEST(ScriptSnapshots, NeverResumeACallOfTheAbandonedFuture)
{
    const SagaWorld game;
    game.spawn("Lingering");
    game.play();
    const Snapshot snapshot = game.take();
    game.play(3);
    EXPECT_EQ(game.restore(snapshot), "");
    EXPECT_THAT(game.play(3), ElementsAre("token True"));
}

TEST(ScriptSnapshots, TakeTheLastResultBack)
{
    const SagaWorld game;
    game.saves.write("broken.save", "not a snapshot");
    game.spawn("Toast");
    const Snapshot snapshot = game.take();
    EXPECT_THAT(game.play(2), ElementsAre("nothing new", "loaded broken"));
    EXPECT_EQ(game.restore(snapshot), "");
    EXPECT_THAT(game.play(2), ElementsAre("nothing new", "loaded broken"));
    EXPECT_THAT(game.reports(), ::testing::Each(HasSubstr("broken.save")));
}

TEST(ScriptSnapshots, SlotsAreSavedListedLoadedAndDeletedByScripts)
{
    const SagaWorld game;
    game.saves.write("broken.save", "not a snapshot");
    game.spawn("SaveMenu");
    EXPECT_THAT(game.play(4), ElementsAre("True False True True", "Chapter één 1 True True ../first",
                                          "restored with 10", "True True 20 True False 0", "broken False 30"));
    EXPECT_THAT(game.reports(), ElementsAre(HasSubstr("broken.save")));
}

} // namespace
} // namespace creator::testing
