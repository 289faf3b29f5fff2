#include "stage.hpp"

#include <stdexcept>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

AnimatorSetup one_clip(bool looping, std::vector<ClipEvent> events, float speed = 1)
{
    return machine({layer_of({{.name = "A", .clip = {0}, .speed = speed}})}, {},
                   {{"", looping, 1.0F, std::move(events)}});
}

TEST(ClipEvents, OneAtTheEndFiresOnceBeforeTheStateExits)
{
    for (const bool looping : {false, true}) {
        for (const int rate : {7, 10, 60, 240}) {
            Stage stage(machine({layer_of({{"Swing", {0}, {at_exit(1, "Idle")}, "Swing"}, {"Idle", {1}}})}, {},
                                {{"", looping, 1.0F, {{"A", 1}}}, {.length = 1.0F}}));
            stage.tell_of({"Swing"});
            stage.step(1.0 / rate, 3 * rate);
            EXPECT_THAT(stage.heard(), ElementsAre("enter Swing", "A", "exit Swing")) << rate;
        }
    }
}

TEST(ClipEvents, OneAtTheStartFiresOnEachEntryButNotInAStepOfZero)
{
    for (const bool looping : {false, true}) {
        Stage stage(one_clip(looping, {{"A", 0}, {"B", 1}}));
        for (int entry = 0; entry < 3; ++entry) {
            stage.animator->play("A", 0, 0.0F);
            stage.step(0);
            EXPECT_THAT(stage.heard(), IsEmpty());
            stage.step(0.1, 2);
            EXPECT_THAT(stage.heard(), ElementsAre("A"));
        }
    }
}

TEST(ClipEvents, LandingExactlyOnOneFiresItOnce)
{
    Stage stage(one_clip(true, {{"A", 0.5F}}));
    stage.step(0.01, 50);
    EXPECT_THAT(stage.heard(), ElementsAre("A"));
    stage.step(0);
    stage.step(0.01, 50);
    EXPECT_THAT(stage.heard(), IsEmpty());
}

TEST(ClipEvents, AStepLongerThanTheClipCoversEveryPass)
{
    Stage stage(one_clip(true, {{"C", 1}, {"B", 0.5F}, {"A", 0}}));
    stage.step(2.25);
    EXPECT_THAT(stage.heard(), ElementsAre("A", "B", "C", "A", "B", "C", "A"));
}

TEST(ClipEvents, NoneFireAtSpeedZeroAndAllInReverseBelowIt)
{
    Stage still(one_clip(true, {{"A", 0.25F}}, 0));
    still.step(0.5, 5);
    EXPECT_THAT(still.heard(), IsEmpty());
    Stage backward(one_clip(true, {{"A", 0.25F}, {"B", 0.75F}}, -1));
    backward.step(1.5);
    EXPECT_THAT(backward.heard(), ElementsAre("B", "A", "B"));
}

TEST(ClipEvents, TheyReachTheEntityThenItsParentAndNoFurther)
{
    Stage stage(one_clip(false, {{"A", 0.1F}, {"Unknown", 0.2F}, {"B", 0.3F}}));
    const EntityRef grandparent = stage.world.create();
    const EntityRef parent = stage.world.create("", grandparent);
    stage.world.set_parent(stage.entity, parent);
    stage.world.add<Listener>(parent)->prefix = "parent ";
    stage.world.add<Listener>(grandparent)->prefix = "grandparent ";
    stage.step(1);
    EXPECT_THAT(stage.heard(), ElementsAre("A", "parent A", "B", "parent B"));
}

TEST(ClipEvents, AFadingClipFiresUntilItsFadeEnds)
{
    Stage stage(machine({layer_of({{"From", {0}}, {"To", {1}}})}, {},
                        {{"", true, 1.0F, {{"A", 0.2F}, {"B", 0.6F}}}, {"", true, 1.0F, {{"C", 0.1F}, {"D", 0.7F}}}}));
    stage.animator->cross_fade("To", 0.5F);
    stage.step(0.9);
    EXPECT_THAT(stage.heard(), ElementsAre("C", "A", "D"));
}

/// Two layers, one of them fading, over clips whose events often coincide with each other and with the ends.
AnimatorSetup random_event_machine(Random& random)
{
    std::vector<ClipSettings> clips;
    for (int clip = 0; clip < 3; ++clip) {
        clips.push_back({"", random.below(3) != 0, 0.25F * static_cast<float>(1 + random.below(6))});
        for (std::uint32_t left = random.below(5); left > 0; --left) {
            const float key = random.below(2) != 0 ? static_cast<float>(random.below(5)) / 4 : random.unit();
            clips.back().events.push_back({std::string(1, static_cast<char>('A' + random.below(4))), key});
        }
    }
    const float speed = random.below(4) == 0 ? -1.0F : 2.0F;
    return machine({layer_of({{"From", {0}, {at_exit(0, "To", random.unit())}}, {"To", {1}}}),
                    layer_of({{.name = "Other", .clip = {2}, .speed = speed}})},
                   {}, std::move(clips));
}

TEST(ClipEvents, AnySplitOfTheSameTimeGivesTheSameEvents)
{
    std::size_t fired = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random(seed);
        const AnimatorSetup setup = random_event_machine(random);
        const double seconds = 0.25 * (1 + random.below(16));
        Stage whole(setup);
        whole.step(seconds);
        Stage split(setup);
        for (const double step : random_split(random, seconds)) {
            split.step(step);
        }
        fired += whole.log->lines.size();
        ASSERT_EQ(split.heard(), whole.heard()) << "seed " << seed;
    }
    EXPECT_GT(fired, 2000U);
}

