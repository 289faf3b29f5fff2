#include "stage.hpp"

#include <cmath>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Transitions, AnUnusedTriggerDoesNotFireLater)
{
    Stage stage(
        machine({layer_of({{"Busy", {0}, {at_exit(2, "Idle")}}, {"Idle", {1}, {on("Jump", "Air")}}, {"Air", {2}}})},
                {trigger("Jump")}));
    stage.animator->set_trigger("Jump");
    EXPECT_TRUE(stage.animator->get_bool("Jump"));
    stage.step(0.1, 30);
    EXPECT_EQ(stage.state(), "Idle");
    stage.animator->set_trigger("Jump");
    stage.step(0.1);
    EXPECT_EQ(stage.state(), "Air");
}

TEST(Transitions, EveryLayerSeesATriggerAndTakesOneTransitionAStep)
{
    const AnimatorLayer layer = layer_of({{"A", {0}, {on("Go", "B")}}, {"B", {1}, {on("Go", "C")}}, {"C", {2}}});
    Stage stage(machine({layer, layer}, {trigger("Go")}));
    stage.animator->set_trigger("Go");
    stage.step(0.1, 3);
    EXPECT_EQ(stage.state(0) + stage.state(1), "BB");
}

TEST(Transitions, AHeldAnyStateConditionEntersOnce)
{
    Stage stage(machine({layer_of({any_state({on("dead", "Dead", 0.5F)}), {"Idle", {0}}, {"Dead", {1}, {}, "Dead"}})},
                        {flag("dead")}));
    stage.tell_of({"Dead"});
    stage.animator->set_bool("dead", true);
    stage.step(1.0 / 60, 100);
    EXPECT_THAT(stage.heard(), ElementsAre("enter Dead"));
}

TEST(Transitions, AnyStateComesFirstAndNeedsProgressStrictlyPastItsExitTime)
{
    Stage stage(machine({layer_of({{"Idle", {0}, {at_exit(0.75F, "Own")}},
                                   any_state({at_exit(0.5F, "Forced")}),
                                   {"Own", {1}},
                                   {"Forced", {2}}})}));
    stage.step(0.25, 3);
    EXPECT_EQ(stage.state(), "Idle");
    stage.step(0.25);
    EXPECT_EQ(stage.state(), "Forced");
    EXPECT_EQ(stage.animator->status().transition_owner, 1);
}

TEST(Transitions, AnExitTimeIsTakenByTheFirstStepThatFindsItCovered)
{
    for (const bool looping : {false, true}) {
        for (const float exit_time : {0.0F, 0.003F, 1.0F}) {
            for (const int rate : {10, 60, 100, 240}) {
                Stage stage(machine({layer_of({{"A", {0}, {at_exit(exit_time, "B")}}, {"B", {0}}})}, {},
                                    {{"", looping, 1.0F}}));
                stage.step(1.0 / rate, static_cast<int>(std::ceil(double{exit_time} * rate)));
                EXPECT_EQ(stage.state(), "A") << exit_time << " at " << rate;
                stage.step(1.0 / rate);
                EXPECT_EQ(stage.state(), "B") << exit_time << " at " << rate;
            }
        }
    }
}

TEST(Transitions, AStepThatJumpsOverTheExitTimeOfALoopStillTakesIt)
{
    Stage stage(machine({layer_of({{"A", {0}, {at_exit(0.9F, "B")}}, {"B", {1}}})}));
    stage.step(0.6, 3);
    EXPECT_EQ(stage.state(), "B");
}

TEST(Transitions, AConditionWithAnExitTimeWaitsForThatPartOfEachPass)
{
    AnimatorTransition both = on("Go", "B");
    both.has_exit_time = true;
    both.exit_time = 0.5F;
    Stage stage(machine({layer_of({{"A", {0}, {both}}, {"B", {1}}})}, {flag("Go")}));
    stage.step(0.1, 11);
    stage.animator->set_bool("Go", true);
    stage.step(0.1, 4);
    EXPECT_EQ(stage.state(), "A");
    stage.step(0.1);
    EXPECT_EQ(stage.state(), "B");
}

