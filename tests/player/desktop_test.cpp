// What a window does to the desktop that it is on, and how input reaches ImGui.

#include "player/window.hpp"
#include "screen.hpp"

#include <creator/world.hpp>

#include <SDL.h>
#include <gmock/gmock.h>
#include <imgui.h>

#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <thread>

namespace creator::player {
namespace {

class OpenWindow : public ::testing::Test {
protected:
    void open(WindowUse use, std::optional<float> scale = {})
    {
        setenv("DISPLAY", display.name().c_str(), 1);
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11");
        Diagnostics diagnostics;
        window =
            Window::open({.title = "Probe", .use = use, .size = glm::ivec2(320, 200), .scale = scale}, diagnostics);
        if (!window) {
            throw std::runtime_error("no window opened");
        }
    }

    void TearDown() override { unsetenv("DISPLAY"); }

    /// Draws until no input waits, with `content` in each frame.
    void settle(const std::function<void()>& content) const
    {
        for (int frame = 0; frame < 3 || window->has_waiting_input(); ++frame) {
            window->begin_frame();
            content();
            window->end_frame();
        }
    }

    /// Runs xdotool, then draws until the input has had the effect that `is_done` looks for.
    void act(std::vector<std::string> words, const std::function<void()>& content, const std::function<bool()>& is_done)
    {
        words.insert(words.begin(), "xdotool");
        ASSERT_EQ(display.run(words).status, 0);
        for (int wait = 0; wait < 100 && !is_done(); ++wait) {
            SDL_WaitEventTimeout(nullptr, 100);
            settle(content);
        }
    }

    [[nodiscard]] bool bypasses_compositor() const
    {
        const testing::Finished found = display.run({"xprop", "-name", "Probe", "_NET_WM_BYPASS_COMPOSITOR"});
        EXPECT_EQ(found.status, 0) << found.err;
        return found.out.ends_with("= 1\n");
    }

    static void push_key(Uint32 type, SDL_Scancode place, bool repeat = false)
    {
        SDL_Event event{};
        event.key = {.type = type,
                     .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow()),
                     .repeat = static_cast<Uint8>(repeat),
                     .keysym = {.scancode = place, .sym = SDL_GetKeyFromScancode(place)}};
        SDL_PushEvent(&event);
    }

