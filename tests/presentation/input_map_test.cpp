// Input maps as files, and the methods that they call.

#include "input_fixture.hpp"
#include "support/allocations.hpp"

#include <fmt/ranges.h>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string original_action(std::string_view method, std::string_view device, std::string_view state,
                            std::string_view keys, std::string_view script = "Knight")
{
    return fmt::format(R"({{"actionName": "{0}", "actionType": "{1}", "funName": "{0}", "inputType": "{2}",
"key0": {3}, "keystate": "{4}", "scpritName": "{5}"}})",
                       method, state.empty() ? "Value" : "Button", device, keys, state, script);
}

std::string original_map(const std::vector<std::string>& actions)
{
    std::string list;
    for (const std::string& action : actions) {
        list += (list.empty() ? "" : ",\n") + action;
    }
    return R"({"actions": [)" + list + R"(], "mapName": "Old"})";
}

std::string problems_of(const std::string& name, std::string text)
{
    Diagnostics diagnostics;
    input_map_kind.check({name, std::move(text), {}}, {}, diagnostics);
    return printed(diagnostics);
}

struct Knight : Behaviour {
    void begin() { world().print("begin"); }
    void charge() { world().print("charge"); }
    void end() { world().print("end"); }
    void quit() { world().destroy(entity()); }
    void move(Vec2 way) { world().print(fmt::format("move {} {}", way.x, way.y)); }
    void update(float /*dt*/) override { world().print("|"); }
};

class MapCalls : public ActionsTest {
protected:
    MapCalls()
    {
        register_script<Knight>(world, "Knight")
            .method("Begin", &Knight::begin)
            .method("Charge", &Knight::charge)
            .method("End", &Knight::end)
            .method("Quit", &Knight::quit)
            .method("Move", &Knight::move);
    }

    EntityRef spawn(std::string_view map, int gamepad = 0)
    {
        save("Knight.prefab", fmt::format(R"(PrefabNode:
  - m_components:
      - {{ScriptComponent: 0, m_scriptType: Knight}}
      - {{PlayerInputComponent: 0, m_actionMapName: {}, controllerIndex: {}}}
)",
                                          map, gamepad));
        log->reports.clear();
        return world.instantiate(world.load_prefab("Knight"));
    }

    std::string play(std::string_view recording, int frames)
    {
        World source;
        Diagnostics diagnostics;
        EXPECT_TRUE(replay_input(source, recording, "keys.txt", diagnostics));
        source.add_system("Pass on", Slot::AfterUpdate, 0,
                          [&](World& own, float) { input.feed(Input::of(own).fed()); });
        log->lines.clear();
        for (int frame = 0; frame < frames; ++frame) {
            source.step(0.01);
            step();
        }
        return fmt::format("{}", fmt::join(log->lines, " "));
    }
};

TEST_F(MapCalls, CreatorEnginesButtonsCallBeforeUpdateAndPastAnotherClass)
{
    save("Pad.json", original_map({original_action("Begin", "GamePad", "Down", R"("DPad Up")", "Other"),
                                   original_action("Begin", "GamePad", "Down", R"("Left Shoulder")"),
                                   original_action("Charge", "GamePad", "Pressed", R"("Left Shoulder")"),
                                   original_action("End", "GamePad", "Released", R"("Left Shoulder")")}));
    spawn("Old", 1);
    EXPECT_EQ(play("1 tap Pad.LeftShoulder\n1 tap Pad2.Up\n2 hold Pad2.LeftShoulder 3", 6),
              "| begin | charge | charge | end | |");
    EXPECT_THAT(log->reports, IsEmpty());
}

TEST_F(MapCalls, CreatorEnginesValuesComeInEveryFrame)
{
    save("Keys.json", original_map({original_action("Move", "KeyBoard", "",
                                                    R"("Left Arrow", "key1": "Numpad 6", "key2": "S", "key3": "1")")}));
    const EntityRef knight = spawn("Keys");
    EXPECT_EQ(play("2 tap Numpad6\n2 tap Digit1\n2 tap Left", 3), "move 0 0 | move -1 1 | move 0 0 |");
    save("Keys.json", original_map({original_action("Move", "GamePad", "", R"("Left Thumbstick")")}));
    EXPECT_EQ(play("1 axis Pad.LeftX 0.2\n1 axis Pad.LeftY -0.5", 1), "move 0 -0.5 |");
    world.get<PlayerInput>(knight)->map = "None";
    EXPECT_EQ(play("", 1), "|");
}

TEST_F(MapCalls, CreatorEnginesDeadZoneIncludesThatOfTheDevices)
{
    save("Keys.json", original_map({original_action("Move", "GamePad", "", R"("Right Thumbstick")")}));
    spawn("Keys");
    // Devices feed these for a stick that is pushed by 0.232 and by 0.248.
    EXPECT_EQ(play("1 axis Pad.RightX 0.04\n2 axis Pad.RightX -0.06", 2), "move 0 0 | move -0.06 0 |");
}

TEST_F(MapCalls, AMissingMethodWarnsOnceAndADestroyedEntityHearsNoMore)
{
    save("Own.inputmap", R"(actions:
  Hit: {bind: J, pressed: Begin, held: Knight.Cahrge}
  Quit: {bind: Q, pressed: Knight.Quit}
  After: {bind: Q, pressed: End}
)");
    spawn("Own");
    EXPECT_EQ(play("1 hold J 3\n4 tap Q", 5), "begin | | |");
    EXPECT_THAT(log->reports, ElementsAre(HasSubstr(
                                  "Own.inputmap:2:40: warning: the script 'Knight' has no public method Cahrge()")));
}

