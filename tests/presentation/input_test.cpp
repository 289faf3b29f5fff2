#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/input.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>

namespace creator {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Three letters: down, pressed and released, with a dash for each that is not so.
std::string flags_of(const Input& input, Button button)
{
    return {input.is_down(button) ? 'd' : '-', input.was_pressed(button) ? 'p' : '-',
            input.was_released(button) ? 'r' : '-'};
}

/// Text in brackets, and for the others the button, the kind and ^ with Shift.
std::string strokes_of(const Input& input)
{
    std::string text;
    for (const Stroke& stroke : input.strokes()) {
        text += stroke.kind == Stroke::Kind::Text ? fmt::format("[{}] ", input.text_of(stroke))
                                                  : fmt::format("{}:{}{} ", stroke.button.index(),
                                                                static_cast<int>(stroke.kind), stroke.shift ? "^" : "");
    }
    return text;
}

/// What scripts would see in each frame of a replay.
template <class Look>
std::vector<std::string> replayed(std::string_view text, int frames, Look look)
{
    World world;
    Diagnostics diagnostics;
    EXPECT_TRUE(replay_input(world, text, "keys.txt", diagnostics)) << testing::printed(diagnostics);
    std::vector<std::string> seen;
    world.add_system("Look", Slot::AfterUpdate, 0, [&](World&, float) { seen.push_back(look(Input::of(world))); });
    for (int frame = 0; frame < frames; ++frame) {
        world.step(0.01);
    }
    return seen;
}

std::vector<std::string> replayed_button(std::string_view text, int frames, Button button)
{
    return replayed(text, frames, [&](const Input& input) { return flags_of(input, button); });
}

std::string replay_errors(std::string_view text)
{
    World world;
    Diagnostics diagnostics;
    EXPECT_FALSE(replay_input(world, text, "keys.txt", diagnostics));
    return testing::printed(diagnostics);
}

TEST(Input, APressLastsOneFrameAndAHoldUntilTheRelease)
{
    World world;
    Input& input = Input::of(world);
    input.set(Key::W, true);
    EXPECT_EQ(flags_of(input, Key::W), "dp-");
    EXPECT_TRUE(input.any_pressed());
    world.step(0.01);
    input.set(Key::W, true);
    EXPECT_EQ(flags_of(input, Key::W), "d--");
    EXPECT_FALSE(input.any_pressed());
    input.release_all();
    EXPECT_EQ(flags_of(input, Key::W), "--r");
}

TEST(Input, ATapBetweenFramesIsSeen)
{
    Input input;
    input.set(MouseButton::Left, true);
    input.set(MouseButton::Left, false);
    EXPECT_EQ(flags_of(input, MouseButton::Left), "-pr");
}

TEST(Input, GamepadsAreApartAndStrangersAreIgnored)
{
    Input input;
    input.set({GamepadButton::A, 1}, true);
    input.set({GamepadButton::B, max_gamepads}, true);
    input.set_axis(GamepadAxis::LeftX, 1, max_gamepads);
    EXPECT_TRUE(input.is_down({GamepadButton::A, 1}));
    EXPECT_FALSE(input.is_down(GamepadButton::A));
    EXPECT_FALSE(input.is_down({GamepadButton::B, max_gamepads}));
    EXPECT_EQ(input.axis(GamepadAxis::LeftX, max_gamepads), 0);
}

TEST(Input, AxesStayInRange)
{
    Input input;
    input.set_axis(GamepadAxis::LeftX, -3);
    input.set_axis(GamepadAxis::LeftTrigger, -3);
    input.set_axis(GamepadAxis::LeftY, NAN);
    EXPECT_EQ(input.axis(GamepadAxis::LeftX), -1);
    EXPECT_EQ(input.axis(GamepadAxis::LeftTrigger), 0);
    EXPECT_EQ(input.axis(GamepadAxis::LeftY), 0);
}

TEST(Input, TheMouseMovesFromItsFirstPosition)
{
    Input input;
    input.move_mouse({100, 100});
    EXPECT_EQ(input.mouse_delta(), Vec2(0, 0));
    input.move_mouse({110, 95});
    input.move_mouse({112, 95});
    EXPECT_EQ(input.mouse_delta(), Vec2(12, -5));
    input.end_frame();
    EXPECT_EQ(input.mouse_delta(), Vec2(0, 0));
}

TEST(Input, TextKeepsItsPlaceAmongKeys)
{
    Input input;
    input.compose("ㅎ");
    input.type("a\t\xFF한\r\n");
    input.set(Key::LeftShift, true);
    input.repeat(Key::Backspace);
    input.set(Key::LeftShift, false);
    input.type("\x01");
    input.type("c");
    EXPECT_EQ(strokes_of(input), "[a한\n] 225:0^ 42:2^ 225:1 [c] ");
    EXPECT_EQ(input.typed_text(), "a한\nc");
    EXPECT_EQ(input.composition(), "");
    EXPECT_TRUE(input.was_typed(Key::Backspace));
    EXPECT_FALSE(input.was_pressed(Key::Backspace));
    input.end_frame();
    EXPECT_EQ(strokes_of(input), "");
    EXPECT_EQ(input.typed_text(), "");
}

TEST(Input, WhatIsTakenStaysSoThroughItsRelease)
{
    Input input;
    input.set(MouseButton::Left, true);
    input.set(Key::W, true);
    input.set_axis(GamepadAxis::LeftX, 1);
    input.take_keyboard();
    EXPECT_FALSE(input.is_taken(MouseButton::Left));
    input.take(MouseButton::Left);
    input.take(GamepadAxis::LeftX);
    input.end_frame();
    input.release_all();
    EXPECT_TRUE(input.is_taken(MouseButton::Left) && input.is_taken(Key::W) && input.is_taken(GamepadAxis::LeftX));
    input.end_frame();
    EXPECT_FALSE(input.is_taken(MouseButton::Left) || input.is_taken(Key::W) || input.is_taken(GamepadAxis::LeftX));
}

TEST(Input, ATextRequestLastsAFrameAndARumbleItsUnscaledTime)
{
    World world;
    world.set_time_scale(0);
    Input& input = Input::of(world);
    input.request_text({1, 2}, {3, 4});
    input.set_rumble({2, NAN, 0.3F}, 1);
    EXPECT_TRUE(input.text_request());
    world.step(0.25);
    EXPECT_FALSE(input.text_request());
    EXPECT_EQ(Vec2(input.rumble(1).low, input.rumble(1).high), Vec2(1, 0));
    EXPECT_EQ(input.rumble(0).low, 0);
    world.step(0.25);
    EXPECT_EQ(input.rumble(1).low, 0);
}

TEST(InputReplay, TextMayHoldQuotesAndCommentSigns)
{
    const auto text = [](const Input& input) { return fmt::format("{}|{}", input.typed_text(), input.composition()); };
    EXPECT_THAT(replayed("1 type \"a #\\\"b\\\\ C:\\x\\n\" # note\n1 compose \"하\"\n3 type \"한\"#", 3, text),
                ElementsAre("a #\"b\\ C:\\x\n|하", "|하", "한|"));
    EXPECT_THAT(replay_errors("1 type abc"), HasSubstr("keys.txt:1:8: error: expected text between quotes"));
    EXPECT_THAT(replay_errors("1 type \"abc"), HasSubstr("keys.txt:1:8: error: expected text between quotes"));
    EXPECT_THAT(replay_errors("1 type \"\xB0\xA1\""), HasSubstr("save the file as UTF-8"));
    EXPECT_THAT(replay_errors("1 repeat Pad.A"), HasSubstr("keys.txt:1:10: error: expected a key"));
}

TEST(InputReplay, ActionsComeInTheirFramesWhateverTheOrderOfLines)
{
    EXPECT_THAT(replayed_button("# walk\n5 tap W\n\n2 hold W 2  # two frames\n", 6, Key::W),
                ElementsAre("---", "dp-", "d--", "--r", "dp-", "--r"));
    EXPECT_THAT(replayed_button("1 down Pad2.Start\n2 up Pad2.Start", 2, {GamepadButton::Start, 1}),
                ElementsAre("dp-", "--r"));
}

TEST(InputReplay, ReadsFilesAsEditorsSaveThem)
{
    EXPECT_THAT(replayed_button("\xEF\xBB\xBF"
                                "1\tDOWN space\r\n2 up SPACE\r3 tap Space",
                                3, Key::Space),
                ElementsAre("dp-", "--r", "dp-"));
}

TEST(InputReplay, NamesTheLastKeyOfEachRun)
{
    EXPECT_THAT(replayed_button("1 tap Backslash", 1, Key::Backslash), ElementsAre("dp-"));
    EXPECT_THAT(replayed_button("1 tap NumpadPeriod", 1, Key::NumpadPeriod), ElementsAre("dp-"));
    EXPECT_THAT(replayed_button("1 tap RightSuper", 1, Key::RightSuper), ElementsAre("dp-"));
    EXPECT_THAT(replayed_button("1 tap Pad4.Right", 1, {GamepadButton::Right, 3}), ElementsAre("dp-"));
}

TEST(InputReplay, PlaysARecordingOfTheFirstRelease)
{
    const auto describe = [](const Input& input) {
        return fmt::format("{} {} {} {} {} {} {}", flags_of(input, Key::W), flags_of(input, Key::Space),
                           flags_of(input, Key::LeftShift), flags_of(input, MouseButton::Left), input.mouse_delta().x,
                           input.mouse_delta().y, input.wheel());
    };
    const std::string text = testing::read_file(testing::source_folder() / "tests/presentation/version1/recording.txt");
    std::vector<std::string> seen = replayed(text, 95, describe);
    EXPECT_EQ(seen[49], "d-- --- --- -pr 20 -10 0");
    std::erase_if(seen, [](const std::string& frame) { return frame.find_first_of("pr1") == std::string::npos; });
    EXPECT_THAT(seen, ElementsAre("--- --- --- --- -100 -50 0", "dp- --- --- --- 0 0 0", "d-- --- --- -pr 20 -10 0",
                                  "d-- -pr --- --- 0 0 1", "--r --- dp- --- 0 0 0", "--- --- --r --- 0 0 0"));
}

TEST(InputReplay, MistakesAreLocated)
{
    EXPECT_THAT(replay_errors("1 tap W\n2 tap Spaec"),
                HasSubstr("keys.txt:2:7: error: expected a button, but found 'Spaec'"));
    EXPECT_THAT(replay_errors("0 tap W"), HasSubstr("keys.txt:1:1: error: expected a frame number"));
    EXPECT_THAT(replay_errors("1 press W"), HasSubstr("keys.txt:1:3: error: expected an action"));
    EXPECT_THAT(replay_errors("1 mouse 4"), HasSubstr("expected the mouse's y, but the line ends"));
    EXPECT_THAT(replay_errors("1 axis Pad.LeftX nan"), HasSubstr("expected the axis's value"));
    EXPECT_THAT(replay_errors("1 tap W 2 tap A"), HasSubstr("keys.txt:1:9: error: expected the end of the line"));
    EXPECT_THAT(replay_errors(std::string_view("\xFF\xFE\x31\0", 4)), HasSubstr("UTF-16"));
}

TEST(InputRecorder, ItsTextReplaysAsWhatWasFed)
{
    const std::array<Button, 4> buttons = {Key::A, Key::LeftShift, MouseButton::Right, {GamepadButton::X, 2}};
    const auto describe = [&](const Input& input) {
        std::string text = fmt::format("{} {} {} {} {}", input.mouse_position().x, input.mouse_delta().y, input.wheel(),
                                       input.screen_size().x, input.axis(GamepadAxis::RightY, 1));
        for (const Button button : buttons) {
            text += flags_of(input, button);
        }
        return text + strokes_of(input) + std::string(input.composition());
    };

    constexpr int frames = 200;
    Random random(7);
    Input input;
    InputRecorder recorder;
    std::vector<std::string> live;
    for (int frame = 1; frame <= frames; ++frame) {
        for (auto changes = random.below(8); changes > 0; --changes) {
            input.set(buttons[random.below(buttons.size())], random.below(2) == 0);
            constexpr std::array texts{"", "", "", "한", "# \"\\n\n"};
            input.type(texts[random.below(texts.size())]);
            input.compose(texts[random.below(texts.size())]);
        }
        if (random.below(4) == 0) {
            input.repeat(Key::Backspace);
            input.move_mouse_by({random.range(-9, 9), random.range(-9, 9)});
        }
        if (random.below(3) == 0) {
            input.move_mouse({random.range(1, 800), random.range(1, 600)});
            input.turn_wheel(random.range(-2, 2));
            input.set_axis(GamepadAxis::RightY, random.range(-1, 1), 1);
            input.set_screen_size({random.range(100, 900), 600});
        }
        recorder.record(input, frame);
        live.push_back(describe(input));
        input.end_frame();
    }
    EXPECT_EQ(replayed(recorder.text(), frames, describe), live);
}

TEST(InputRecorder, WritesOnlyTheFirstReleasesVerbsUnlessItNeedsMore)
{
    Input input;
    InputRecorder recorder;
    input.move_mouse({3, 4});
    input.set(Key::W, true);
    recorder.record(input, 1);
    input.end_frame();
    input.move_mouse_by({5, 6});
    input.type("w");
    recorder.record(input, 2);
    EXPECT_EQ(recorder.text(), "1 mouse 3 4\n1 down W\n2 motion 5 6\n2 type \"w\"\n");
}

TEST(InputRecorder, AMoveFromTheCornerReplaysAsAMove)
{
    Input input;
    InputRecorder recorder;
    input.move_mouse({0, 0});
    recorder.record(input, 1);
    input.end_frame();
    input.move_mouse({30, 40});
    recorder.record(input, 2);
    const auto describe = [](const Input& seen) { return fmt::format("{}", seen.mouse_delta().x); };
    EXPECT_THAT(replayed(recorder.text(), 3, describe), ElementsAre("0", "30", "0"));
}

} // namespace
} // namespace creator
