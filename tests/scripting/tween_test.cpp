#include "script_fixture.hpp"

namespace creator::testing {
namespace {

class Tweens : public ScriptTest {
protected:
    Lines run_at(const std::string& script, int frames, double seconds)
    {
        spawn("Subject", {script});
        return play(frames, seconds);
    }
};

TEST_F(Tweens, GiveTheFirstValueAtOnceAndTheLastExactly)
{
    EXPECT_THAT(run_at("TweenOfANumber", 9, 0.375),
                ElementsAre("1: 10", "2: 13.75", "3: 17.5", "4: 20", "4: False True"));
}

TEST_F(Tweens, EndInTheFrameOfADelayOfTheirLength)
{
    EXPECT_THAT(run("TweenBesideADelay", 120), ElementsAre("0", "0", "0", "0", "0"));
}

TEST_F(Tweens, TakeNumbersVectorsColoursAndRotations)
{
    EXPECT_THAT(run_at("TweenOfEachType", 2, 0.5),
                ElementsAre("1000000000000001", "<1, 2>", "<1, 2, 3>", "<0.5, 0.5, 0.5, 0.5>", "0.5 0.5 0.5", "0 0",
                            "<0, 3, 0> <2, 2, 2> -45 -0.71"));
}

TEST_F(Tweens, InUnscaledTimeGoOnWhileTheGameStandsStill)
{
    world.set_time_scale(0);
    EXPECT_THAT(run_at("TweenInAPause", 9, 0.5),
                ElementsAre("game 0", "menu 0", "menu 0.5", "menu 1", "waited until 5"));
    world.set_time_scale(0.5F);
    EXPECT_THAT(play(1, 0.5), ElementsAre("game 0.25"));
}

TEST_F(Tweens, ThatAreCutShortLetTheirAwaitsGoOn)
{
    EXPECT_THAT(run_at("TweenCutShort", 9, 0.25), ElementsAre("5: 2 False <1, 1, 1> True False", "at once 5"));
}

TEST_F(Tweens, Repeat)
{
    EXPECT_THAT(run_at("TweenBackAndForth", 12, 0.5), ElementsAre("0 2 4 2 0 0 2 0 2 4"));
}

TEST_F(Tweens, AllocateNothingAndEndWithTheirScope)
{
    const EntityRef subject = spawn("Subject", {"TweenWithoutEnd"});
    play(6, 0.25);
    EXPECT_EQ(scripts->last_frame().managed_bytes, 0U);
    world.destroy(subject);
    EXPECT_THAT(play(3), ElementsAre("False 0.25"));
}

TEST_F(Tweens, ThatThrowAreAFaultAtOnceThoughNothingAwaitsThem)
{
    EXPECT_THAT(run("TweenThatThrows", 5), ElementsAre("fine", "update", "update"));
    EXPECT_THAT(reports(), ::testing::Contains(ContainsRegex("Tweens.cs:[0-9]+:.*error: .*too far.*switched off")));
}

// The values are those of Penner's equations.
TEST_F(Tweens, EaseAsIsCustomary)
{
    EXPECT_THAT(run("TweenEasings"),
                ElementsAre("InSine 0.1090 0.6910", "OutCubic 0.6570 0.9920", "InOutQuint 0.0389 0.9949",
                            "OutExpo 0.8750 0.9961", "InCirc 0.0461 0.4000", "InBack -0.0802 0.2942",
                            "InOutBack -0.0788 1.0926", "OutElastic 0.8750 1.0020", "InOutElastic 0.0239 1.0039",
                            "OutBounce 0.6806 0.9400", "31"));
}

} // namespace
} // namespace creator::testing
