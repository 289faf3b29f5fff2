#include "script_fixture.hpp"

namespace creator::testing {
namespace {

class ScriptData : public ScriptTest {
protected:
    /// The keys start in line 6.
    ComponentRef load(const std::string& keys, const std::string& script = "Director")
    {
        use_files({{"Level.prefab", "PrefabNode:\n  - m_name: Level\n    m_components:\n    - ScriptComponent: 0\n"
                                    "      m_scriptType: " +
                                        script + "\n" + keys +
                                        "    children:\n    - {m_name: North, m_instanceID: 1}\n"
                                        "    - {m_name: South, m_instanceID: 2,\n"
                                        "       m_components: [{ScriptComponent: 0, m_scriptType: Circle}]}\n"}});
        return world.first_component(world.instantiate(world.load_prefab("Level")));
    }
};

TEST_F(ScriptData, NestedValuesAreSetBeforeAwakeForEachInstance)
{
    load("      waves: [{count: 3, from: 2, drops: [{item: key, odds: 0.25}, {}]}, {from: 1, next: {count: 8}}]\n"
         "      opening: {count: 2}\n"
         "      costs: {'Mud, Lava': [0.1, 79228162514264337593543950335]}\n"
         "      shapes: [2]\n"
         "      reward: Level\n");
    const Lines first = play(0);
    EXPECT_THAT(first, ElementsAre("3/0 [key:0.25 dust:1] South ; 1/0 [] North 8 | 2 5",
                                   "Mud, Lava=0.1+79228162514264337593543950335 | Circle@South", "own True Level"));
    world.instantiate(world.load_prefab("Level"));
    EXPECT_EQ(play(0), first);
}

TEST_F(ScriptData, CollectionsThatNothingSetsAreEmpty)
{
    load("");
    EXPECT_THAT(play(0), ElementsAre(" | 5 5", " | ", "own True "));
}

TEST_F(ScriptData, AnEditKeepsObjectsAndSurvivesACycle)
{
    const ComponentRef director = load("      waves: [{count: 3, from: 1}]\n");
    play(1);
    const std::uint64_t before = world.hash();
    EXPECT_TRUE(world.set_field(director, "waves[0].count", 4));
    EXPECT_NE(world.hash(), before);
    EXPECT_TRUE(world.set_field(director, "waves[0].drops", Parts{{Parts{{std::string("열쇠"), Value()}}}}));
    EXPECT_EQ(world.get_field(director, "waves[0].drops[0].chance"), Value(1.0F));
    EXPECT_THAT(play(1), ElementsAre("4/2 [열쇠:1] North 4"));
}

TEST(ScriptDataInAnEditor, AnEditLeavesWhatInitializersShare)
{
    ScriptedWorld editor({.dormant = true});
    editor.attach();
    const ComponentRef first = editor.world.first_component(editor.spawn("First", {"Director"}));
    const ComponentRef second = editor.world.first_component(editor.spawn("Second", {"Director"}));
    EXPECT_TRUE(editor.world.set_field(first, "opening.count", 9));
    EXPECT_EQ(editor.world.get_field(first, "opening.count"), Value(9));
    EXPECT_EQ(editor.world.get_field(second, "opening.count"), Value(5));
}

TEST_F(ScriptData, MistakesAreLocated)
{
    load("      waves:\n      - from: 1\n        drops: [{chance: often}]\n        spawned: 2\n"
         "      shapes: [1]\n      reward: Nope\n      pace: 2\n");
    EXPECT_THAT(reports(), ElementsAre(ContainsRegex(R"(:8:.*warning: in Director.waves\[0\].drops\[0\], 'chance' is)"),
                                       ContainsRegex(":9:.*warning: .*nothing reads the key 'spawned'"),
                                       ContainsRegex(":10:.*warning: .*'North', which has no IShape"),
                                       ContainsRegex(":11:.*error: .*'reward'.*Nope"),
                                       ContainsRegex(R"(:12:.*warning: .*'pace'.*mark the field \[SerializeField\])"),
                                       HasSubstr("Nope")));
}

TEST_F(ScriptData, AConstructorThatThrowsIsTheScriptsFault)
{
    const ComponentRef assembler = load("      parts: [{part: 1}, {}]\n      after: 7\n", "Assembler");
    EXPECT_EQ(world.get_field(assembler, "after"), Value(7));
    EXPECT_THAT(reports(), ElementsAre(AllOf(HasSubstr("Assembler.parts"), HasSubstr("no parts today"))));
}

} // namespace
} // namespace creator::testing