TEST(Transitions, ConditionsAreOredUnlessAllMustMatch)
{
    for (const bool match_all : {false, true}) {
        const AnimatorTransition transition{"B", {{"X"}, {"Y"}}, match_all};
        Stage stage(machine({layer_of({{"A", {0}, {transition}}, {"B", {1}}})}, {flag("X"), flag("Y")}));
        stage.step(0.1);
        EXPECT_EQ(stage.state(), "A");
        stage.animator->set_bool("Y", true);
        stage.step(0.1);
        EXPECT_EQ(stage.state(), match_all ? "A" : "B");
        stage.animator->set_bool("X", true);
        stage.step(0.1);
        EXPECT_EQ(stage.state(), "B");
    }
}

TEST(Transitions, TheParameterTypePicksTheTest)
{
    const auto passing = [](const AnimatorParameter& parameter) {
        std::string passed;
        for (int number = 0; number <= 6; ++number) {
            const AnimatorTransition transition{"B", {{"P", static_cast<Comparison>(number), 2, 2}}};
            Stage stage(machine({layer_of({{"A", {0}, {transition}}, {"B", {1}}})}, {parameter}));
            stage.step(0.1);
            passed += stage.state() == "B" ? std::to_string(number) : "";
        }
        return passed;
    };
    EXPECT_EQ(passing({"P", ParameterType::Float, 2.5F}), "03");
    EXPECT_EQ(passing({"P", ParameterType::Float, 2}), "2");
    EXPECT_EQ(passing({"P", ParameterType::Int, 0, -1}), "13");
    EXPECT_EQ(passing({"P", ParameterType::Bool, 0, 0, true}), "4");
    EXPECT_EQ(passing({"P", ParameterType::Bool}), "5");
    EXPECT_EQ(passing({"P", ParameterType::Trigger, 0, 0, true}), "0123456");
    EXPECT_EQ(passing({"Other", ParameterType::Bool}), "");
}

TEST(Transitions, ABareTransitionWaitsForItsOwnClipToEnd)
{
    const std::vector<ClipSettings> clips{{"", false, 0.2F}, {"", false, 1.0F}};
    Stage stage(machine(
        {layer_of({{"A", {0}, {{.destination = "B", .blend_time = 2}}}, {"B", {1}, {{"C"}}}, {"C", {1}}})}, {}, clips));
    stage.step(0.01, 20);
    EXPECT_EQ(stage.state(), "A");
    stage.step(0.01, 100);
    EXPECT_EQ(stage.state(), "B");
    EXPECT_FLOAT_EQ(stage.animator->status().progress, 1);
    stage.step(0.01);
    EXPECT_EQ(stage.state(), "C");
}

TEST(Transitions, AStateWithANegativeSpeedPlaysFromItsEndAndLeavesAtItsStart)
{
    const std::vector<ClipSettings> clips{{"", false, 1.0F}};
    const AnimatorState closing{.name = "Closing",
                                .clip = {0},
                                .transitions = {{.destination = "Shut", .has_exit_time = true, .exit_time = 1}},
                                .speed = -1};
    Stage stage(machine({layer_of({closing, {"Shut", {0}}})}, {}, clips));
    for (int round = 0; round < 2; ++round) {
        stage.step(0.25);
        EXPECT_FLOAT_EQ(stage.animator->status().progress, 0.75F);
        stage.step(0.25, 3);
        EXPECT_EQ(stage.state(), "Closing");
        stage.step(0.25);
        EXPECT_EQ(stage.state(), "Shut");
        stage.animator->play("Closing");
    }
}

