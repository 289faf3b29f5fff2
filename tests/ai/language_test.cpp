// The script language: its values, its mistakes, and the keys that it makes.

#include "ai/tree_fixture.hpp"

namespace creator::testing {
namespace {

class Language : public TreeTest {
protected:
    Blackboard play(const std::string& script, const std::shared_ptr<const BlackboardDescription>& board = nullptr)
    {
        add_xml("<Script code=\"" + script + "\"/>", board);
        last = tick();
        const Blackboard keys = agent.blackboard();
        world.set_enabled(entity, false);
        return keys;
    }

    std::string last;
};

std::string script_mistakes(const std::string& nodes)
{
    Diagnostics diagnostics;
    const auto board = board_of({{"health", 1.0F}, {"ammo", 1}, {"mode", std::string("idle")}, {"home", Vec3(0)}});
    const TreeDescription tree = parse_xml(xml_file(nodes), diagnostics);
    diagnostics.append(check_tree(tree, {.blackboard = board.get()}).diagnostics());
    return printed(diagnostics);
}

TEST_F(Language, OperatorsBindAndTypeTheirResults)
{
    const std::pair<std::string, Value> cases[]{
        {"1 + 2 * 3 - -1", 8},
        {"10 - 3 - 2", 5},
        {"7 / 2", 3.5F},
        {"0xF0 | 3 & 6 ^ 1", 0xF3},
        {"~5", -6},
        {"1e-1 + 0.2 == 0.3", true},
        {"16777217 == 16777216", false},
        {"1 < 2 < 3", true},
        {"3 > 2 > 2", false},
        {"2 < 1 < 3", false},
        {"1 || 0 && 0", true},
        {"!0 == 1", true},
        {"0 ? 1 : 0 ? 2 : 3", 3},
        {"'a' + 'b' .. 1 .. 2.5 .. true", std::string("ab12.5true")},
        {"'abc' < 'abd'", true},
        {"'2.0' == 2", true},
        {"체력 := 4", 4},
        {"false && never_set", false},
    };
    for (const auto& [script, value] : cases) {
        EXPECT_EQ(play("result := " + script).get("result"), value) << script;
    }
}

TEST_F(Language, AKeyKeepsItsTypeAndANewOneIsWideEnough)
{
    const EntityRef hero = world.create("Hero");
    const Blackboard keys = play("speed = 2; ammo *= 4 / 2; t := 0 t += 0.5; home = '1;2;3'; goal := home;;"
                                 "same := goal == home; foe = 'Hero'; seen := foe ? 1 : 0",
                                 board_of({{"speed", 1.0F}, {"ammo", 3}, {"home", Vec3(0)}, {"foe", EntityRef{}}}));
    EXPECT_EQ(keys.get("speed"), Value(2.0F));
    EXPECT_EQ(keys.get("ammo"), Value(6));
    EXPECT_EQ(keys.get("t"), Value(0.5F));
    EXPECT_EQ(keys.get("goal"), Value(Vec3(1, 2, 3)));
    EXPECT_EQ(keys.get("same"), Value(true));
    EXPECT_EQ(keys.get("foe"), Value(hero));
    EXPECT_EQ(keys.get("seen"), Value(1));
}

TEST_F(Language, AScriptThatCannotGoOnFailsWithOneLocatedWarning)
{
    const std::pair<std::string, std::string> cases[]{
        {"a := 1 + unknown",
         "test.xml:2:24: warning: Script on 'Agent' stopped its 'code', which uses the key 'unknown'"},
        {"unknown = 1", "uses the key 'unknown' while that has no value"},
        {"ammo /= 2", "gives the key 'ammo', of the type Int, a value of the type Float"},
        {"ammo *= 2000000000", "that does not fit it"},
    };
    for (const auto& [script, warning] : cases) {
        EXPECT_EQ(play(script, board_of({{"ammo", 3}})).get("ammo"), Value(3));
        EXPECT_EQ(last, "=> F");
        EXPECT_THAT(reports(), ElementsAre(HasSubstr(warning)));
    }
    add_xml("<Script code='s += s'/>", board_of({{"s", std::string("x")}}));
    EXPECT_EQ(ticks(20).back(), "=> F");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("past the limit of 10000 bytes")));
}

TEST_F(Language, ASubtreesScriptsFollowItsRemaps)
{
    add_xml("<Sequence><Script code='a := 1; b := 1; c := 1'/><SubTree ID='S' mine='{a}' step='2' _post='c += 5'/>"
            "</Sequence>",
            nullptr, "<BehaviorTree ID='S'><Script code='mine += step; @b += 1; c := 100'/></BehaviorTree>");
    tick();
    EXPECT_EQ(agent.blackboard().get("a"), Value(3));
    EXPECT_EQ(agent.blackboard().get("b"), Value(2));
    EXPECT_EQ(agent.blackboard().get("c"), Value(6));
}

TEST_F(Language, APortThatTakesATextShowsANumber)
{
    add_xml("<Sequence><Script code='n := 3.14'/><LoopString queue='{n}' value='{text}'><Do/></LoopString></Sequence>");
    tick();
    EXPECT_EQ(agent.blackboard().get_string("text"), "3.14");
}

TEST(LanguageMistakes, EachHasItsLineAndColumn)
{
    const std::pair<std::string, std::string> cases[]{
        {"health &lt; 30 &amp;&amp; * 2", ":2:40: error: the '_while' of Do has '*' where a value should be"},
        {"health > 1 &amp;&amp;\n  (ammo > 2", ":3:12: error: the '_while' of Do ends where a closing ) should follow"},
        {"health and ammo", ":2:21: error: the '_while' of Do has 'and' where an operator or ; should be"},
        {"mode == 'a", ":2:22: error: the '_while' of Do has a text that never ends"},
        {"health > 1.5x", "has '1.5x', which is no number"},
        {"{health}", "write a key without braces"},
        {"1 = health", "has something other than a key before ="},
        {"health ? 1", "ends where the : of a choice should follow"},
        {"mode > 3", ":2:19: error: the '_while' of Do uses > on the types String and Int"},
        {"health + 'a' > 1", "uses + on the types Float and String"},
        {"home", "takes a value of the type Vector3 for true or false"},
        {"ammo = 0.5; true", "gives the key 'ammo', of the type Int, a value of the type Float"},
        {"x := 1; x := 'a'; true", ":2:22: error: the '_while' of Do gives the key 'x', of the type Int"},
        {"1 + helth", ":2:18: error: the '_while' of Do uses the key 'helth', which nothing declares or writes; did "},
        {"ammo = 1", "warning: the '_while' of Do assigns to 'ammo' where it should test"},
        {std::string(100'000, '('), "is nested past the limit of 128 levels"},
        {std::string(2'000'000, '1'), "past the limit of 100000 nodes"},
    };
    for (const auto& [script, expected] : cases) {
        EXPECT_THAT(script_mistakes("<Do  _while=\"" + script + "\"/>"), HasSubstr(expected)) << script.substr(0, 50);
    }
    EXPECT_THAT(script_mistakes("<Script/>"), HasSubstr("lacks its port 'code'"));
    EXPECT_THAT(script_mistakes("<LoopInt queue='1;x'><Do/></LoopInt>"), HasSubstr("has 'x' in its queue"));
}

TEST_F(Language, TheDeepestScriptThatLoadsFitsTheStack)
{
    std::string script = "1";
    for (std::size_t level = 0; level + 2 < limits::script_nesting; ++level) {
        script.insert(0, "n += ");
    }
    EXPECT_EQ(play(script, board_of({{"n", 0}})).get("n"), Value(1));
}

} // namespace
} // namespace creator::testing
