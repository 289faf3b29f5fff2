#include "yard.hpp"

#include <creator/animation_assets.hpp>
#include <creator/animator.hpp>

namespace creator::testing {
namespace {

/// Each test runs at several lengths of the fixed step.
struct ACharacter : ::testing::TestWithParam<int> {
    /// Where a character ends that walks along X for `metres`, over what `build` puts beyond x = 2.
    Vec3 walk_over(float speed, float metres, const std::function<void(Yard&)>& build) const
    {
        Yard own({.fixed_step = 1.0 / GetParam()});
        own.floor();
        build(own);
        CharacterController& hero = own.hero();
        hero.move({speed, 0, 0});
        own.play(metres / speed);
        return own.where(hero.entity());
    }

    Yard yard{{.fixed_step = 1.0 / GetParam()}};
};

INSTANTIATE_TEST_SUITE_P(AtRate, ACharacter, ::testing::Values(25, 50, 120));

/// Its top is a mesh, whose edge has the normal of the floor.
void add_mesh_step(Yard& yard, float height)
{
    Mesh mesh{.indices = {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4}};
    for (const Vec2 corner : {Vec2(2, 0), Vec2(2, height), Vec2(20, height)}) {
        mesh.vertices.push_back({{corner, -5}});
        mesh.vertices.push_back({{corner, 5}});
    }
    install_animation(yard.world);
    add_model(yard.world, "Step", std::make_shared<Model>(Model{.meshes = {mesh}}));
    MeshSettings& settings = yard.world.add<MeshCollider>(yard.world.create())->edit();
    settings.model = "Step";
    settings.convex = false;
}

TEST_P(ACharacter, ClimbsStepsUpToItsLimitAtAnySpeed)
{
    for (const float speed : {1.0F, 8.0F}) {
        for (const float height : {0.28F, 0.34F}) {
            const Vec3 on_box =
                walk_over(speed, 4, [&](Yard& own) { own.block("Step", {12, height / 2, 0}, {10, height / 2, 5}); });
            const Vec3 on_mesh = walk_over(speed, 4, [&](Yard& own) { add_mesh_step(own, height); });
            for (const Vec3 end : {on_box, on_mesh}) {
                EXPECT_NEAR(end.y, height < 0.3F ? height : 0, 0.02) << speed << ' ' << height;
                EXPECT_EQ(end.x > 3, height < 0.3F) << speed << ' ' << height << ' ' << end.x;
            }
        }
    }
}

TEST_P(ACharacter, ClimbsSlopesUpToItsLimit)
{
    const auto height_on = [&](float degrees) {
        const auto ramp = [&](Yard& own) {
            const EntityRef entity = own.block("Ramp", {2, 0, 0}, {20, 0.5F, 5});
            own.world.get<BoxCollider>(entity)->edit().offset = {0, -0.5F, 0};
            own.world.set_local_rotation(entity, glm::angleAxis(glm::radians(degrees), Vec3(0, 0, 1)));
        };
        return walk_over(3, 9, ramp).y;
    };
    EXPECT_GT(height_on(40), 3);
    EXPECT_LT(height_on(50), 0.1F);
}

TEST_P(ACharacter, StandsStillOnASlopeAndStaysOnItGoingDown)
{
    yard.world.set_local_rotation(yard.floor(), glm::angleAxis(glm::radians(35.0F), Vec3(0, 0, 1)));
    CharacterController& hero = yard.hero({0, 1, 0});
    yard.play(1);
    const Vec3 landed = yard.where(hero.entity());
    yard.play(2);
    EXPECT_THAT(yard.where(hero.entity()), IsWithin(0.01F, landed));
    hero.move({-6, 0, 0});
    yard.play(1, 60, [&] { EXPECT_TRUE(hero.is_grounded()); });
}

TEST_P(ACharacter, IsGroundedAllTheWayDownStairsButNotOnASteepSlope)
{
    yard.floor();
    for (int step = 0; step < 8; ++step) {
        const auto at = static_cast<float>(step);
        yard.block("Step", {(at * 0.35F) - 2, (8 - at) / 8, 0}, {2, (8 - at) / 8, 1});
    }
    CharacterController& hero = yard.hero({-1, 2, 0});
    yard.play(0.2);
    hero.move({3, 0, 0});
    yard.play(2, 60, [&] { EXPECT_TRUE(hero.is_grounded()) << yard.where(hero.entity()).x; });
    EXPECT_NEAR(yard.where(hero.entity()).y, 0, 0.01);

    yard.world.set_local_rotation(yard.block("Cliff", {0, 20, 9}, {20, 0.5F, 2}),
                                  glm::angleAxis(glm::radians(50.0F), Vec3(0, 0, 1)));
    const CharacterController& slider = yard.hero({0, 21.1F, 9});
    yard.play(1, 60, [&] { EXPECT_FALSE(slider.is_grounded()); });
}

TEST_P(ACharacter, IsCarriedOnceAsAChildOfItsPlatform)
{
    const EntityRef deck = yard.body("Deck", {0, -0.5F, 0}, {.kinematic = true}, {5, 0.5F, 5});
    CharacterController& hero = yard.hero();
    yard.world.set_parent(hero.entity(), deck);
    yard.play(0.2);
    const auto sail = [&] { yard.world.set_local_position(deck, yard.where(deck) + Vec3(2.0F / 60, 0, 0)); };
    const auto seat = [&] { return yard.where(hero.entity()) - yard.where(deck); };
    yard.play(2, 60, sail);
    EXPECT_THAT(seat(), IsWithin(0.2F, Vec3(0, 0.5F, 0)));
    hero.move({1, 0, 0});
    hero.jump(4);
    yard.play(2, 60, sail);
    hero.move(Vec3(0));
    yard.play(0.2);
    EXPECT_THAT(seat(), IsWithin(0.1F, Vec3(2, 0.5F, 0)));
    yard.world.set_local_position(deck, yard.where(deck) + Vec3(0, 0, 100));
    yard.play(0.2);
    EXPECT_THAT(seat(), IsWithin(0.1F, Vec3(2, 0.5F, 0)));
}

TEST_P(ACharacter, SlidesAlongAWallWithOneEnterAndOneExit)
{
    yard.floor();
    yard.world.add<Ear>(yard.block("Wall", {2.5F, 1, 0}, {0.5F, 1, 50}));
    CharacterController& hero = yard.hero();
    hero.move({2, 0, 1});
    yard.play(3);
    EXPECT_THAT(yard.where(hero.entity()), IsWithin(0.08F, Vec3(1.6F, 0, 3)));
    EXPECT_THAT(hero.velocity(), IsWithin(0.01F, Vec3(0, 0, 1)));
    hero.move({-1, 0, 0});
    yard.play(0.5);
    EXPECT_THAT(yard.heard(), ElementsAre("Wall +Hero", "Wall -Hero"));
}

TEST_P(ACharacter, JumpsAsHighAsItsSpeedSaysAndLands)
{
    const EntityRef floor = yard.floor();
    CharacterController& hero = yard.hero();
    yard.play(0.2);
    ASSERT_EQ(hero.ground(), floor);
    hero.jump(5);
    EXPECT_FALSE(hero.is_grounded());
    float highest = 0;
    yard.play(1.5, 60, [&] { highest = std::max(highest, yard.where(hero.entity()).y); });
    EXPECT_NEAR(highest, 25 / (2 * 9.81), 0.01);
    EXPECT_TRUE(hero.is_grounded());
    EXPECT_THAT(hero.velocity(), IsWithin(1e-3F, Vec3(0)));
}

TEST_P(ACharacter, PushesACrateButNotAnotherCharacter)
{
    yard.floor();
    const EntityRef crate = yard.body("Crate", {2, 0.5F, 0}, {.locks = AxisLocks::Rotation});
    yard.hero().move({1, 0, 0});
    CharacterController& blocked = yard.hero({0, 0, 9});
    blocked.move({1, 0, 0});
    const EntityRef other = yard.hero({2, 0, 9}).entity();
    yard.play(4);
    EXPECT_GT(yard.where(crate).x, 3.5F);
    EXPECT_THAT(yard.where(other), IsWithin(0.05F, Vec3(2, 0, 9)));
    EXPECT_THAT(yard.where(blocked.entity()), IsWithin(0.08F, Vec3(1.2F, 0, 9)));
}

TEST_P(ACharacter, IsNotBlockedByWhatItCarriesAndSetsOffTriggers)
{
    yard.floor();
    CharacterController& hero = yard.hero();
    yard.block("Shield", {0.5F, 1, 0}, Vec3(0.3F), hero.entity());
    yard.world.add<Ear>(yard.body("Zone", {2, 0, 0}, {.type = BodyType::Static, .trigger = true}));
    hero.edit().base_speed = 0.05F;
    hero.edit().turn_rate = 6;
    hero.walk({7, 0, 0});
    yard.play(2);
    EXPECT_THAT(yard.where(hero.entity()), IsWithin(0.15F, Vec3(6, 0, 0)));
    EXPECT_THAT(yard.world.world_direction(hero.entity(), {0, 0, 1}), IsWithin(0.01F, Vec3(1, 0, 0)));
    EXPECT_THAT(yard.heard(), ElementsAre("Zone +Hero", "Zone -Hero"));
}

TEST_P(ACharacter, IsDrivenByRootMotionUpToAWall)
{
    yard.floor();
    yard.block("Wall", {0, 1, 5.5F});
    CharacterController& hero = yard.hero();
    hero.edit().use_root_motion = true;
    const AnimationClip stride{"Stride", 1, {{"Hips", {{0, Vec3(0)}, {1, Vec3(0, 0, 2)}}}}};
    Diagnostics problems;
    add_animator(
        yard.world, yard.at("Figure", Vec3(0), hero.entity()),
        AnimatorCompiler().compile({.model = std::make_shared<Model>(Model{.joints = {{"Hips"}}, .clips = {stride}}),
                                    .root_motion = RootMotionMode::Extract},
                                   problems));
    yard.play(1);
    yard.play(0.5, 60, [&] { EXPECT_NEAR(hero.velocity().z, 2, 0.05); });
    yard.play(2);
    EXPECT_THAT(yard.where(hero.entity()), IsWithin(0.05F, Vec3(0, 0, 4.6F)));
}

} // namespace
} // namespace creator::testing
