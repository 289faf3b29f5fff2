#include "input_fixture.hpp"

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST_F(ActionsTest, AButtonIsDownWhileAnyOfItsControlsIs)
{
    input.set(Key::Space, true);
    EXPECT_EQ(step("Jump"), "dp- 1 0");
    input.set(GamepadButton::A, true);
    input.set(Key::Space, false);
    EXPECT_EQ(step("Hero/Jump"), "d-- 1 0");
    input.set(GamepadButton::A, false);
    input.set(GamepadButton::A, true);
    EXPECT_EQ(step("Jump"), "dpr 1 0");
    input.release_all();
    EXPECT_EQ(step("Jump"), "--r 0 0");
    input.set(Key::Space, true);
    input.set(Key::Space, false);
    EXPECT_EQ(step("Jump"), "-pr 0 0");
}

TEST_F(ActionsTest, TriggersAndTheWheelServeAsButtons)
{
    input.set_axis(GamepadAxis::RightTrigger, 0.25F);
    EXPECT_EQ(step("Fire"), "--- 0.25 0");
    input.set_axis(GamepadAxis::RightTrigger, 0.75F);
    EXPECT_EQ(step("Fire"), "dp- 0.75 0");
    EXPECT_EQ(step("Fire"), "d-- 0.75 0");
    input.release_all();
    input.turn_wheel(1);
    EXPECT_EQ(step("Fire"), "--r 0 0");
    input.turn_wheel(-2);
    EXPECT_EQ(step("Fire"), "-pr 2 0");
}

TEST_F(ActionsTest, TheBindingThatIsPushedFurthestGivesTheValue)
{
    input.set_axis(GamepadAxis::LeftY, -0.4F, 1);
    EXPECT_EQ(step("Move", 1), "--- 0 -0.4");
    EXPECT_EQ(step("Move", 0), "--- 0 0");
    input.set(Key::W, true);
    input.set(Key::A, true);
    EXPECT_EQ(step("Move", 1), "dp- -0.707 0.707");
    input.set(Key::D, true);
    EXPECT_EQ(step("Move"), "d-- 0 1");
    input.set_axis(GamepadAxis::RightX, 0.5F);
    EXPECT_EQ(step("Lean"), "dp- -0.5 0");
    input.move_mouse_by({20, 8});
    EXPECT_EQ(step("Look"), "-pr 10 2");
}

TEST_F(ActionsTest, WhatIsTakenIsNotSeen)
{
    input.set(Key::Space, true);
    input.take(Key::Space);
    EXPECT_EQ(step("Jump"), "--- 0 0");
    input.set(Key::Space, false);
    EXPECT_EQ(step("Jump"), "--- 0 0");

    input.set(Key::W, true);
    step();
    input.take_keyboard();
    EXPECT_EQ(step("Move"), "--r 0 0");
    EXPECT_EQ(step("Move"), "--- 0 0");
}

TEST_F(ActionsTest, ADisabledMapReleasesAndAnEnabledOneDoesNotPress)
{
    input.set(Key::Space, true);
    EXPECT_EQ(step([&] {
                  actions.set_map_enabled("Hero", false);
                  return describe("Jump");
              }),
              "--- 0 0");
    EXPECT_EQ(step("Jump"), "--r 0 0");
    EXPECT_EQ(step("Jump"), "--- 0 0");
    input.release_all();
    input.set(Key::Space, true);
    EXPECT_EQ(step([&] {
                  actions.set_map_enabled("Hero", true);
                  return describe("Jump");
              }),
              "--- 0 0");
    EXPECT_EQ(step("Jump"), "d-- 1 0");
}