TEST_F(MapCalls, AMissingMapWarnsOnceAtItsRecord)
{
    spawn("Heor");
    EXPECT_EQ(play("", 2), "| |");
    EXPECT_THAT(log->reports, ElementsAre(::testing::ContainsRegex("Knight.prefab:4:[0-9]+: warning: .*Heor.*Hero")));
}

TEST_F(MapCalls, AllocateNothingInAFrame)
{
    struct Quiet : Behaviour {
        void count() { ++calls; }
        void move(Vec2 /*way*/) { ++calls; }
        int calls = 0;
    };
    register_script<Quiet>(world, "Quiet").method("Count", &Quiet::count).method("Move", &Quiet::move);
    save("A long name for a map.inputmap",
         "actions: {Go: {bind: WASD, pressed: Count, held: Quiet.Count, value: Move}}");
    const EntityRef entity = world.create();
    world.add<PlayerInput>(entity)->map = "A long name for a map";
    const Quiet* quiet = world.add<Quiet>(entity);
    std::size_t before = 0;
    for (int frame = 0; frame < 20; ++frame) {
        before = frame == 2 ? allocations_made : before;
        input.set(Key::W, frame >= 10);
        input.type(frame >= 10 ? "more than a short string holds" : "");
        EXPECT_EQ(actions.read("Move").is_down, frame >= 10);
        EXPECT_FALSE(actions.read("Hero/An action that is not there").is_down);
        world.step(0.01);
    }
    EXPECT_EQ(allocations_made, before);
    EXPECT_EQ(quiet->calls, 30);
}

TEST(InputMapFiles, MistakesAreLocated)
{
    const auto problems = [](const std::string& line) { return problems_of("a.inputmap", "actions:\n  " + line); };
    EXPECT_EQ(problems_of("a.inputmap", std::string(hero_map)), "");
    EXPECT_THAT(problems("Jump: [J, Pad.Strat]"),
                HasSubstr("a.inputmap:2:13: error: 'Pad.Strat' is no control; write 'Pad.Start'"));
    EXPECT_THAT(problems("Move: A/D/S"), HasSubstr("2:9: error: 'A/D/S' is no button, axis or vector"));
    EXPECT_THAT(problems("Move: WASD/Q"), HasSubstr("no button, axis or vector"));
    EXPECT_THAT(problems("Move: A/"), HasSubstr("'' is no control"));
    EXPECT_THAT(problems("Look: Mouse.X * inf"), HasSubstr("the scale of"));
    EXPECT_THAT(problems("Look: Mouse.X * 1 2 3"), HasSubstr("the scale of"));
    EXPECT_THAT(problems("Jump: Space, Pad.A"), HasSubstr("between brackets"));
    EXPECT_THAT(problems("Jump: {bind: J, presed: Jump}"), HasSubstr("an action has no key 'presed'"));
    EXPECT_THAT(problems("Jump: {pressed: Jump()}"), HasSubstr("a method's name"));
    EXPECT_THAT(problems("Jump: J\n  Jump: K"), HasSubstr("a.inputmap:3:"));
    EXPECT_THAT(problems("A/B: J"), HasSubstr("without a slash"));
    EXPECT_THAT(problems_of("a.inputmap", "Jump: J"), HasSubstr("needs a map of 'actions'"));
}

TEST(InputMapFiles, WhatCreatorEngineOpensGetsOnlyWarnings)
{
    const auto problems = [](std::string_view device, std::string_view key) {
        return problems_of("a.json", original_map({original_action("Go", device, "Down", fmt::format("\"{}\"", key))}));
    };
    for (const char* key : {"F1", "Page Up", "Right Ctrl", "Caps Lock", "Numpad +", "-", "0", "Left Alt", "Escape"}) {
        EXPECT_EQ(problems("KeyBoard", key), "") << key;
    }
    EXPECT_EQ(problems("GamePad", "Right Thumbstick"), "");
    EXPECT_THAT(problems("KeyBoard", "Jay"), HasSubstr("a.json:2:9: warning: 'key0' is 'Jay'"));
    EXPECT_THAT(problems("Mouse", "A"), HasSubstr("warning: a 'Mouse' action does nothing"));
    EXPECT_THAT(problems("Wheel", "A"), HasSubstr("warning: 'inputType' is 'Wheel'"));
}

TEST(InputMapFiles, OtherJsonIsNone)
{
    const auto is_map = [](std::string text) { return input_map_kind.recognises({"a.json", std::move(text), {}}); };
    EXPECT_TRUE(is_map(original_map({})));
    EXPECT_TRUE(is_map(R"({"actions": [{"scpritName" : "cut sh)"));
    EXPECT_FALSE(is_map(R"({"mapName": "Cave", "width": 3, "actions": []})"));
    EXPECT_FALSE(is_map(R"({"mapName": "Cave", "actions": [{"actionName": "Open the door"}]})"));
}

TEST(InputMapFiles, AHostMayClaimTheComponentsName)
{
    struct OwnInput {
        std::string map;
    };
    HeroFolder files;
    files.folder.write("P.prefab", "PrefabNode: [{m_components: [{PlayerInputComponent: 0, m_actionMapName: Mine}]}]");
    Diagnostics diagnostics;
    World world;
    attach_project(world, Project::open(files.folder.path(), diagnostics, {presentation_module()}));
    register_component<OwnInput>(world, "PlayerInputComponent").field("m_actionMapName", &OwnInput::map);
    EXPECT_EQ(world.get<OwnInput>(world.instantiate(world.load_prefab("P")))->map, "Mine");
    Input::of(world).set(Key::Space, true);
    EXPECT_TRUE(InputActions::of(world).read("Jump").was_pressed);
}

} // namespace
} // namespace creator::testing
