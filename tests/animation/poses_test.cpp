#include "rigs.hpp"
#include "stage.hpp"

#include <cmath>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Clips 0 to 2 hold the arm and the leg at 1 on the x, y and z axis. Clip 3 takes them from x = 5 to x = 7.
AnimatorSetup on_figure(std::vector<AnimatorLayer> layers, std::vector<AnimatorParameter> parameters = {})
{
    const Lines limbs{"LeftArm", "Leg"};
    AnimatorSetup setup = machine(std::move(layers), std::move(parameters), {});
    setup.model = figure({slide("X", limbs, {1, 0, 0}, {1, 0, 0}), slide("Y", limbs, {0, 1, 0}, {0, 1, 0}, 3),
                          slide("Z", limbs, {0, 0, 1}, {0, 0, 1}), slide("Rig|Drift", limbs, {5, 0, 0}, {7, 0, 0})});
    return setup;
}

AnimatorLayer three_axes()
{
    return layer_of({{"X", {0}}, {"Y", {1}}, {"Z", {2}}, {"Empty"}});
}

TEST(Poses, WithoutAControllerTheChosenClipPlaysAndEachClipIsAState)
{
    AnimatorSetup setup = on_figure({});
    setup.default_clip = 3;
    Stage stage(setup);
    stage.world.set_local_transform(stage.entity, {{0, 10, 0}, Quat(1, 0, 0, 0), Vec3(2)});
    EXPECT_THAT(stage.joint("Hand"), IsAt(10, 10, 0));
    stage.step(1.25);
    EXPECT_THAT(stage.joint("Hand"), IsAt(11, 10, 0));
    stage.animator->play("Z");
    stage.step(0.1);
    EXPECT_THAT(stage.joint("Hand"), IsAt(0, 10, 2));
    EXPECT_THAT(stage.log->reports, IsEmpty());
}

TEST(Poses, AClipThatDoesNotLoopHoldsItsEndThroughALongFade)
{
    AnimatorSetup setup = on_figure({layer_of({{"X", {0}}, {"Drift", {.name = "Drift"}}})});
    setup.clips = {{"X"}, {"Drift", false}};
    Stage stage(setup);
    stage.animator->cross_fade("Drift", 3);
    stage.step(1.5);
    EXPECT_THAT(stage.joint("Leg"), IsAt(4, 0, 0));
}

TEST(Poses, InterruptedFadesDoNotPop)
{
    Stage stage(on_figure({three_axes()}));
    Random random(3);
    stage.step(0.01);
    for (int frame = 0; frame < 400; ++frame) {
        if (random.below(10) == 0) {
            stage.animator->cross_fade(three_axes().states[random.below(4)].name, 0.5F);
        }
        const Vec3 before = stage.joint("Leg");
        stage.step(0.01);
        ASSERT_THAT(stage.joint("Leg"), IsNear(before, 0.03F)) << frame;
    }
    stage.animator->cross_fade("Z", 0.5F);
    stage.step(0.5);
    EXPECT_THAT(stage.joint("Leg"), IsAt(0, 0, 1));
}

TEST(Layers, TheLastWhoseMaskAdmitsAJointWins)
{
    const auto arm_and_leg = [](const AvatarMask& mask) {
        Stage stage(on_figure({three_axes(), {.states = {{"Y", {1}}}, .mask = mask}}));
        stage.step(0.1);
        return std::string(stage.joint("LeftArm").y > 0.5F ? "arm" : "") + (stage.joint("Leg").y > 0.5F ? "leg" : "") +
               (stage.log->reports.empty() ? "" : " warned");
    };
    EXPECT_EQ(arm_and_leg({.humanoid = true, .use_lower = false}), "arm");
    EXPECT_EQ(arm_and_leg({.humanoid = true, .use_upper = false}), "leg");
    EXPECT_EQ(arm_and_leg({.humanoid = true, .use_all = true, .use_upper = false, .use_lower = false}), "armleg");
    EXPECT_EQ(arm_and_leg({.joints = {true, true, false, true, true}}), "leg");
    EXPECT_EQ(arm_and_leg({.joints = {true, false, true}}), "leg");
    EXPECT_EQ(arm_and_leg({.joints = std::vector(9, false)}), " warned");
    EXPECT_EQ(arm_and_leg({.branches = {"Spine"}}), "arm");
    EXPECT_EQ(arm_and_leg({.branches = {"Leg", "Tail"}}), "leg warned");
}