    testing::VirtualDisplay display;
    std::unique_ptr<Window> window;
};

TEST_F(OpenWindow, AGameTakesNoTextAndKeepsTheScreenOn)
{
    open(WindowUse::Game);
    settle([] {});
    EXPECT_FALSE(SDL_IsTextInputActive());
    EXPECT_FALSE(SDL_IsScreenSaverEnabled());
    EXPECT_TRUE(bypasses_compositor());
}

TEST_F(OpenWindow, AGameThatAsksGetsTextAndPastes)
{
    open(WindowUse::Game);
    Input input;
    input.request_text({10, 10}, {1, 16});
    const auto content = [&] { window->feed(input, {.size = window->size()}); };
    input.copy_text("한글");
    act({"mousemove", "640", "360", "search", "--name", "Probe", "windowfocus"}, content,
        [] { return SDL_GetKeyboardFocus() != nullptr && SDL_IsTextInputActive() == SDL_TRUE; });
    act({"key", "H", "i", "ctrl+v", "exclam"}, content, [&] { return input.typed_text().ends_with('!'); });
    EXPECT_EQ(input.typed_text(), "Hi한글!");
    push_key(SDL_KEYDOWN, SDL_SCANCODE_BACKSPACE, true);
    settle(content);
    EXPECT_TRUE(input.was_typed(Key::Backspace));
}

TEST_F(OpenWindow, AGameWithATextFieldGetsTheKeysThatComeWithAClick)
{
    open(WindowUse::Game);
    Input input;
    const auto content = [&] { window->feed(input, {.size = window->size(), .has_text_field = true}); };
    act({"mousemove", "640", "360", "search", "--name", "Probe", "windowfocus"}, content,
        [] { return SDL_GetKeyboardFocus() != nullptr; });
    EXPECT_FALSE(SDL_IsTextInputActive());
    act({"key", "w", "click", "1", "type", "abc"}, content, [&] { return input.typed_text().ends_with('c'); });
    EXPECT_EQ(input.typed_text(), "abc");
    input.end_frame();
    settle(content);
    EXPECT_FALSE(SDL_IsTextInputActive());
}

TEST_F(OpenWindow, ACapturedPointerMovesWithoutAnEdgeAndEscapeFreesItInATool)
{
    open(WindowUse::Tool);
    Input input;
    const auto content = [&] { window->feed(input, {.size = window->size()}); };
    const auto is_held = [] { return SDL_GetRelativeMouseMode() == SDL_TRUE; };
    act({"mousemove", "640", "360", "search", "--name", "Probe", "windowfocus"}, content,
        [&] { return SDL_GetKeyboardFocus() != nullptr && input.mouse_position().x > 0; });
    const Vec2 home = input.mouse_position();
    input.capture_pointer(true);
    settle(content);
    ASSERT_TRUE(is_held());
    input.end_frame();
    act({"mousemove_relative", "300", "0", "mousemove_relative", "400", "0"}, content,
        [&] { return input.mouse_delta().x >= 700; });
    EXPECT_EQ(input.mouse_delta(), Vec2(700, 0));
    EXPECT_EQ(input.mouse_position(), home);

    act({"key", "Escape"}, content, [&] { return !is_held(); });
    EXPECT_FALSE(is_held());
    act({"click", "1"}, content, is_held);
    EXPECT_TRUE(is_held());
    settle([] {});
    EXPECT_FALSE(is_held());
}

TEST_F(OpenWindow, AToolLeavesTheScreensaverAndTheCompositorAlone)
{
    open(WindowUse::Tool);
    EXPECT_TRUE(SDL_IsScreenSaverEnabled());
    EXPECT_FALSE(bypasses_compositor());
}

TEST_F(OpenWindow, AToolTakesNoTextWhileItsGameHasTheKeyboardButLosesNoneAfterAClickElsewhere)
{
    open(WindowUse::Tool);
    World world;
    std::string typed;
    bool game_has_keyboard = true;
    const auto content = [&] {
        game_has_keyboard = game_has_keyboard && !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
        window->feed(Input::of(world), {.size = Vec2(50.0F), .keyboard = game_has_keyboard});
        for (const ImWchar letter : ImGui::GetIO().InputQueueCharacters) {
            typed += static_cast<char>(letter);
        }
    };
    settle(content);
    EXPECT_FALSE(SDL_IsTextInputActive());

    ASSERT_EQ(display.run({"xdotool", "mousemove", "640", "360", "click", "1", "type", "abc"}).status, 0);
    for (int wait = 0; wait < 100 && typed.size() < 3; ++wait) {
        SDL_WaitEventTimeout(nullptr, 100);
        settle(content);
    }
    EXPECT_EQ(typed, "abc");
}

TEST_F(OpenWindow, AKeyRepeatsWhenTheSystemSaysSoAndNeverBecauseFramesAreSlow)
{
    open(WindowUse::Tool);
    int presses = 0;
    const auto count = [&] {
#if IMGUI_VERSION_NUM >= 18700
        presses += ImGui::IsKeyPressed(ImGuiKey_Backspace) ? 1 : 0;
#else
        presses += ImGui::IsKeyPressed(SDL_SCANCODE_BACKSPACE) ? 1 : 0;
#endif
    };
    settle(count);
    push_key(SDL_KEYDOWN, SDL_SCANCODE_BACKSPACE);
    settle(count);
    std::this_thread::sleep_for(std::chrono::milliseconds(400));
    settle(count);
    EXPECT_EQ(presses, 1);

    for (int repeat = 0; repeat < 30; ++repeat) {
        push_key(SDL_KEYDOWN, SDL_SCANCODE_BACKSPACE, true);
    }
    push_key(SDL_KEYUP, SDL_SCANCODE_BACKSPACE);
    settle(count);
    EXPECT_EQ(presses, 2) << "repeats must not pile up";
}

TEST_F(OpenWindow, AScaleShrinksImGuisCoordinatesAndKeepsItsFontSize)
{
    open(WindowUse::Tool, 2.0F);
    settle([] {
        EXPECT_EQ(ImGui::GetIO().DisplaySize.x, 160);
        EXPECT_EQ(ImGui::GetIO().DisplayFramebufferScale.x, 2);
        EXPECT_EQ(ImGui::GetFontSize(), 16);
    });
}

TEST(AutomaticScale, GoesByTheShorterSideOfTheScreen)
{
    EXPECT_EQ(automatic_scale({1366, 768}), 1);
    EXPECT_EQ(automatic_scale({5120, 1440}), 1);
    EXPECT_EQ(automatic_scale({2880, 1800}), 1.5F);
    EXPECT_EQ(automatic_scale({3840, 2160}), 2);
    EXPECT_EQ(automatic_scale({2160, 3840}), 2);
}

} // namespace
} // namespace creator::player
