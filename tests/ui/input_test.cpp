#include "stage.hpp"

#include <creator/behaviour.hpp>
#include <creator/snapshot.hpp>

namespace creator::testing {
namespace {

struct UIInput : Stage {
    /// Rows of 600 by 72 from the top left corner, 28 apart.
    void open_menu(const std::string& more = "")
    {
        open(entity(1, "Menu", 0, "{Canvas: 0}") +
             entity(2, "Column", 1, box(0, 0, 600, 0) + "{UILayout: 0, m_spacing: 28}") +
             entity(3, "Play", 2, "{UIButton: 0, m_label: Play}") +
             entity(4, "Locked", 2, "{UIButton: 0, m_interactable: false}") +
             entity(5, "Volume", 2, "{UISlider: 0, m_max: 10, m_step: 1, m_value: 5}") +
             entity(6, "Music", 2, "{UIToggle: 0}") + entity(7, "Name", 2, "{UITextField: 0, m_maxLength: 6}") + more);
    }

    void type(std::string_view text)
    {
        input().type(text);
        step();
    }

    void tap_with(Key modifier, Key key)
    {
        input().set(modifier, true);
        tap(key);
        input().set(modifier, false);
    }

    std::string name() { return get<UITextField>("Name").fields().text; }
};

TEST_F(UIInput, AClickIsAPressAndAReleaseOnTheSameControl)
{
    open_menu();
    world.set_time_scale(0);
    EXPECT_TRUE(click({50, 30}));
    EXPECT_TRUE(is_pointer_over_ui(world));
    EXPECT_TRUE(click({50, 130}));
    EXPECT_FALSE(click({900, 30}));
    EXPECT_FALSE(is_pointer_over_ui(world));
    for (const auto& [from, to] : {std::pair(30, 330), std::pair(900, 30)}) {
        input().move_mouse(Vec2(50, from));
        input().set(MouseButton::Left, true);
        step();
        input().move_mouse(Vec2(50, to));
        input().set(MouseButton::Left, false);
        step();
    }
    EXPECT_EQ(told, "Play ");
    input().set(MouseButton::Left, true);
    input().set(MouseButton::Left, false);
    step();
    EXPECT_EQ(told, "Play Play ");
    input().capture_pointer(true);
    EXPECT_FALSE(click({50, 30}));
}

TEST_F(UIInput, WhatIsOnTopTakesTheClick)
{
    const std::string whole = box(0, 0, 100, 100);
    open(entity(1, "High", 0, "{Canvas: 0, CanvasOrder: 1}") + entity(2, "Veil", 1, whole + "{ImageComponent: 0}") +
         entity(3, "Low", 0, "{Canvas: 0}") + entity(4, "Front", 3, whole + "{UIButton: 0, _layerorder: 1}") +
         entity(5, "Icon", 4, "{ImageComponent: 0, _layerorder: 2}, {TextComponent: 0, _layerorder: 3}") +
         entity(6, "Back", 3, whole + "{UIButton: 0}"));
    EXPECT_TRUE(click({5, 5}));
    EXPECT_EQ(told, "");
    get<UIImage>("Veil").edit().color.a = 0;
    click({5, 5});
    world.set_enabled(world.find("Icon"), false);
    world.set_enabled(get<UIButton>("Front").component(), false);
    click({5, 5});
    get<UICanvas>("High").edit().is_modal = true;
    EXPECT_TRUE(click({5, 5}));
    EXPECT_TRUE(tap(Key::Enter));
    EXPECT_EQ(told, "Front Back ");
}

TEST_F(UIInput, TheFocusFollowsLinksOrElseTheGeometry)
{
    open_menu(entity(8, "Side", 1,
                     box(900, 300, 100, 72) + "{UIButton: 0, navigations: [{mode: Down, navObject: 3}, "
                                              "{mode: Right, parentHops: 1, childOrdinals: [0, 2]}]}"));
    EXPECT_EQ(focus(), "Play");
    EXPECT_TRUE(tap(Key::Up));
    EXPECT_TRUE(tap(Key::Down));
    EXPECT_EQ(focus(), "Volume");
    tap(Key::Right);
    EXPECT_EQ(get<UISlider>("Volume").fields().value, 6);
    tap({GamepadButton::Down, 1});
    EXPECT_TRUE(tap({GamepadButton::A, 1}));
    EXPECT_TRUE(get<UIToggle>("Music").fields().is_on);
    tap(Key::Right);
    EXPECT_EQ(focus(), "Side");
    tap(Key::Down);
    tap(Key::Space);
    EXPECT_EQ(told, "Volume Music Play ");
    tap_with(Key::LeftShift, Key::Tab);
    tap(Key::Right);
    EXPECT_EQ(focus(), "Volume");
    EXPECT_FALSE(tap(Key::W));
}

TEST_F(UIInput, AStickRepeatsFiveTimesASecondWhileTheGameIsPaused)
{
    open_menu();
    world.set_time_scale(0);
    input().set_axis(GamepadAxis::LeftY, -0.4F);
    step(5);
    EXPECT_EQ(focus(), "Play");
    input().set_axis(GamepadAxis::LeftY, -0.9F);
    step(12);
    EXPECT_EQ(focus(), "Volume");
    EXPECT_TRUE(input().is_taken(GamepadAxis::LeftY));
    step();
    EXPECT_EQ(focus(), "Music");
}

TEST_F(UIInput, AMenuOnTopTakesTheFocusAndGivesItBack)
{
    open_menu(entity(8, "Dialog", 0, "{Canvas: 0, CanvasOrder: 1}") +
              entity(9, "Yes", 8, box(900, 0, 99, 99) + "{UIButton: 0}"));
    EXPECT_EQ(focus(), "Yes");
    world.set_enabled(world.find("Dialog"), false);
    tap(Key::Down);
    world.set_enabled(world.find("Dialog"), true);
    EXPECT_EQ(focus(), "Yes");
    EXPECT_FALSE(tap(Key::Left));
    world.destroy(world.find("Dialog"));
    step();
    EXPECT_EQ(focus(), "Volume");
    EXPECT_FALSE(set_ui_focus(world, world.find("Locked")));

    get<UICanvas>("Menu").edit().takes_focus = false;
    set_ui_focus(world, {});
    click({50, 30});
    EXPECT_FALSE(tap(Key::Enter));
    EXPECT_EQ(told, "Play ");
}

TEST_F(UIInput, ASliderFollowsADragBeyondItsEnds)
{
    open_menu();
    input().move_mouse({195, 230});
    input().set(MouseButton::Left, true);
    step();
    EXPECT_EQ(get<UISlider>("Volume").fields().value, 3);
    input().move_mouse({1500, 30});
    step(2);
    EXPECT_EQ(get<UISlider>("Volume").fields().value, 10);
    EXPECT_TRUE(is_pointer_over_ui(world));
    EXPECT_EQ(told, "Volume Volume ");
}

TEST_F(UIInput, AFieldEditsWholeCharacters)
{
    open_menu();
    EXPECT_FALSE(input().text_request());
    click({300, 430});
    EXPECT_TRUE(input().text_request());
    type("한글 ab\ncd");
    EXPECT_EQ(name(), "한글 ab ");
    tap(Key::Home);
    tap(Key::Right);
    tap(Key::Delete);
    EXPECT_EQ(name(), "한 ab ");
    tap_with(Key::LeftShift, Key::End);
    tap_with(Key::LeftControl, Key::X);
    EXPECT_EQ(input().take_copied_text(), " ab ");
    type("é z");
    tap_with(Key::LeftControl, Key::Backspace);
    EXPECT_EQ(name(), "한é ");
    get<UITextField>("Name").edit().text = "가나다라";
    tap(Key::Backspace);
    EXPECT_EQ(name(), "가다라");
    EXPECT_TRUE(tap(Key::W));
    EXPECT_FALSE(tap(Key::Escape));
    told.clear();
    tap(Key::Enter);
    EXPECT_EQ(told, "!Name ");
}

TEST_F(UIInput, TextGoesToTheFieldThatHadTheFocusWhenItWasTypedAlsoWithinAFrame)
{
    open_menu(entity(8, "Town", 2, "{UITextField: 0}"));
    const auto press = [&](Button button) {
        input().set(button, true);
        input().set(button, false);
    };
    EXPECT_TRUE(is_text_field_shown(world));
    input().move_mouse({300, 430});
    input().type("lost");
    press(MouseButton::Left);
    input().type("Ann");
    press(Key::Tab);
    type("Ro");
    input().type("me");
    press(MouseButton::Left);
    type("a");
    EXPECT_EQ(name(), "Anna");
    EXPECT_EQ(get<UITextField>("Town").fields().text, "Rome");
    world.set_enabled(world.find("Menu"), false);
    EXPECT_FALSE(is_text_field_shown(world));
}

struct MenuScript : Behaviour {
    void play() { world().print("play"); }
    void on_event(const Event& event) override
    {
        if (const auto* happened = event.as<UIEvent>();
            happened != nullptr && happened->kind == UIEvent::Kind::Clicked) {
            world().print(world().name(happened->control));
        }
    }
};

TEST_F(UIInput, AScriptAboveAButtonGetsItsEventAndItsMethod)
{
    register_script<MenuScript>(world, "MenuScript").method("Play", &MenuScript::play);
    open(entity(1, "Menu", 0, "{Canvas: 0}, {ScriptComponent: 0, m_scriptType: MenuScript}") +
         entity(2, "Go", 1, "{UIButton: 0, m_onClick: Play}"));
    click({5, 5});
    EXPECT_THAT(log->lines, ::testing::ElementsAre("play", "Go"));
    get<UIButton>("Go").edit().method = "Plya";
    click({5, 5});
    click({5, 5});
    EXPECT_THAT(log->reports, ::testing::ElementsAre(::testing::HasSubstr("has the method 'Plya'")));
}

TEST_F(UIInput, ASnapshotHoldsTheFocusAndTheCaret)
{
    open_menu();
    const std::uint64_t untouched = world.hash();
    set_ui_focus(world, world.find("Name"));
    EXPECT_EQ(world.hash(), untouched);
    type("abc");
    tap(Key::Left);
    Diagnostics diagnostics;
    const Snapshot saved = Snapshot::take(world, diagnostics).value();
    const std::size_t drawn = quads().size();
    type("zz");
    tap(Key::Up);
    world.destroy(world.find("Play"));
    step();
    ASSERT_TRUE(Snapshot::from_bytes(saved.to_bytes(), "slot", diagnostics).value().restore(world, diagnostics));
    EXPECT_EQ(printed(diagnostics), "");
    EXPECT_EQ(quads().size(), drawn);
    type("-");
    EXPECT_EQ(name(), "ab-c");
}

} // namespace
} // namespace creator::testing
