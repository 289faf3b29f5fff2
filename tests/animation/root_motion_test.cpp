#include "rigs.hpp"
#include "stage.hpp"

#include <numbers>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

AnimatorSetup striding(RootMotionMode mode)
{
    return {.model = figure({slide("Stride", {"Hips"}, {1, 1, 0}, {1, 2, 2})}), .root_motion = mode};
}

TEST(RootMotion, ExtractedTravelLeavesThePoseAndAddsUpOverPasses)
{
    Stage stage(striding(RootMotionMode::Extract));
    stage.step(1.25, 2);
    EXPECT_THAT(stage.joint("Hips"), IsAt(1, 1.5F, 0));
    EXPECT_THAT(stage.animator->root_motion().translation, IsAt(0, 0, 2.5F));
    EXPECT_THAT(stage.animator->take_root_motion().translation, IsAt(0, 0, 5));
    EXPECT_THAT(stage.animator->take_root_motion().translation, IsAt(0, 0, 0));
    EXPECT_THAT(stage.world.world_position(stage.entity), IsAt(0, 0, 0));
}

TEST(RootMotion, AppliedTravelMovesTheEntityAsItIsTurnedAndScaledEvenUnposed)
{
    Stage stage(striding(RootMotionMode::Apply));
    stage.world.set_local_transform(stage.entity, {Vec3(0), look_rotation({1, 0, 0}), Vec3(3)});
    stage.animator->set_posed(false);
    stage.step(0.5, 3);
    EXPECT_THAT(stage.world.world_position(stage.entity), IsAt(9, 0, 0));
}

TEST(RootMotion, TheJointGoesWhereTheClipAloneWouldTakeIt)
{
    const Quat quarter = glm::angleAxis(std::numbers::pi_v<float> / 2, Vec3(0, 1, 0));
    const std::shared_ptr<Model> model =
        figure({{"Turn", 1, {{"Spine", {{0, {1, 0, 0}}, {1, {2, 3, 1}}}, {{0, Quat(1, 0, 0, 0)}, {1, quarter}}}}}});
    model->joints[0].rest = {{0, 1, 0}, glm::angleAxis(0.4F, Vec3(1, 0, 0)), Vec3(2)};
    model->joints[3].rest.position = {0, 0, 1};
    Stage plain({.model = model});
    Stage carried({.model = model, .root_motion = RootMotionMode::Apply, .root_rotation = true});
    plain.step(0.3, 3);
    carried.step(0.3, 3);
    EXPECT_THAT(carried.joint("Hand"), IsNear(plain.joint("Hand"), 3e-3F));
    EXPECT_GT(glm::angle(carried.world.world_rotation(carried.entity)), 1);
}

TEST(RootMotion, AFadeMixesBothClipsTravel)
{
    Stage stage(
        {.model = figure({slide("Ahead", {"Hips"}, Vec3(0), {0, 0, 4}), slide("Aside", {"Hips"}, Vec3(0), {2, 0, 0})}),
         .root_motion = RootMotionMode::Extract});
    stage.animator->cross_fade("Aside", 1);
    stage.step(2);
    EXPECT_THAT(stage.animator->take_root_motion().translation, IsAt(3, 0, 2));
}

TEST(RootMotion, AMirroredEntityTurnsAsItIsDrawn)
{
    const Quat quarter = glm::angleAxis(std::numbers::pi_v<float> / 2, Vec3(0, 1, 0));
    const std::shared_ptr<Model> model =
        figure({{"Turn", 1, {{"Hips", {{0, Vec3(0)}, {1, {2, 0, 1}}}, {{0, Quat(1, 0, 0, 0)}, {1, quarter}}}}}});
    model->joints[3].rest.position = {0, 0, 1};
    for (const Vec3 scale : {Vec3(-1, 1, 1), Vec3(1, -1, 1), Vec3(2, 2, -2), Vec3(-1, 1, -1)}) {
        Stage plain({.model = model});
        Stage carried({.model = model, .root_motion = RootMotionMode::Apply, .root_rotation = true});
        for (Stage* stage : {&plain, &carried}) {
            stage->world.set_local_scale(stage->entity, scale);
            stage->step(0.3, 3);
        }
        EXPECT_THAT(carried.joint("Hand"), IsNear(plain.joint("Hand"), 5e-3F));
    }
}

