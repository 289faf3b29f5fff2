#include "reload/swap_matchers.hpp"
#include "reload/watched_game.hpp"

namespace creator::testing {
namespace {

using TweensInASwap = Reloading;

TEST_F(TweensInASwap, GoOnInTheNewCodeWithWhatAwaitsThem)
{
    play(R"(public class Hero : Behaviour {
        Tween? fade; float alpha;
        public override async void Start() {
            string name = "door";
            Scope.MoveTo(Transform, new(4, 0, 0), 0.25f);
            fade = Scope.Tween(0, 1, 0.25f, value => alpha = value * name.Length);
            await fade;
            Log($"old {name} {alpha} {Transform.LocalPosition.X} {fade.IsFinished}");
        }
    })");
    game().world().step(0.125);
    EXPECT_THAT(edit({{"float alpha;", "float alpha; public int Added;"},
                      {"value * name", "10 * value * name"},
                      {"old {", "new {"}}),
                loses_nothing());
    game().world().step(0.0625);
    EXPECT_EQ(game().take_lines(), "");
    game().world().step(0.0625);
    EXPECT_EQ(game().take_lines(), "new door 40 4 True");
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

TEST_F(TweensInASwap, WhoseCodeIsGoneAreCancelledAndListed)
{
    play(R"(public class Hero : Behaviour {
        Tween? fade;
        void Show(float value) { }
        public override void Start() { fade = Scope.Tween(0, 1, 1, Show); }
        public override void Update(float dt) { if (dt > 0) Log($"{fade!.IsPlaying}"); }
    })");
    EXPECT_THAT(edit({{"void Show(float value) { }", ""}, {"fade = Scope.Tween(0, 1, 1, Show);", "fade = null;"}}),
                ::testing::HasSubstr("the swap cancelled a tween of Hero"));
    EXPECT_EQ(next_frame(), "False");
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

} // namespace
} // namespace creator::testing