TEST(Layers, WeightsEmptyStatesAndUnusedLayersLetThoseBelowShow)
{
    AnimatorLayer top = three_axes();
    top.initial_state = "Y";
    Stage stage(on_figure({three_axes(), top}));
    stage.animator->set_layer_weight(1, 0.25F);
    stage.step(0.1);
    EXPECT_THAT(stage.joint("Leg"), IsAt(0.75F, 0.25F, 0));
    stage.animator->set_layer_weight(1, 7);
    stage.animator->set_use_layer(1, false);
    stage.step(0.1);
    EXPECT_THAT(stage.joint("Leg"), IsAt(1, 0, 0));
    stage.animator->cross_fade("Empty", 1, 1);
    stage.step(0.5);
    EXPECT_THAT(stage.joint("Leg"), IsAt(0.5F, 0.5F, 0));
}

TEST(Layers, AnAdditiveOneAddsItsChangeSinceTheFirstFrame)
{
    Stage stage(on_figure({layer_of({{"Y", {1}}}), {.states = {{"Drift", {3}}}, .weight = 0.5F, .additive = true}}));
    stage.step(0.5);
    EXPECT_THAT(stage.joint("Leg"), IsAt(0.5F, 1, 0));
}

TEST(BlendTrees, OneDimensionMixesNeighboursAtOnePhase)
{
    const BlendTree tree{"Speed", "", {{{2}, {6, 0}}, {{0}, {0, 0}}, {{1}, {2, 0}}}};
    Stage stage(on_figure({layer_of({{.name = "Move", .blend_tree = tree}})}, {{"Speed"}}));
    const auto leg_at = [&](float speed) {
        stage.animator->set_float("Speed", speed);
        stage.step(0.5);
        return stage.joint("Leg");
    };
    EXPECT_THAT(leg_at(1), IsAt(0.5F, 0.5F, 0));
    EXPECT_FLOAT_EQ(stage.animator->status().progress, 0.25F) << "halfway between 1 and 3 seconds";
    EXPECT_THAT(leg_at(5), IsAt(0, 0.25F, 0.75F));
    EXPECT_THAT(leg_at(-3), IsAt(1, 0, 0));
    EXPECT_THAT(leg_at(INFINITY), IsAt(0, 0, 1));
    EXPECT_THAT(leg_at(std::nanf("")), IsAt(1, 0, 0));
}

TEST(BlendTrees, TwoDimensionsGiveEachPointItsClipAndChangeSmoothly)
{
    const BlendTree tree{"U", "V", {{{0}, {0, 0}}, {{1}, {1, 0}}, {{2}, {0, 1}}}};
    Stage stage(on_figure({layer_of({{.name = "Move", .blend_tree = tree}})}, {{"U"}, {"V"}}));
    const auto leg_at = [&](float u, float v) {
        stage.animator->set_float("U", u);
        stage.animator->set_float("V", v);
        stage.step(0.01);
        return stage.joint("Leg");
    };
    EXPECT_THAT(leg_at(1, 0), IsAt(0, 1, 0));
    EXPECT_THAT(leg_at(0, 1), IsAt(0, 0, 1));
    EXPECT_THAT(leg_at(0.25F, 0), IsAt(0.75F, 0.25F, 0));
    for (int i = 0; i < 300; ++i) {
        const float u = (static_cast<float>(i) / 100) - 1;
        const Vec3 leg = leg_at(u, 0.4F);
        ASSERT_NEAR(leg.x + leg.y + leg.z, 1, 1e-4);
        ASSERT_THAT(leg_at(u + 0.01F, 0.4F), IsNear(leg, 0.03F));
    }
}

TEST(BlendTrees, OnlyTheHeaviestClipFiresEvents)
{
    AnimatorSetup setup = on_figure({layer_of({{.blend_tree = BlendTree{"S", "", {{{0}, {0, 0}}, {{1}, {1, 0}}}}}})},
                                    {{"S", ParameterType::Float, 0.6F}});
    setup.clips = {{.events = {{"A", 0.1F}}}, {.events = {{"B", 0.1F}}}};
    Stage stage(setup);
    stage.step(1);
    EXPECT_THAT(stage.heard(), ElementsAre("B"));
}

TEST(Poses, AClipFromAnotherModelPlaysByJointName)
{
    AnimatorSetup setup = on_figure({});
    const Model other{.clips = {slide("Kick", {"Tail", "Leg"}, {0, 0, 0}, {0, 4, 0}, 2)}};
    setup.clips = {{.name = "Borrowed", .source = std::make_shared<Model>(other)}};
    Stage stage(setup);
    stage.step(0.5);
    EXPECT_THAT(stage.joint("Leg"), IsAt(0, 1, 0));
    EXPECT_THAT(stage.log->reports,
                ElementsAre(HasSubstr("warning: clip 'Borrowed' moves joints that the model lacks: 'Tail'")));
}

