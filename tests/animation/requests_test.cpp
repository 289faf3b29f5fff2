#include "rigs.hpp"
#include "stage.hpp"

#include <creator/snapshot.hpp>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Idle loops. Swing lasts a second, and "Go" starts it, also from itself.
AnimatorSetup fighter(bool returns = true)
{
    AnimatorState swing{"Swing", {1}, {on("Go", "Swing")}};
    if (returns) {
        swing.transitions.push_back(at_exit(1, "Idle"));
    }
    return machine({layer_of({{"Idle", {0}, {on("Go", "Swing")}, "Idle"}, swing})}, {trigger("Go")},
                   {{"", true, 1.0F, {{"A", 0.5F}}}, {"", false, 1.0F}});
}

/// The sixteenths of a second until a new wait ends, for one who looks every `interval` of them. At most 200.
int sixteenths_until(Stage& stage, Name state, float progress, int interval = 1)
{
    StateWait wait;
    int steps = 0;
    for (; steps < 200 && !stage.animator->wait_for(wait, state, 0, progress); steps += interval) {
        stage.step(1.0 / 16, interval);
    }
    return steps;
}

TEST(Requests, ALoopThatPlaysGoesOnUnlessAProgressIsGiven)
{
    Stage stage(fighter());
    stage.tell_of({"Idle"});
    for (int frame = 0; frame < 22; ++frame) {
        stage.animator->cross_fade("Idle", frame % 2 == 0 ? 0 : 0.2F);
        stage.step(0.1);
    }
    EXPECT_THAT(stage.heard(), ElementsAre("enter Idle", "A", "A"));
    stage.animator->play("Idle", 0, 0.0F);
    stage.step(0.1);
    EXPECT_THAT(stage.heard(), ElementsAre("exit Idle", "enter Idle"));
    for (int round = 0; round < 2; ++round) {
        stage.animator->play("Swing");
        stage.step(0.25);
        EXPECT_FLOAT_EQ(stage.animator->status().progress, 0.25F);
    }
}

TEST(Waits, EndAtTheFirstLookAfterTheEntryAskedForGotThatFar)
{
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Stage stage(fighter(random.below(2) != 0));
        for (int swing = 0; swing < 8; ++swing) {
            stage.step(1.0 / 16, static_cast<int>(random.below(3) * random.below(12)));
            random.below(2) != 0 ? stage.animator->set_trigger("Go") : stage.animator->play("Swing");
            const auto wanted = static_cast<int>(random.below(17));
            const auto interval = static_cast<int>(1 + (random.below(2) * random.below(40)));
            const int looks = (std::max(wanted, 1) + interval - 1) / interval;
            ASSERT_EQ(sixteenths_until(stage, "Swing", static_cast<float>(wanted) / 16, interval), looks * interval)
                << "seed " << seed;
        }
    }
}

TEST(Waits, OneThatIsOverDoesNotCountAgain)
{
    for (const bool returns : {false, true}) {
        Stage stage(fighter(returns));
        stage.animator->play("Swing");
        EXPECT_EQ(sixteenths_until(stage, "Swing", 0.5F), 8);
        EXPECT_EQ(sixteenths_until(stage, "Swing", 0.5F), 200);
    }
}

TEST(Waits, SeveralMayFollowOneSwingHoweverLateTheyLook)
{
    for (const int interval : {1, 14, 50}) {
        Stage stage(fighter());
        stage.animator->set_trigger("Go");
        const int first = sixteenths_until(stage, "Swing", 0.25F, interval);
        EXPECT_EQ(first + sixteenths_until(stage, "Swing", 0.75F, interval), std::max(interval, 12));
    }
}

TEST(Waits, ALoopIsAwaitedAtItsNextPassAndAtOnceForNoProgressUnlessItIsAboutToEnd)
{
    Stage stage(fighter());
    stage.step(2.75);
    EXPECT_EQ(sixteenths_until(stage, "Idle", 0.5F), 12);
    EXPECT_EQ(sixteenths_until(stage, "Idle", 0), 0);
    stage.animator->set_trigger("Go");
    EXPECT_EQ(sixteenths_until(stage, "Idle", 0), 17);
}

TEST(Waits, OneGoesOnThroughARestartAndAChangedProgramButNotPastAnotherState)
{
    Stage stage(fighter());
    StateWait wait;
    const auto is_over_after = [&](double seconds) {
        stage.step(seconds);
        return stage.animator->wait_for(wait, "Swing", 0, 0.75F);
    };
    EXPECT_FALSE(is_over_after(0.1));
    for (int round = 0; round < 3; ++round) {
        stage.animator->set_trigger("Go");
        EXPECT_FALSE(is_over_after(0.5));
    }
    stage.animator->set_program(stage.compile(fighter(false)));
    EXPECT_FALSE(is_over_after(0.1));
    stage.animator->play("Idle");
    stage.step(0.1);
    stage.animator->play("Swing");
    EXPECT_TRUE(is_over_after(0.1));
}

TEST(Waits, OneGoesOnThroughARestoreAndSoDoesAHold)
{
    Stage stage;
    const EntityRef entity = stage.world.create();
    stage.animator = add_animator(stage.world, entity, stage.compile(fighter()));
    StateWait wait;
    EXPECT_FALSE(stage.animator->wait_for(wait, "Swing", 0, 0.5F));
    stage.animator->stop_animation(0.25F);
    Diagnostics diagnostics;
    const std::optional<Snapshot> snapshot = Snapshot::take(stage.world, diagnostics);
    ASSERT_TRUE(snapshot && snapshot->restore(stage.world, diagnostics));
    stage.animator = stage.world.get<Animator>(entity);
    stage.step(0.125);
    EXPECT_EQ(stage.animator->status().progress, 0);
    stage.animator->set_trigger("Go");
    stage.step(1.0 / 16, 40);
    EXPECT_EQ(stage.animator->current_state().text, "Idle");
    EXPECT_TRUE(stage.animator->wait_for(wait, "Swing", 0, 0.5F));
}

TEST(ClipNames, AnAliasLeavesAClipItsNameItsDefaultsAndTheOthersTheirIndices)
{
    AnimatorSetup setup = machine(
        {layer_of(
            {{"Run", {.name = "Run"}}, {"Bite", {.name = "Bite"}}, {"Third", {2}}, {"Walk", {.name = "Rig|Walk"}}})},
        {}, {{.name = "Bite", .looping = false, .events = {{"A", 0.5F}}, .source_clip = "Run"}, {"Walk", false}});
    setup.model =
        figure({slide("Rig|Run", {"Hips"}, Vec3(0), {4, 0, 0}), slide("Rig|Walk", {"Hips"}, Vec3(0), {0, 4, 0}),
                slide("Rig|Jump", {"Hips"}, Vec3(0), {0, 0, 4})});
    Stage stage(setup);
    for (const auto& [state, place] :
         {std::pair("Run", Vec3(1, 0, 0)), {"Bite", {4, 0, 0}}, {"Third", {0, 0, 1}}, {"Walk", {0, 4, 0}}}) {
        stage.animator->play(state);
        stage.step(1.25);
        EXPECT_THAT(stage.joint("Hips"), IsNear(place, 1e-3F)) << state;
    }
    EXPECT_THAT(stage.heard(), ElementsAre("A"));
    EXPECT_THAT(stage.log->reports, IsEmpty());
}

} // namespace
} // namespace creator::testing