AnimatorSetup two_told_states()
{
    return machine({layer_of({{"One", {0}, {on("Go", "Two", 1)}, "One"}, {"Two", {1}, {on("Go", "Two")}, "Two"}})},
                   {trigger("Go")}, {{.length = 1.0F}, {"", true, 1.0F, {{"A", 0}}}});
}

TEST(StateBehaviours, UpdateComesOnlyBetweenEnterAndExit)
{
    Stage stage(two_told_states());
    stage.tell_of({"One", "Two"}, true);
    stage.step(0.1);
    EXPECT_THAT(stage.heard(), ElementsAre("enter One", "update One"));
    stage.animator->set_trigger("Go");
    stage.step(0.1, 2);
    EXPECT_THAT(stage.heard(), ElementsAre("exit One", "enter Two", "update Two", "A", "update Two"));
    stage.animator->set_trigger("Go");
    stage.step(0.1);
    EXPECT_THAT(stage.heard(), ElementsAre("exit Two", "enter Two", "update Two", "A"));
    stage.world.destroy(stage.entity);
    stage.step(0.1);
    EXPECT_THAT(stage.heard(), ElementsAre("exit Two"));
}

TEST(StateBehaviours, AnInitialStateThatIsLeftAtOnceIsEnteredAndExited)
{
    Stage stage(two_told_states());
    stage.tell_of({"One", "Two"});
    stage.animator->set_trigger("Go");
    stage.step(0.1);
    stage.world.end();
    EXPECT_THAT(stage.heard(), ElementsAre("enter One", "exit One", "enter Two", "A", "exit Two"));
}

TEST(StateBehaviours, OneThatDestroysItsEntityEndsItsDeliveries)
{
    struct Fatal : StateBehaviour {
        void exit() override { world().destroy(entity()); }
    };
    Stage stage(two_told_states());
    register_state_behaviour<Fatal>(stage.world, "One");
    stage.tell_of({"Two"}, true);
    stage.animator->set_trigger("Go");
    stage.step(0.1, 2);
    EXPECT_THAT(stage.heard(), IsEmpty());
    EXPECT_THAT(animators(stage.world), IsEmpty());
}

TEST(StateBehaviours, OneMayAddAnimatorsWhileItRuns)
{
    struct Breeder : StateBehaviour {
        void enter() override
        {
            for (int i = 0; i < 300 && world().time().frame == 1; ++i) {
                add_animator(world(), world().create(), animator().program());
            }
            world().print("enter");
        }
    };
    Stage stage(two_told_states());
    register_state_behaviour<Breeder>(stage.world, "One");
    stage.step(0.1);
    EXPECT_EQ(stage.heard().size(), 1U);
    stage.step(0.1);
    EXPECT_EQ(stage.heard().size(), 300U);
}

TEST(StateBehaviours, OneThatThrowsOrIsMissingIsReportedOnce)
{
    struct Faulty : StateBehaviour {
        void update(float /*dt*/) override { throw std::runtime_error("boom"); }
    };
    Stage stage(two_told_states());
    register_state_behaviour<Faulty>(stage.world, "One");
    stage.step(0.1, 3);
    stage.animator->set_trigger("Go");
    stage.step(0.1, 3);
    EXPECT_THAT(stage.log->reports, ElementsAre(HasSubstr("'Two', which does not exist"),
                                                HasSubstr("on entity 'Hero' threw in update: boom")));
    stage.tell_of({"Two"});
    stage.step(0.1);
    EXPECT_THAT(stage.heard(), ElementsAre("A", "enter Two"));
}

TEST(ChangedPrograms, StateProgressValuesAndBehavioursAreKeptByName)
{
    Stage stage(machine({layer_of({{"One", {0}}, {"Two", {1}, {}, "Two"}})}, {{"Speed"}, flag("Retyped")}));
    stage.tell_of({"Two"});
    stage.animator->play("Two");
    stage.animator->set_float("Speed", 3);
    stage.animator->set_bool("Retyped", true);
    stage.step(0.25);
    stage.animator->set_program(stage.compile(machine({layer_of({{"New", {0}}, {"One", {0}}, {"Two", {1}, {}, "Two"}})},
                                                      {{"Retyped", ParameterType::Int, 0, 7}, {"Speed"}})));
    stage.step(0.25);
    EXPECT_EQ(stage.state(), "Two");
    EXPECT_FLOAT_EQ(stage.animator->status().progress, 0.5F);
    EXPECT_EQ(stage.animator->get_float("Speed"), 3);
    EXPECT_EQ(stage.animator->get_int("Retyped"), 7);
    stage.world.end();
    EXPECT_THAT(stage.heard(), ElementsAre("enter Two", "exit Two"));
}

TEST(ChangedPrograms, AStateThatIsGoneIsExitedForTheInitialOne)
{
    Stage stage(machine({layer_of({{"One", {0}, {}, "One"}})}));
    stage.tell_of({"One", "Two"});
    stage.step(0.1);
    stage.animator->set_program(stage.compile(machine({layer_of({{"Two", {0}, {}, "Two"}})})));
    stage.step(0.1);
    EXPECT_THAT(stage.heard(), ElementsAre("enter One", "exit One", "enter Two"));
}

TEST(ChangedPrograms, AChangeFromAHookWaitsForTheNextStep)
{
    struct Switcher : StateBehaviour {
        void enter() override { animator().set_program(nullptr); }
        void exit() override { world().print("exit"); }
    };
    Stage stage(machine({layer_of({{"One", {0}, {}, "Switcher"}})}, {}, {{"", true, 1.0F, {{"A", 0}}}}));
    register_state_behaviour<Switcher>(stage.world, "Switcher");
    stage.step(0.1, 2);
    EXPECT_THAT(stage.heard(), ElementsAre("A", "exit"));
    EXPECT_EQ(stage.state(), "");
}

} // namespace
} // namespace creator::testing
