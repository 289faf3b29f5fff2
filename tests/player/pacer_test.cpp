#include <creator/pacer.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <utility>

namespace creator::player {
namespace {

constexpr double sixtieth = 1.0 / 60;

/// The frames played in ten seconds, when drawing waits for a display of this rate.
int frames_played(double display_rate)
{
    Pacer pacer(sixtieth);
    int frames = 0;
    double elapsed = 0;
    double now = 0;
    while (now < 10) {
        const Pacer::Turn turn = pacer.next(elapsed);
        frames += turn.frames;
        elapsed = (std::floor(turn.wait * display_rate) + 1) / display_rate;
        now += elapsed;
    }
    return frames;
}

TEST(Pacer, GameTimeFollowsTheClockOnAnyDisplay)
{
    for (const double rate : {10.0, 30.0, 59.94, 75.0, 144.0, 1000.0}) {
        EXPECT_NEAR(frames_played(rate), 600, 8) << rate << " Hz";
    }
}

TEST(Pacer, JitterNeitherSkipsNorDoublesFrames)
{
    Pacer pacer(sixtieth);
    pacer.next(sixtieth);
    for (int frame = 0; frame < 100; ++frame) {
        const Pacer::Turn turn = pacer.next(sixtieth * (frame % 2 == 0 ? 0.8 : 1.2));
        EXPECT_EQ(turn.frames, 1);
        EXPECT_EQ(turn.wait, 0);
    }
}

TEST(Pacer, SpeedChangesHowManyFramesAreDue)
{
    for (const double speed : {0.0, 0.25, 1.0, 2.0, 100.0}) {
        Pacer pacer(sixtieth);
        int frames = 0;
        for (int turn = 0; turn < 100; ++turn) {
            frames += pacer.frames_due(sixtieth * (turn % 2 == 0 ? 0.9 : 1.1), speed);
        }
        EXPECT_EQ(frames, 100 * speed);
    }
}

TEST(Pacer, PicturesOfAFasterDisplayAreEvenlySpacedInGameTime)
{
    for (const auto& [rate, speed] : {std::pair(75.0, 1.0), {120.0, 1.0}, {144.0, 1.0}, {360.0, 2.0}, {60.0, 0.25}}) {
        Pacer pacer(sixtieth);
        int frames = 0;
        double shown = 0;
        for (int turn = 0; turn < 300; ++turn) {
            frames += pacer.frames_due(1 / rate, speed);
            const double before = std::exchange(shown, frames + double{pacer.fraction()});
            if (turn > 20) {
                ASSERT_NEAR(shown - before, 60 * speed / rate, 1e-5) << rate << " Hz, turn " << turn;
            }
        }
    }
}

TEST(Pacer, ADisplayThatIsNoFasterShowsTheLastFrame)
{
    for (const double rate : {30.0, 59.94, 61.0}) {
        Pacer pacer(sixtieth);
        for (int turn = 0; turn < 300; ++turn) {
            pacer.frames_due((turn % 2 == 0 ? 0.8 : 1.2) / rate);
            ASSERT_EQ(pacer.fraction(), 1) << rate << " Hz";
        }
    }
}

TEST(Pacer, AStallIsNotMadeUpFor)
{
    Pacer pacer(sixtieth);
    EXPECT_LE(pacer.next(30).frames, 15);
    EXPECT_EQ(pacer.next(sixtieth / 2).frames, 1);
}

} // namespace
} // namespace creator::player