TEST(Transitions, EachLayerHasItsOwnFadeAndTheDestinationIsCurrentAtOnce)
{
    Stage stage(machine({layer_of({{"A", {0}, {on("Go", "B", 1)}}, {"B", {1}}}),
                         layer_of({{"C", {2}, {on("Go", "D", 0.5F)}}, {"D", {3}}})},
                        {trigger("Go")}));
    stage.step(0.25);
    stage.animator->set_trigger("Go");
    stage.step(0.25);
    const LayerStatus status = stage.animator->status();
    EXPECT_EQ(std::pair(status.previous_state, status.state), std::pair(0, 1));
    EXPECT_EQ(std::pair(status.previous_progress, status.progress), std::pair(0.5F, 0.25F));
    EXPECT_EQ(std::pair(status.blend, stage.animator->status(1).blend), std::pair(0.25F, 0.5F));
    stage.step(0.25);
    EXPECT_EQ(stage.animator->status(1).previous_state, -1);
}

TEST(Transitions, ALayerJoinsAnotherThatPlaysTheSameClip)
{
    Stage stage(machine({layer_of({{"Run", {0}}}), layer_of({{"Hold", {1}, {on("Go", "Run")}}, {"Run", {0}}})},
                        {trigger("Go")}));
    stage.step(1.3);
    stage.animator->set_trigger("Go");
    stage.step(0.1);
    EXPECT_NEAR(stage.animator->status(1).progress, 0.4, 1e-5);
}

TEST(Transitions, WithoutAnInitialStateTheFirstWithAClipStarts)
{
    const Stage stage(machine({layer_of({any_state({}), {"Empty"}, {"Idle", {0}}}), layer_of({any_state({})})}));
    EXPECT_EQ(stage.state(0), "Idle");
    EXPECT_EQ(stage.state(1), "");
}

TEST(ClipTime, ASpeedParameterMultipliesTheStatesSpeed)
{
    Stage stage(machine(
        {layer_of({{.name = "A", .clip = {0}, .speed = 2, .use_multiplier = true, .speed_parameter = "S"}})}, {{"S"}}));
    stage.step(0.1);
    EXPECT_EQ(stage.animator->status().progress, 0);
    stage.animator->set_float("S", 1.5F);
    stage.step(0.5);
    EXPECT_NEAR(stage.animator->status().progress, 0.5, 1e-6);
    EXPECT_EQ(stage.animator->status().loops, 1);
    stage.animator->set_speed(0.5F);
    stage.step(0.1);
    EXPECT_NEAR(stage.animator->status().progress, 0.65, 1e-6);
    stage.animator->set_float("S", std::nanf(""));
    stage.step(0.1);
    EXPECT_NEAR(stage.animator->status().progress, 0.65, 1e-6);
}

TEST(ClipTime, HeldTimeIsAddedAtOnceWhileLogicGoesOn)
{
    Stage stage(machine({layer_of({{"A", {0}, {on("Go", "B")}}, {"B", {1}}})}, {trigger("Go")}));
    stage.animator->stop_animation(0.3F);
    stage.animator->set_trigger("Go");
    stage.step(0.1, 2);
    EXPECT_EQ(stage.state(), "B");
    EXPECT_EQ(stage.animator->status().progress, 0);
    stage.step(0.1);
    EXPECT_NEAR(stage.animator->status().progress, 0.3, 1e-6);
}

TEST(ClipTime, ALayerThatPlaysNoClipsStillTakesTransitions)
{
    AnimatorLayer idle = layer_of({{"A", {1}, {on("Go", "B")}}, {"B", {2}}});
    idle.plays_clips = false;
    Stage stage(machine({layer_of({{"A", {0}}}), idle}, {trigger("Go")}));
    stage.animator->set_trigger("Go");
    stage.step(0.25);
    EXPECT_EQ(stage.state(1), "B");
    EXPECT_EQ(stage.animator->status(1).progress, 0);
}

TEST(ClipTime, ClipsOfUnknownLengthLastOneSecondWithOneWarning)
{
    Stage stage(machine({layer_of({{"A", {0}}, {"B", {7}}})}, {}, {{"Wave"}}));
    stage.step(0.25);
    EXPECT_FLOAT_EQ(stage.animator->status().progress, 0.25F);
    EXPECT_THAT(stage.log->reports, ElementsAre(HasSubstr("warning: nothing gives the length of clips 'Wave', '7'")));
}