TEST_F(ActionsTest, AWrongNameWarnsOnceOrThrows)
{
    EXPECT_EQ(step("Jmup"), "--- 0 0");
    step("Jmup");
    step("Villain/Jump");
    EXPECT_THAT(log->reports,
                ElementsAre(HasSubstr("no input map has an action 'Jmup'; write 'Jump'"), HasSubstr("Villain")));
    EXPECT_THROW(actions.rebind("Jmup", {}), std::invalid_argument);
    EXPECT_THROW(actions.rebind("Jump", std::array<std::string, 2>{"K", "Spaec"}), std::invalid_argument);
    EXPECT_THROW(actions.listen("Jump", 3), std::invalid_argument);
    EXPECT_THROW(actions.listen("Move", 0, 4), std::invalid_argument);
    save("Car.inputmap", "actions: {Jump: J}");
    EXPECT_THROW(actions.rebind("Jump", {}), std::invalid_argument);
    EXPECT_THAT(actions.bindings("Hero/Jump"), ElementsAre("Space", "Pad.A"));
}

TEST_F(ActionsTest, ChangedBindingsCanBeKeptAndOutlastEdits)
{
    actions.rebind("Jump", std::array<std::string, 2>{"k", "Pad.LeftY+"});
    actions.rebind("Look", std::array<std::string, 2>{"Mouse.Y / Mouse.X*2 -0.1", "a/d/s/w"});
    actions.rebind("Fire", {});
    const std::string kept = actions.changed_bindings();
    actions.reset_bindings("Jump");
    EXPECT_THAT(actions.bindings("Jump"), ElementsAre("Space", "Pad.A"));
    EXPECT_TRUE(actions.load_bindings(""));
    EXPECT_EQ(actions.changed_bindings(), "");

    ASSERT_TRUE(actions.load_bindings(kept));
    EXPECT_THAT(actions.bindings("Look"), ElementsAre("Mouse.Y-/Mouse.Y+/Mouse.X-/Mouse.X+ * 2 -0.1", "WASD"));
    EXPECT_THAT(actions.bindings("Fire"), IsEmpty());
    save("Hero.inputmap", "actions: {Move: Arrows, Jump: Enter}");
    EXPECT_THAT(actions.bindings("Move"), ElementsAre("Arrows"));
    input.set(Key::K, true);
    EXPECT_EQ(step("Jump"), "dp- 1 0");

    for (const char* damaged : {"Hero: {Jump: [Spaec]}", "Hero: [", "text", "Hero: 3", "\xFF"}) {
        EXPECT_FALSE(actions.load_bindings(damaged)) << damaged;
    }
    EXPECT_EQ(actions.changed_bindings(), kept);
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_F(ActionsTest, ABrokenEditKeepsTheLastGoodMap)
{
    step("Jump");
    save("Hero.inputmap", "actions:\n  Jump: Spaec\n");
    EXPECT_THAT(log->reports, ::testing::Contains(HasSubstr("Hero.inputmap:2:9: error: 'Spaec' is no control")));
    EXPECT_THAT(actions.bindings("Jump"), ElementsAre("Space", "Pad.A"));
}

TEST_F(ActionsTest, ListeningTakesTheNextControl)
{
    input.set(Key::Enter, true);
    input.set_axis(GamepadAxis::LeftX, 1);
    step();
    actions.listen("Move", 0, 3);
    input.move_mouse_by({50, 50});
    step();
    EXPECT_TRUE(actions.is_listening());
    input.set(Key::Space, true);
    EXPECT_EQ(step("Jump"), "--- 0 0");
    EXPECT_FALSE(actions.is_listening());
    EXPECT_THAT(actions.bindings("Move"), ElementsAre("A/D/S/Space", "Pad.LeftXY"));

    actions.listen("Jump", 2);
    input.set_axis(GamepadAxis::RightY, -1, 2);
    step();
    actions.listen("Jump", 1);
    input.set({GamepadButton::Y, 3}, true);
    step();
    actions.listen("Jump");
    input.set(Key::Escape, true);
    step();
    EXPECT_FALSE(actions.is_listening());
    EXPECT_THAT(actions.bindings("Jump"), ElementsAre("Space", "Pad.Y", "Pad.RightY-"));
}

} // namespace
} // namespace creator::testing
