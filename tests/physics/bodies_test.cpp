#include "yard.hpp"

namespace creator::testing {
namespace {

TEST(AWorldWithoutColliders, HasNoPhysicsSystemAndTheHashOfOneWithoutTheModule)
{
    Yard yard;
    World plain;
    EXPECT_FALSE(raycast(yard.world, Vec3(0), {0, -1, 0}, 10));
    yard.world.step(1);
    plain.step(1);
    EXPECT_EQ(yard.world.find_system("physics"), nullptr);
    EXPECT_EQ(yard.world.hash(), plain.hash());
    EXPECT_THAT(yard.log->reports, IsEmpty());
}

TEST(ABody, SleepsOnTheFloorAndFallsWhenThatGoes)
{
    Yard yard;
    const EntityRef floor = yard.floor();
    const EntityRef crate = yard.body("Crate", {0, 3, 0});
    yard.play(3);
    EXPECT_THAT(yard.where(crate), IsWithin(0.03F, Vec3(0, 0.5F, 0)));
    EXPECT_TRUE(yard.rigid(crate).is_sleeping());
    yard.world.set_enabled(floor, false);
    yard.play(1);
    EXPECT_LT(yard.where(crate).y, -4);
}

TEST(ABody, IsDrawnEvenlyBetweenSteps)
{
    Yard yard;
    const EntityRef puck = yard.body("Puck", Vec3(0), {.use_gravity = false, .linear_damping = 0});
    yard.rigid(puck).set_velocity({1, 0, 0});
    yard.play(0.25, 144);
    for (int frame = 0; frame < 30; ++frame) {
        const float before = yard.where(puck).x;
        yard.world.step(1.0 / 144);
        ASSERT_NEAR(yard.where(puck).x - before, 1.0 / 144, 1e-5);
    }
}

TEST(ABody, FallsAsFastWhileAScriptTurnsItAndMovesItSideways)
{
    Yard yard;
    const EntityRef steered = yard.body("Steered", Vec3(0));
    const EntityRef free = yard.body("Free", {0, 0, 5});
    yard.play(1, 60, [&] {
        yard.world.set_world_position(steered, yard.where(steered) + Vec3(0.05F, 0, 0));
        yard.world.set_world_rotation(steered, look_rotation({1, 0, yard.where(steered).x}));
    });
    EXPECT_THAT(yard.where(steered), IsWithin(1e-3F, Vec3(3, yard.where(free).y, 0)));
}

TEST(ABody, TakesForcesTheSameAtAnyFrameRateAndImpulsesByItsMass)
{
    for (const int rate : {30, 144}) {
        Yard yard;
        RigidBody& body =
            yard.rigid(yard.body("Puck", Vec3(0), {.use_gravity = false, .mass = 2, .linear_damping = 0}));
        yard.world.add_system("push", Slot::AfterUpdate, 0, [&](World&, float) { body.add_force({4, 0, 0}); });
        yard.play(1, rate);
        body.edit().mass = 5;
        body.add_impulse({0, 0, 10});
        EXPECT_THAT(body.velocity(), IsWithin(1e-3F, Vec3(2, 0, 2)));
    }
}

TEST(ABody, BouncesSlidesAndKeepsItsLocks)
{
    Yard yard;
    yard.floor();
    const EntityRef ball = yard.body("Ball", {0, 2.5F, 0});
    yard.world.get<BoxCollider>(ball)->edit().bounce = 0.8F;
    const EntityRef ice = yard.body("Ice", {0, 0.5F, 5});
    yard.world.get<BoxCollider>(ice)->edit().friction = 0;
    const EntityRef rough = yard.body("Rough", {0, 0.5F, 10});
    const EntityRef bead = yard.body("Bead", {0, 5, 15}, {.locks = AxisLocks::PositionY | AxisLocks::Rotation});
    for (const EntityRef each : {ice, rough, bead}) {
        yard.rigid(each).set_velocity({2, 0, 0});
    }
    yard.play(1.1);
    EXPECT_GT(yard.where(ball).y, 1.5F);
    EXPECT_GT(yard.where(ice).x, 2);
    EXPECT_LT(yard.where(rough).x, 0.3F);
    EXPECT_THAT(yard.where(bead), IsWithin(0.05F, Vec3(2.15F, 5, 15)));
}

TEST(ABullet, StopsAtAThinWallUnlessItIsNotContinuous)
{
    for (const bool continuous : {true, false}) {
        Yard yard;
        yard.block("Wall", {10, 0, 0}, {0.02F, 5, 5});
        const EntityRef bullet =
            yard.body("Bullet", Vec3(0), {.use_gravity = false, .continuous = continuous}, Vec3(0.05F));
        yard.rigid(bullet).set_velocity({300, 0, 0});
        yard.play(0.2);
        EXPECT_EQ(yard.where(bullet).x < 10, continuous);
    }
}

TEST(CollidersOnChildren, JoinTheBodyAboveUntilTheyLeaveIt)
{
    Yard yard;
    yard.floor();
    const EntityRef table = yard.at("Table", {0, 3, 0});
    yard.world.set_local_scale(table, Vec3(2));
    yard.world.add<RigidBody>(table);
    const EntityRef left = yard.block("Left", {-1, -0.5F, 0}, Vec3(0.25F), table);
    const EntityRef right = yard.block("Right", {1, -0.5F, 0}, Vec3(0.25F), table);
    yard.play(2);
    EXPECT_THAT(yard.where(table), IsWithin(0.04F, Vec3(0, 1.5F, 0)));
    const auto owner_below = [&](EntityRef leg) {
        const RaycastHit hit = raycast(yard.world, yard.where(leg) + Vec3(0, 5, 0), {0, -1, 0}, 10).value();
        EXPECT_EQ(hit.collider, leg);
        return hit.entity;
    };
    EXPECT_EQ(owner_below(left), table);
    EXPECT_EQ(owner_below(right), table);
    yard.world.set_parent(left, {});
    EXPECT_EQ(owner_below(left), left);
    EXPECT_THAT(yard.log->reports, IsEmpty());
}

TEST(ABodyAtRest, StaysWhenTheBodyAboveItInTheHierarchyFalls)
{
    Yard yard;
    yard.block("Shelf", {5, -1, 0});
    const EntityRef parent = yard.body("Parent", Vec3(0), {.use_gravity = false});
    const EntityRef child = yard.body("Child", {5, 0, 0});
    yard.world.set_parent(child, parent);
    yard.play(1.5);
    yard.rigid(parent).edit().use_gravity = true;
    yard.play(1);
    EXPECT_LT(yard.where(parent).y, -4);
    EXPECT_THAT(yard.where(child), IsWithin(0.03F, Vec3(5, 0, 0)));
}

TEST(AKinematicPlatform, CarriesItsLoadAtAnyFrameRate)
{
    for (const int rate : {30, 60, 144}) {
        Yard yard;
        const EntityRef platform = yard.body("Platform", {0, -0.5F, 0}, {.type = BodyType::Kinematic}, {3, 0.5F, 3});
        const EntityRef crate = yard.body("Crate", {0, 0.5F, 0});
        const EntityRef hero = yard.hero({0, 0, 2}).entity();
        yard.world.add_system("drive", Slot::AfterUpdate, 0, [&](World& world, float dt) {
            world.set_local_position(platform, yard.where(platform) + (Vec3(1, 0.5F, 0) * dt));
        });
        yard.play(6, rate);
        EXPECT_THAT(yard.where(crate), IsWithin(0.2F, Vec3(6, 3.5F, 0))) << rate;
        EXPECT_THAT(yard.where(hero), IsWithin(0.2F, Vec3(6, 3, 2))) << rate;
    }
}

TEST(AHinge, SwingsAboutItsAnchorUpToItsLimit)
{
    Yard yard;
    const EntityRef door = yard.body("Door", {1, 1, 0}, {}, {1, 1, 0.05F});
    HingeJoint& hinge = *yard.world.add<HingeJoint>(door);
    hinge.edit().anchor = {-1, 0, 0};
    hinge.edit().max_angle = 90;
    hinge.edit().motor_speed = 60;
    hinge.edit().motor_torque = 5000;
    yard.play(0.5);
    EXPECT_NEAR(hinge.angle(), 30, 2);
    // Making the body afresh must not move the limit.
    yard.rigid(door).edit().mass = 40;
    yard.play(3);
    EXPECT_NEAR(hinge.angle(), 90, 2);
    EXPECT_THAT(yard.where(door), IsWithin(0.05F, Vec3(0, 1, -1)));
}

TEST(AChain, HangsUntilALinkIsDestroyed)
{
    Yard yard;
    std::vector<EntityRef> links;
    for (int i = 0; i < 4; ++i) {
        const EntityRef link = yard.body("Link", {0, -i, 0}, {}, {0.1F, 0.6F, 0.1F});
        yard.world.add<FixedJoint>(link)->edit().connected = links.empty() ? EntityRef{} : links.back();
        links.push_back(link);
    }
    yard.play(2);
    EXPECT_THAT(yard.where(links[3]), IsWithin(0.02F, Vec3(0, -3, 0)));
    yard.world.destroy(links[1]);
    yard.play(1);
    EXPECT_THAT(yard.where(links[0]), IsWithin(0.02F, Vec3(0)));
    EXPECT_LT(yard.where(links[3]).y, -7);
    EXPECT_NEAR(glm::distance(yard.where(links[2]), yard.where(links[3])), 1, 0.02);
    EXPECT_THAT(yard.log->reports, IsEmpty());
}

TEST(AChain, OfTwentyLinksHardlyStretchesAsItSwings)
{
    Yard yard;
    EntityRef last;
    for (int i = 0; i < 20; ++i) {
        const EntityRef link =
            yard.body("Link", {0.2F + (0.4F * static_cast<float>(i)), 0, 0}, {}, {0.18F, 0.05F, 0.05F});
        HingeSettings& hinge = yard.world.add<HingeJoint>(link)->edit();
        hinge.connected = std::exchange(last, link);
        hinge.anchor = {-0.2F, 0, 0};
        hinge.axis = {0, 0, 1};
    }
    float longest = 0;
    yard.play(3, 50, [&] { longest = std::max(longest, glm::length(yard.where(last))); });
    EXPECT_NEAR(longest, 7.8, 0.25);
}

TEST(APile, HasTheSameHashAndEventsOnAnyThreadCount)
{
    const auto tumble = [](unsigned threads) {
        Yard yard({.jobs = make_job_system(threads)});
        yard.floor();
        Random random(7);
        for (int i = 0; i < 200; ++i) {
            const Vec3 place(i % 5, 1 + (i / 25), (i / 5) % 5);
            const EntityRef crate = yard.body(std::to_string(i), place * 1.3F);
            yard.world.set_local_rotation(crate, look_rotation({random.range(-0.3F, 0.3F), random.range(0, 0.3F), 1}));
            yard.world.add<Ear>(crate);
        }
        yard.hero({-3, 0, 2}).move({3, 0, 0});
        yard.play(1.5);
        return std::pair(yard.world.hash(), yard.heard());
    };
    const auto alone = tumble(1);
    EXPECT_GT(alone.second.size(), 200U);
    EXPECT_TRUE(alone == tumble(4));
}

TEST(TooManyBodies, IsAnErrorAndNothingFallsUntilThereIsRoom)
{
    Yard yard;
    yard.configure([](PhysicsSettings& settings) { settings.max_bodies = 2; });
    const EntityRef crate = yard.body("Crate", {0, 2, 0});
    const EntityRef spare = yard.body("Spare", {5, 2, 0});
    yard.floor();
    yard.play(1);
    EXPECT_THAT(yard.log->reports, ElementsAre(AllOf(HasSubstr("error"), HasSubstr("more bodies than the 2"))));
    EXPECT_EQ(yard.where(crate).y, 2);
    yard.world.destroy(spare);
    yard.play(2);
    EXPECT_NEAR(yard.where(crate).y, 0.5, 0.03);
}

TEST(TooManyContacts, IsAnErrorAndNothingSinks)
{
    Yard yard;
    yard.configure([](PhysicsSettings& settings) { settings.max_contacts = 8; });
    yard.floor();
    std::vector<EntityRef> crates(20);
    std::ranges::generate(crates, [&, x = -20.0F]() mutable { return yard.body("Crate", {x += 2, 1, 0}); });
    yard.play(2);
    EXPECT_THAT(yard.log->reports,
                ElementsAre(AllOf(HasSubstr("error"), HasSubstr("of 'Crate', there are more contacts than the 8"))));
    for (const EntityRef crate : crates) {
        EXPECT_GT(yard.where(crate).y, 0.4F);
    }
}

TEST(ANaN, IsReportedOnceAndHarmsNoOtherBody)
{
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Yard yard;
    yard.floor();
    const EntityRef lost = yard.body("Lost", {0, 0.5F, 0});
    const EntityRef crate = yard.body("Crate", {0, 1.5F, 0}, {.mass = nan});
    yard.play(0.5, 60, [&] { yard.rigid(crate).set_velocity({nan, 0, 0}); });
    yard.world.set_local_position(lost, Vec3(nan));
    EXPECT_FALSE(raycast(yard.world, Vec3(0), Vec3(nan), 1));
    yard.play(2);
    EXPECT_NEAR(yard.where(crate).y, 0.5, 0.03);
    for (const char* message : {"of 'Crate', a velocity that is NaN", "of 'Crate', 'm_mass' holds nan",
                                "of 'Lost', the transform is NaN", "a cast was given a NaN"}) {
        EXPECT_THAT(yard.log->reports, Contains(HasSubstr(message)).Times(1));
    }
    yard.world.set_local_position(lost, {5, 2, 0});
    yard.play(2);
    EXPECT_THAT(yard.where(lost), IsWithin(0.03F, Vec3(5, 0.5F, 0)));
}

} // namespace
} // namespace creator::testing
