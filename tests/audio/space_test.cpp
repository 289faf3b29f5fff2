#include "hall.hpp"

namespace creator::testing {
namespace {

using Space = HallTest;

TEST_F(Space, AStereoClipComesFromItsPlaceForTheMainCamera)
{
    placed("C", {1, 0, 0});
    Heard now = settled();
    EXPECT_GT(now.strength(1000, 1), 0.1);
    EXPECT_GT(now.strength(1000, 1), 3 * now.strength(1000, 0));

    const EntityRef camera = world.create("Camera");
    world.add<Camera>(camera);
    world.set_world_position(camera, {1, 0, -1});
    world.look_at(camera, {5, 0, -1});
    now = settled();
    EXPECT_GT(now.strength(1000, 0), 3 * now.strength(1000, 1));

    SoundMix::of(world).listener = world.create("Ears");
    world.set_world_position(SoundMix::of(world).listener, {1, 0, -1});
    now = settled();
    EXPECT_NEAR(now.strength(1000, 0), now.strength(1000, 1), 0.001);
}

TEST_F(Space, EachRolloffGivesItsGain)
{
    SoundSource& speaker = placed("A", {0, 0, 1});
    const double full = settled().strength(400);
    const auto gain_at = [&](float distance) {
        world.set_world_position(speaker.entity(), {0, 0, distance});
        return settled().strength(400) / full;
    };
    EXPECT_NEAR(gain_at(10), 0.1, 0.002);
    speaker.min_distance = 2;
    speaker.max_distance = 10;
    EXPECT_NEAR(gain_at(1.5F), 1, 0.002);
    EXPECT_NEAR(gain_at(4), 0.5, 0.002);
    EXPECT_NEAR(gain_at(100), 0.2, 0.002);
    speaker.rolloff = Rolloff::Linear;
    EXPECT_NEAR(gain_at(4), 0.75, 0.002);
    EXPECT_NEAR(gain_at(11), 0, 0.002);
    speaker.rolloff = Rolloff::Curve;
    speaker.curve = {{20, 0.2F}, {4, 1}, {8, 0.4F}};
    EXPECT_NEAR(gain_at(1), 1, 0.002);
    EXPECT_NEAR(gain_at(6), 0.7, 0.002);
    EXPECT_NEAR(gain_at(14), 0.3, 0.002);
    EXPECT_NEAR(gain_at(90), 0.2, 0.002);
}

TEST_F(Space, TheBlendKeepsAFlatPartThatDistanceLeavesAlone)
{
    SoundSource& speaker = placed("A", {0, 0, 100});
    speaker.rolloff = Rolloff::Linear;
    speaker.spatial_blend = 0.5F;
    EXPECT_NEAR(settled().strength(400), effect_strength * 0.707, 0.002);
    speaker.spatial_blend = 0;
    EXPECT_NEAR(settled().strength(400), effect_strength, 0.002);
}

TEST_F(Space, ApproachingRaisesThePitch)
{
    SoundSource& speaker = placed("A", {0, 0, 1});
    speaker.velocity = {0, 0, -343.3F / 5};
    EXPECT_GT(settled().strength(500), 0.05);
    SoundMix::of(world).listener_velocity = speaker.velocity;
    EXPECT_GT(settled().strength(400), 0.05);
}

} // namespace
} // namespace creator::testing