TEST(Animators, PlayTakesThePlaceOfATransitionInTheNextStep)
{
    Stage stage(machine({layer_of({{"A", {0}, {at_exit(0, "B")}}, {"B", {1}}, {"C", {2}}})}));
    EXPECT_TRUE(stage.animator->play("C", 0, 0.5F));
    stage.step(0.25);
    EXPECT_EQ(stage.state(), "C");
    EXPECT_FLOAT_EQ(stage.animator->status().progress, 0.75F);
    EXPECT_THAT(stage.log->reports, IsEmpty());
}

TEST(Animators, InactiveOnesStandStill)
{
    Stage stage(machine({layer_of({{"A", {0}}})}));
    stage.step(0.25);
    stage.world.set_enabled(stage.entity, false);
    stage.step(0.25);
    stage.world.set_enabled(stage.entity, true);
    stage.step(0.25);
    EXPECT_FLOAT_EQ(stage.animator->status().progress, 0.5F);
}

TEST(Animators, EachMisuseWarnsOnceAndDoesNothing)
{
    Stage stage(machine({layer_of({{"A", {0}}})}, {flag("Move")}));
    for (int i = 0; i < 2; ++i) {
        EXPECT_FALSE(stage.animator->set_float("Move", 1));
        EXPECT_EQ(stage.animator->get_int("Mvoe"), 0);
        EXPECT_FALSE(stage.animator->play("Zebra"));
        EXPECT_EQ(stage.state(3), "");
        EXPECT_FALSE(stage.animator->cross_fade("A", -1));
    }
    EXPECT_THAT(stage.log->reports, ElementsAre(HasSubstr("'Move' as a Bool parameter, not as a Float"),
                                                HasSubstr("no parameter 'Mvoe'; did you mean 'Move'?"),
                                                HasSubstr("no state 'Zebra' in layer 0; use one of 'A'"),
                                                HasSubstr("no layer 3"), HasSubstr("-1 as a fade's length")));
}

TEST(Controllers, OnePastALimitIsRefused)
{
    Stage stage;
    EXPECT_NE(stage.compile(machine(std::vector(16, layer_of({{"A", {0}}})))), nullptr);
    EXPECT_EQ(stage.compile(machine(std::vector(17, layer_of({{"A", {0}}})))), nullptr);
    EXPECT_THAT(stage.log->reports, ElementsAre(HasSubstr("17 layers, and the limit is 16")));
}

TEST(Controllers, MistakesAreNamed)
{
    const auto mistakes = [](const AnimatorState& state) {
        Diagnostics diagnostics;
        check_controller({{{"Speed"}, flag("Flag")}, {layer_of({state})}}, diagnostics);
        return printed(diagnostics);
    };
    EXPECT_THAT(mistakes({"A", {0}, {on("Flag", "Nowhere")}}),
                HasSubstr("error: the transition from 'A' to 'Nowhere'"));
    EXPECT_THAT(mistakes({"A", {0}, {on("Ghost", "A")}}),
                HasSubstr("warning: the transition from 'A' to 'A' tests 'Ghost'"));
    EXPECT_THAT(mistakes({"A", {0}, {on("Speed", "A")}}), HasSubstr("does not fit its type"));
    EXPECT_THAT(mistakes({.blend_tree = BlendTree{"Flag", "", {{{0}}}}}), HasSubstr("'Flag', which is no Float"));
    EXPECT_THAT(mistakes({.blend_tree = BlendTree{"Speed"}}), HasSubstr("has 0 points"));
    EXPECT_THAT(mistakes({.blend_tree = BlendTree{"Speed", "", {{{0}}, {{1}}}}}), HasSubstr("two points at"));
}

} // namespace
} // namespace creator::testing
