#include "player/devices.hpp"

#include <gtest/gtest.h>

#include <optional>

namespace creator::player {
namespace {

/// One of SDL's virtual gamepads, which needs no display.
class GamepadTest : public ::testing::Test {
protected:
    void SetUp() override
    {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
        if (SDL_NumJoysticks() != 0) {
            GTEST_SKIP() << "a real gamepad is plugged in";
        }
        SDL_VirtualJoystickDesc shape{};
        shape.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        shape.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        shape.naxes = SDL_CONTROLLER_AXIS_MAX;
        shape.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        shape.userdata = &motors;
        shape.Rumble = [](void* seen, Uint16 low, Uint16 high) {
            *static_cast<glm::ivec2*>(seen) = {low, high};
            return 0;
        };
        ASSERT_EQ(SDL_JoystickAttachVirtualEx(&shape), 0);
        pad = SDL_JoystickOpen(0);
        devices.emplace();
        next_frame();
    }

    void TearDown() override
    {
        devices.reset();
        SDL_Quit();
    }

    void next_frame(bool listening = true)
    {
        input.end_frame();
        devices->begin_frame();
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            devices->take(event);
        }
        devices->feed(input, {.keyboard = listening});
    }

    SDL_Joystick* pad = nullptr;
    glm::ivec2 motors{0};
    std::optional<Devices> devices;
    Input input;
};

TEST_F(GamepadTest, SticksHaveADeadZoneAndPointUp)
{
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 3000);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    next_frame();
    EXPECT_EQ(input.axis(GamepadAxis::LeftY), 1);
    EXPECT_EQ(input.axis(GamepadAxis::RightX), 0);
    EXPECT_EQ(input.axis(GamepadAxis::RightTrigger), 1);
    next_frame(false);
    EXPECT_EQ(input.axis(GamepadAxis::LeftY), 0);
}

TEST_F(GamepadTest, MotorsRunWhileTheGameAsksAndHasTheDevices)
{
    input.set_rumble({1, 0.5F, 10});
    next_frame();
    EXPECT_EQ(motors, glm::ivec2(65535, 32767));
    next_frame(false);
    EXPECT_EQ(motors, glm::ivec2(0));
    next_frame();
    EXPECT_EQ(motors.x, 65535);
    input.set_rumble({});
    next_frame();
    EXPECT_EQ(motors, glm::ivec2(0));
}

TEST_F(GamepadTest, UnpluggingLetsGoOfItsButtons)
{
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, 1);
    next_frame();
    EXPECT_TRUE(input.was_pressed(GamepadButton::X));
    next_frame();
    EXPECT_TRUE(input.is_down(GamepadButton::X));
    SDL_JoystickDetachVirtual(0);
    next_frame();
    EXPECT_TRUE(input.was_released(GamepadButton::X));
}

} // namespace
} // namespace creator::player
