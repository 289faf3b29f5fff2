#include "yard.hpp"

#include <creator/motion.hpp>
#include <creator/random.hpp>

namespace creator::testing {
namespace {

constexpr BodySettings fixed_trigger{.type = BodyType::Static, .trigger = true};
constexpr Vec3 sheet{0.005F, 3, 3};

/// A trigger of 1 cm across the way at x = 10.
struct ASweep : ::testing::Test, Yard {
    ASweep() { world.add<Ear>(body("Line", {10, 2, 0}, fixed_trigger, sheet)); }

    EntityRef shoot(Vec3 from, Vec3 velocity, BodySettings settings = {}, Vec3 half = Vec3(0.05F))
    {
        settings.use_gravity = false;
        const EntityRef shot = body("Shot", from, settings, half);
        rigid(shot).set_velocity(velocity);
        return shot;
    }
};

TEST_F(ASweep, GivesOneEnterAndOneExitAtAnySpeed)
{
    Random random(5);
    for (int round = 0; round < 30; ++round) {
        const float speed = 3 * std::pow(1.25F, static_cast<float>(round));
        const EntityRef shot = shoot({9.5F - (random.unit() * speed / 20), 2, 0}, {speed, 0, 0});
        rigid(shot).set_angular_velocity({0, random.range(0, 30), 0});
        play(0.4);
        ASSERT_THAT(heard(), ElementsAre("Line +Shot", "Line -Shot")) << speed;
        world.destroy(shot);
    }
}

TEST_F(ASweep, FindsACharacterAndAKinematicBody)
{
    floor();
    CharacterController& runner = hero({1, 0, 0});
    runner.move({200, 0, 0});
    play(0.2);
    EXPECT_THAT(heard(), ElementsAre("Line +Hero", "Line -Hero"));

    const EntityRef pushed = body("Pushed", {7.6F, 2, 0}, {.kinematic = true}, Vec3(0.05F));
    play(0.3, 60, [&] { world.set_local_position(pushed, where(pushed) + Vec3(0.7F, 0, 0)); });
    EXPECT_THAT(heard(), ElementsAre("Line +Pushed", "Line -Pushed"));
}

TEST_F(ASweep, FindsWhatAFastTriggerPasses)
{
    world.add<Ear>(block("Wall", {-10, 2, 0}, sheet));
    shoot({-1, 2, 0}, {-300, 0, 0}, {.trigger = true});
    play(0.2);
    EXPECT_THAT(heard(), ElementsAre("Wall +Shot", "Wall -Shot"));

    const EntityRef blade = body("Blade", {-7.6F, 2, 0}, {.kinematic = true, .trigger = true}, Vec3(0.05F));
    play(0.3, 60, [&] { world.set_local_position(blade, where(blade) - Vec3(0.7F, 0, 0)); });
    EXPECT_THAT(heard(), ElementsAre("Wall +Blade", "Wall -Blade"));
}

TEST_F(ASweep, GoesByTheMotionBetweenTwoFastOnes)
{
    world.add<Ear>(shoot({0, 20, 0}, {300, 0, 0}, {.trigger = true}));
    shoot({1, 20, 0}, {300, 0, 0});
    play(0.2);
    EXPECT_THAT(heard(), IsEmpty());

    world.add<Ear>(shoot({0, 30, 0}, {300, 0, 0}, {.trigger = true}));
    shoot({22, 30, 0}, {-400, 0, 0});
    play(0.2);
    EXPECT_THAT(heard(), ElementsAre("Shot +Shot", "Shot -Shot"));
}

TEST_F(ASweep, LeavesOutTeleports)
{
    floor();
    const std::array jumpers{shoot({8, 3, 1}, {0, 0, 0.1F}), hero({8, 0, -1}).entity(),
                             body("Lift", {8, 4, 0}, {.kinematic = true}, Vec3(0.05F))};
    play(0.1);
    for (const EntityRef jumper : jumpers) {
        world.set_local_position(jumper, where(jumper) + Vec3(4, 0, 0));
    }
    play(0.1);
    EXPECT_THAT(heard(), IsEmpty());
}

TEST_F(ASweep, LeavesOutAShortMoveThatIsCalledATeleport)
{
    const EntityRef lift = body("Lift", {9.7F, 2, 0}, {.kinematic = true}, Vec3(0.05F));
    play(0.1);
    world.add_system("Jump", Slot::AfterUpdate, 0, [&](World&, float) {
        world.set_local_position(lift, {20 - where(lift).x, 2, 0});
        MotionHistory::of(world).mark_teleported(lift);
    });
    play(0.2);
    EXPECT_THAT(heard(), IsEmpty());
}

TEST_F(ASweep, EndsAtAWall)
{
    block("Wall", {9.5F, 2, 0}, {0.1F, 3, 3});
    shoot({1, 2, 0}, {400, 0, 0});
    play(0.2);
    EXPECT_THAT(heard(), IsEmpty());
}

TEST_F(ASweep, KeepsToLayersAndSettings)
{
    configure([](PhysicsSettings& settings) { settings.ignores[3] = 1; });
    world.set_layer(shoot({1, 2, 0}, {400, 0, 0}), "Water");
    shoot({1, 2, 1}, {400, 0, 0}, {.collides = false});
    shoot({1, 2, 2}, {400, 0, 0}, {.continuous = false});
    shoot({1, 2, -1}, {400, 0, 0}, {.trigger = true});
    play(0.2);
    EXPECT_THAT(heard(), IsEmpty());
}

TEST_F(ASweep, LeavesOutATriggerThatTheBodyCarriesAhead)
{
    const EntityRef car = shoot({0, 20, 0}, {100, 0, 0});
    const EntityRef feeler = block("Feeler", {0.5F, 0, 0}, Vec3(0.05F), car);
    world.add<RigidBody>(feeler)->edit() = {.kinematic = true, .trigger = true};
    world.add<Ear>(feeler);
    play(0.2);
    EXPECT_THAT(heard(), IsEmpty());
}

TEST(AnEndlessRay, FindsWhatIsNearPreciselyAndWhatIsFar)
{
    Yard yard;
    yard.block("Near", {2, 0, 0});
    yard.block("Far", {50'000, 0, 0}, Vec3(10));
    const float endless = std::numeric_limits<float>::infinity();
    EXPECT_NEAR(raycast(yard.world, Vec3(0), {1, 0, 0}, endless).value().distance, 1.5, 1e-5);
    EXPECT_NEAR(raycast(yard.world, {5, 0, 0}, {1, 0, 0}, endless).value().distance, 49'985, 0.1);
    EXPECT_EQ(raycast_all(yard.world, Vec3(0), {1, 0, 0}, endless).size(), 2U);
    EXPECT_FALSE(raycast(yard.world, Vec3(0), {0, 1, 0}, endless));
}

} // namespace
} // namespace creator::testing