TEST(RootMotion, InterruptedFadesTravelAsARampFromTheSpeedOfThatMomentForAnySplit)
{
    const std::array<Vec3, 3> velocities{Vec3(0), Vec3(0, 0, 6), Vec3(-3, 0, 1)};
    const std::array<const char*, 3> names{"Idle", "Run", "Dodge"};
    std::vector<AnimationClip> clips;
    clips.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        clips.push_back(slide(names[i], {"Hips"}, Vec3(0), velocities[i]));
    }
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Stage stage({.model = figure(clips), .root_motion = RootMotionMode::Apply});
        stage.animator->set_posed(random.below(2) != 0);
        Vec3 velocity(0);
        Vec3 expected(0);
        for (std::size_t leg = 0, state = 0; leg < 8; ++leg) {
            state = (state + 1 + random.below(2)) % names.size();
            const float fade = random.range(0.1F, 1);
            const float seconds = random.range(0.02F, 0.8F);
            const float ramp = std::min(seconds, fade);
            const Vec3 reached = glm::mix(velocity, velocities[state], ramp / fade);
            expected += ((velocity + reached) * ramp / 2.0F) + (reached * (seconds - ramp));
            velocity = reached;
            stage.animator->cross_fade(names[state], fade);
            for (const double step : random_split(random, seconds)) {
                stage.step(step);
            }
            ASSERT_THAT(stage.world.world_position(stage.entity), IsNear(expected, 1e-3F)) << "seed " << seed;
        }
    }
}

TEST(RootMotion, AnUnknownRootJointIsNamed)
{
    AnimatorSetup setup = striding(RootMotionMode::Apply);
    setup.root_joint = "Pelvis";
    EXPECT_THAT(Stage(setup).log->reports, ElementsAre(HasSubstr("the root joint 'Pelvis'")));
}

/// A clip that fades into a blend tree, all wandering and turning.
AnimatorSetup random_wanderer(Random& random)
{
    const BlendTree tree{"S", "", {{{1}, {0, 0}}, {{2}, {1, 0}}}};
    const float speed = random.below(4) == 0 ? -1.0F : 1.5F;
    AnimatorSetup setup = machine({layer_of({{"From", {0}, {at_exit(0, "To", 2 * random.unit())}},
                                             {.name = "To", .speed = speed, .blend_tree = tree}})},
                                  {{"S", ParameterType::Float, random.unit()}},
                                  {{.looping = random.below(2) != 0}, {.looping = random.below(3) != 0}});
    const std::shared_ptr<Model> model = random_rig(random, 1, 3);
    for (AnimationClip& clip : model->clips) {
        clip.tracks[0].positions = {
            {0, Vec3(0)}, {clip.length / 3, random_vector(random, 1)}, {clip.length, random_vector(random, 2)}};
    }
    setup.model = model;
    setup.root_motion = RootMotionMode::Apply;
    setup.root_rotation = random.below(3) != 0;
    return setup;
}

TEST(RootMotion, AnySplitOfTheSameTimeGivesTheSameMotion)
{
    float travelled = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random(seed);
        const AnimatorSetup setup = random_wanderer(random);
        const double seconds = random.range(0.1F, 5);
        Stage whole(setup);
        whole.step(seconds);
        Stage split(setup);
        for (const double step : random_split(random, seconds)) {
            split.step(step);
        }
        const RootMotion motion = whole.animator->take_root_motion();
        travelled += glm::length(motion.translation);
        ASSERT_THAT(split.animator->take_root_motion().translation, IsNear(motion.translation, 1e-4F))
            << "seed " << seed;
        ASSERT_THAT(split.world.world_position(split.entity), IsNear(motion.translation, 1e-4F)) << "seed " << seed;
        ASSERT_THAT(split.world.world_rotation(split.entity) * Vec3(1, 0, 0),
                    IsNear(motion.rotation * Vec3(1, 0, 0), 1e-4F));
    }
    EXPECT_GT(travelled, 150);
}

} // namespace
} // namespace creator::testing
