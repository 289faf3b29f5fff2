#include "input_fixture.hpp"

#include <creator/snapshot.hpp>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;

class InputSnapshots : public ActionsTest {
protected:
    static Snapshot take(World& from)
    {
        Diagnostics diagnostics;
        return Snapshot::from_bytes(Snapshot::take(from, diagnostics).value().to_bytes(), "slot", diagnostics).value();
    }

    static void restore(const Snapshot& snapshot, World& to)
    {
        Diagnostics diagnostics;
        EXPECT_TRUE(snapshot.restore(to, diagnostics));
        EXPECT_EQ(printed(diagnostics), "");
    }

    static std::string everything(ActionsWorld& game)
    {
        return game.step([&] {
            return fmt::format("{} {} {} {} {}{}", game.describe("Jump"), game.describe("Move"), game.describe("Fire"),
                               game.describe("Look"), game.input.typed_text(), game.input.composition());
        });
    }
};

TEST_F(InputSnapshots, LoadingAGameKeepsTheUsersHandsAndBindings)
{
    input.set(Key::Space, true);
    input.set_axis(GamepadAxis::RightTrigger, 1);
    input.capture_pointer(true);
    step();
    const Snapshot saved = take(world);

    input.release_all();
    input.capture_pointer(false);
    actions.rebind("Move", std::array<std::string, 1>{"Arrows"});
    actions.set_map_enabled("Hero", false);
    step();
    input.set(Key::Up, true);
    step();
    restore(saved, world);
    EXPECT_TRUE(input.is_pointer_captured());
    EXPECT_EQ(step([&] {
                  return fmt::format("{}, {}, {}, {} {}", describe("Jump"), describe("Fire"), describe("Move"),
                                     input.was_released(Key::Space), input.frame_number(world));
              }),
              "--r 0 0, --r 0 0, d-- 0 1, true 4");
    EXPECT_EQ(step("Jump"), "--- 0 0");
}

TEST_F(InputSnapshots, AReplayGoesOnExactlyFromAnyFrame)
{
    constexpr std::string_view recording =
        "1 mouse 5 5\n2 hold K 3\n3 hold W 4\n3 compose \"ㅎ\"\n4 mouse 9 5\n"
        "4 axis Pad.RightTrigger 1\n6 tap K\n6 type \"하\"\n7 axis Pad.RightTrigger 0\n";
    constexpr std::size_t frames = 8;
    Diagnostics diagnostics;
    ASSERT_TRUE(replay_input(world, recording, "keys.txt", diagnostics));
    actions.listen("Jump");
    std::vector<Snapshot> before;
    std::vector<std::string> unbroken;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        before.push_back(take(world));
        unbroken.push_back(everything(*this));
    }
    EXPECT_THAT(unbroken[5], ::testing::StartsWith("dp- 1 0 d-- 0 1"));
    for (std::size_t start = 0; start < frames; ++start) {
        ActionsWorld resumed(folder);
        ASSERT_TRUE(replay_input(resumed.world, recording, "keys.txt", diagnostics));
        restore(before[start], resumed.world);
        for (std::size_t frame = start; frame < frames; ++frame) {
            EXPECT_EQ(everything(resumed), unbroken[frame]) << start << ' ' << frame;
        }
    }
}

TEST_F(InputSnapshots, ARewindFeedsTheKeptFramesAgain)
{
    input.set(Key::Space, true);
    step();
    const Snapshot start = take(world);
    Random random(3);
    std::vector<InputFrame> kept(30);
    std::vector<std::string> first(kept.size());
    for (std::size_t frame = 0; frame < kept.size(); ++frame) {
        input.set(random.below(2) == 0 ? Key::Space : Key::W, random.below(2) == 0);
        input.move_mouse_by({random.range(-9, 9), 0});
        input.type(random.below(2) == 0 ? "a" : "");
        kept[frame] = input.fed();
        first[frame] = everything(*this);
    }
    actions.rebind("Jump", {});

    input.restore_whole_next();
    restore(start, world);
    for (std::size_t frame = 0; frame < kept.size(); ++frame) {
        input.set(Key::D, true);
        input.feed(kept[frame]);
        EXPECT_EQ(everything(*this), first[frame]) << frame;
    }
    EXPECT_THAT(actions.bindings("Jump"), ElementsAre("Space", "Pad.A"));
}

} // namespace
} // namespace creator::testing