TEST(Poses, BadModelsAreNamedAndTheStateMachineStillRuns)
{
    const auto report_with = [](const Model& model) {
        AnimatorSetup setup = machine({layer_of({{"A", {0}, {at_exit(0.5F, "B")}}, {"B", {0}}})}, {}, {});
        setup.model = std::make_shared<Model>(model);
        Stage stage(setup);
        stage.step(0.3, 3);
        EXPECT_EQ(stage.state(), "B");
        return stage.log->reports.at(0);
    };
    const AnimationClip clip = slide("Wag", {"Tail"}, {0, 0, 0}, {1, 0, 0});
    EXPECT_THAT(report_with({.file = "art/Rock.glb"}), HasSubstr("model 'Rock.glb' has no skeleton"));
    EXPECT_THAT(report_with({.joints = {{"Tail", 0}}, .clips = {clip}}), HasSubstr("does not come after its parent"));
    EXPECT_THAT(report_with(*figure({clip})), HasSubstr("share no joint name"));
    EXPECT_THAT(report_with(*figure({})), HasSubstr("lacks clip '0'"));
    EXPECT_THAT(report_with(*figure({slide("Bad", {"Leg"}, Vec3(NAN), Vec3(0))})), HasSubstr("invalid numbers"));
}

/// A figure whose arm drifts from x = 5 to x = 7.
struct Followers : ::testing::Test, Stage {
    Followers() : Stage(on_figure({layer_of({{"Drift", {3}}})})) {}
};

TEST_F(Followers, EntitiesNamedAfterJointsFollowThemAndCarryTheirChildren)
{
    world.set_local_scale(entity, Vec3(0.01F));
    const EntityRef arm = world.create("LeftArm (12)", world.create("Hips (1)", entity));
    const EntityRef sword = world.create("Sword", world.create("Hand", arm));
    const EntityRef hilt = world.create("Leg", sword);
    world.set_local_position(sword, {0, 100, 0});
    step(0.5);
    EXPECT_THAT(world.world_position(arm), IsAt(0.06F, 0, 0));
    EXPECT_THAT(world.world_position(sword), IsAt(0.06F, 1, 0));
    EXPECT_EQ(world.local_transform(hilt), Transform{}) << "a part of the prop, whatever its name";
}

TEST_F(Followers, OneBelowAnUnrelatedEntityStillMeetsItsJoint)
{
    const EntityRef holder = world.create("Sockets", entity);
    world.set_local_transform(holder, {{1, 2, 3}, glm::angleAxis(1.0F, Vec3(0, 1, 0)), Vec3(2)});
    const EntityRef hand = world.create("Hand", holder);
    step(0.5);
    EXPECT_THAT(world.world_position(hand), IsAt(6, 0, 0));
    world.set_parent(holder, {});
    step(0.25);
    EXPECT_THAT(world.world_position(hand), IsAt(6, 0, 0));
}

TEST_F(Followers, EntitiesStartAndStopFollowingAsTheyAreMovedAndRenamed)
{
    const EntityRef prop = world.create("Hand");
    step(0.25);
    world.set_parent(prop, entity);
    step(0.25);
    EXPECT_THAT(world.world_position(prop), IsAt(6, 0, 0));
    world.set_name(prop, "Dropped");
    step(0.25);
    EXPECT_THAT(world.world_position(prop), IsAt(6, 0, 0));
    world.set_name(prop, "Leg");
    step(0.125);
    EXPECT_THAT(world.world_position(prop), IsAt(6.75F, 0, 0));
    world.destroy(prop);
    step(0.1, 2);
    EXPECT_THAT(log->reports, IsEmpty());
}

TEST_F(Followers, WithPosingOffTimeGoesOnAndAPoseIsMadeOnDemand)
{
    const EntityRef hand = world.create("Hand", entity);
    animator->set_posed(false);
    const std::size_t unposed_bytes = animator->bytes();
    step(0.5);
    EXPECT_EQ(animator->bytes(), unposed_bytes);
    EXPECT_THAT(world.world_position(hand), IsAt(0, 0, 0));
    EXPECT_THAT(joint("Hand"), IsAt(6, 0, 0));
    animator->set_posed(true);
    step(0.25);
    EXPECT_THAT(world.world_position(hand), IsAt(6.5F, 0, 0));
}

} // namespace
} // namespace creator::testing
