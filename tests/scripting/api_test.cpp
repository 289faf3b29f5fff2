#include "script_fixture.hpp"

namespace creator::testing {
namespace {

using ScriptApi = ScriptTest;

struct Damage {
    static constexpr Name event_name = "Damage";

    std::int32_t amount = 0;
    EntityRef from;
};

std::string tuned_prefab(const std::string& keys)
{
    return "PrefabNode:\n  - m_name: Owner\n    m_instanceID: 7\n    m_components:\n"
           "      - {ScriptComponent: 0, m_scriptType: Tuned, " +
           keys + "}\n";
}

TEST_F(ScriptApi, QueriesMatchBaseClassesAndInterfacesEnabledOrNot)
{
    EXPECT_THAT(run("Queries"), ElementsAre("Circle@Child Square@Child True", "Circle@Child Square@Child",
                                            "Square@Child Square@Grandchild", "Circle@Child True",
                                            "Square@Grandchild Circle@Child Square@Child", "3 True True"));
}

TEST_F(ScriptApi, NamesTagsAndChildren)
{
    EXPECT_THAT(run("Family"), ElementsAre("2 첫째 5000 True Air", "True False False", "0 (no entity)"));
}

TEST_F(ScriptApi, WorldValuesAreNeverStale)
{
    EXPECT_THAT(run("Poser"), ElementsAre("<2, 0, 0> <1, 0, 0> <2, 2, 2>", "<0, 3, 2> <1, 0, 0> <1, 1, 1>"));
    EXPECT_NEAR(world.world_matrices()[world.find("Child").index][3].y, 6, 1e-4);
}

TEST_F(ScriptApi, WorldValuesAgreeWithMatrixProductsInRandomHierarchies)
{
    EXPECT_THAT(run("Surveyor"), ElementsAre("2800 agree"));
}

TEST_F(ScriptApi, AWriteFromAScriptIsAChangedTransform)
{
    const EntityRef mover = spawn("Subject", {"Mover"});
    spawn("Still", {});
    play();
    (void)world.take_changed_transforms();
    play();
    const auto changed = world.take_changed_transforms();
    EXPECT_THAT(std::vector(changed.begin(), changed.end()), ElementsAre(mover));
}

TEST_F(ScriptApi, ADeadHandleThrows)
{
    EXPECT_EQ(run("Mourner", 2).back(), "alive=False,False same=False True True True True");
}

TEST_F(ScriptApi, FieldsOfEveryTypeAndVisibilityAreSetBeforeAwake)
{
    use_files({{"Tuned.prefab",
                tuned_prefab("inherited: 4, speed: 2.5, flying: true, title: 대장, home: {x: 1, y: 2, z: 3}, "
                             "facing: {x: 0, y: 0, z: 0, w: 1}, mood: Angry, rank: High, big: 9007199254740993, "
                             "fine: 0.1234567890123, small: 200, friend: 7, shot: Tuned, Level: 9, tint: {g: 0.5}")}});
    world.instantiate(world.load_prefab("Tuned"));
    EXPECT_THAT(
        play(0),
        ElementsAre("4 2.5 True 대장 <1, 2, 3> 1 Angry High 9007199254740993 0.1234567890123 200 Owner Tuned 9 0.5"));
}

TEST_F(ScriptApi, ARenamedFieldReadsItsFormerKey)
{
    use_files({{"Tuned.prefab", tuned_prefab("airborne: true")}});
    world.instantiate(world.load_prefab("Tuned"));
    EXPECT_THAT(play(0), ElementsAre(HasSubstr("0 1 True none")));
}

TEST_F(ScriptApi, AValueThatDoesNotFitIsReportedAndLeavesTheDefault)
{
    use_files({{"Tuned.prefab", tuned_prefab("small: 300, fine: many")}});
    world.instantiate(world.load_prefab("Tuned"));
    EXPECT_THAT(play(0), ElementsAre(HasSubstr(" 0 0 3 ")));
    EXPECT_THAT(reports(),
                ::testing::UnorderedElementsAre(
                    ::testing::ContainsRegex("Tuned.prefab:[0-9]+:[0-9]+: warning: in Tuned, 'fine' is 'many'"),
                    HasSubstr("'small' is '300'; write a whole number from 0 to 255")));
}

TEST(ScriptFields, AnEditorReadsAndWritesThemWithoutPlaying)
{
    ScriptedWorld editor({.dormant = true});
    editor.attach();
    World& world = editor.world;
    const ComponentRef tuned = world.first_component(editor.spawn("Subject", {"Tuned"}));
    EXPECT_EQ(world.get_field(tuned, "title"), Value(std::string("none")));
    const std::uint64_t before = world.hash();
    EXPECT_TRUE(world.set_field(tuned, "speed", 4.0F));
    EXPECT_EQ(world.get_field(tuned, "speed"), Value(4.0F));
    EXPECT_NE(world.hash(), before);
    EXPECT_THAT(world.type_of(tuned)->info().fields.at(6).type.choices,
                ElementsAre(Choice{"Calm", 0}, Choice{"Angry", 1}));
    EXPECT_THAT(editor.play(), IsEmpty());
}

TEST_F(ScriptApi, EventsFromTheHostReachScripts)
{
    const EntityRef victim = spawn("Victim", {"Target"});
    const EntityRef wall = spawn("Wall", {});
    play();
    world.post(victim, Contact{{wall, {1, 2, 3}, {0, 1, 0}, 4}, Contact::Kind::CollisionEnter});
    world.post(victim, Contact{{wall}, Contact::Kind::TriggerExit});
    world.post(victim, MethodCall{"Footstep"});
    world.post(victim, Damage{3, wall});
    EXPECT_THAT(play(), ElementsAre("hit Wall <1, 2, 3> <0, 1, 0> 4", "left Wall", "footstep", "damage 3 from Wall"));
    EXPECT_TRUE(world.find_type("Target", TypeKind::Script)->has_method("Footstep"));
    EXPECT_FALSE(world.find_type("Target", TypeKind::Script)->has_method("Foot"));
}

TEST_F(ScriptApi, EventsFromScriptsReachBothLanguages)
{
    struct Armour : Behaviour {
        void on_event(const Event& event) override { world().print(std::to_string(event.as<Damage>()->amount)); }
    };
    register_script<Armour>(world, "Armour");
    spawn("Victim", {"Target", "Armour"});
    EXPECT_THAT(run("Attacker"), ElementsAre("footstep", "True False", "damage 7 from Subject", "7"));
}

TEST_F(ScriptApi, AnEventOfAnotherSizeIsAnError)
{
    spawn("Victim", {"Target"});
    const std::int32_t amount = 3;
    world.post(world.find("Victim"), Event{hash_name("Damage"), &amount, sizeof(amount)});
    EXPECT_THAT(play(), IsEmpty());
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("Damage was sent with 4 bytes, but its struct here has 12")));
}

TEST_F(ScriptApi, TextIgnoresTheLocaleAndWarningsHaveAPlace)
{
    EXPECT_THAT(run("Speaker"), ElementsAre("1234.5 I 31 ko-KR"));
    EXPECT_THAT(reports(), ElementsAre(ContainsRegex("Api.cs:[0-9]+:[0-9]+: warning: careful$"),
                                       ContainsRegex("Api.cs:[0-9]+:[0-9]+: error: wrong$")));
}

TEST_F(ScriptApi, RandomDrawsFromTheWorldsGenerator)
{
    Random twin = world.random();
    EXPECT_THAT(run("Dice"), ElementsAre(std::to_string(twin.next() >> 40) + " 5 False"));
    twin.next();
    twin.next();
    EXPECT_EQ(world.random().next(), twin.next());
}

TEST(ScriptNames, ACppScriptOfTheSameNameIsAnError)
{
    struct Circle : Behaviour {};
    ScriptedWorld both;
    register_script<Circle>(both.world, "Circle");
    both.attach();
    EXPECT_THAT(both.reports(), ElementsAre(HasSubstr("Tests.Circle has the name of another script")));
}

} // namespace
} // namespace creator::testing
