// Trees as files of a project: references, includes, reloading and saving.

#include "ai/tree_fixture.hpp"

#include <creator/check.hpp>
#include <creator/project.hpp>

namespace creator::testing {
namespace {

class TreeProject : public TreeTest {
protected:
    /// Spawns a prefab whose tree component has these keys.
    void spawn(const std::string& keys)
    {
        folder.write("game/Orc.prefab",
                     "PrefabNode:\n- m_name: Orc\n  m_components:\n  - {BehaviorTreeComponent: 0, " + keys + "}\n");
        Diagnostics diagnostics;
        project = Project::open(folder.path() / "game", diagnostics);
        attach_project(world, project);
        entity = world.instantiate(world.load_prefab("Orc"));
        agent = trees.find(entity);
    }

    /// Gives what the project itself says of the change.
    std::string save(const std::string& name, const std::string& text)
    {
        const std::filesystem::path files[]{folder.write("game/" + name, text)};
        Diagnostics diagnostics;
        if (project != nullptr) {
            project->refresh(files, diagnostics);
        }
        return printed(diagnostics);
    }

    static std::string numbers(const std::vector<std::pair<std::string, int>>& values)
    {
        std::string text = "Orc:\n";
        for (const auto& [key, value] : values) {
            text += "- {key: " + key + ", value: {Type: 2, IntValue: " + std::to_string(value) + "}}\n";
        }
        return text;
    }

    TempFolder folder;
    std::shared_ptr<Project> project;
};

TEST_F(TreeProject, AComponentChoosesItsTreeIntervalAndOwnValues)
{
    save("Orc.xml", xml_file("<Do name='a'/>", "<BehaviorTree ID='Other'><Do name='b'/></BehaviorTree>"));
    save("Orc.blackboard", numbers({{"hp", 1}, {"mp", 2}}));
    spawn("name: Orc, blackBoardName: Orc, mainTree: Other, tickInterval: 2, batched: true, "
          "blackBoardValues: {hp: 50, home: {x: 1, y: 2, z: 3}}");
    EXPECT_THAT(ticks(3), ElementsAre("b:S => S", "=> S", "b:S => S"));
    EXPECT_EQ(agent.blackboard().get_int("hp") + agent.blackboard().get_int("mp"), 52);
    EXPECT_EQ(agent.blackboard().get_vector3("home"), Vec3(1, 2, 3));
    EXPECT_TRUE(agent.is_batched());
}

TEST_F(TreeProject, TheGuidTellsApartFilesOfOneStem)
{
    save("Orc.xml", xml_file("<Do name='xml'/>"));
    save("Orc.bt", "NodeList:\n- {ID: 1, IsRoot: true, ScriptName: Do, Label: bt}");
    spawn("name: Orc, m_BehaviorTreeGuid: " + guid_of_file_name("Orc.bt"));
    EXPECT_EQ(tick(), "bt:S => S");
    world.set_field(agent.component(), "name", std::string("Orc.xml"));
    EXPECT_EQ(tick(), "xml:S => S");
    world.set_field(agent.component(), "name", std::string("Orc"));
    EXPECT_THAT(reports(), ElementsAre(AllOf(HasSubstr("Orc.bt"), HasSubstr("Orc.xml"))));
}

TEST_F(TreeProject, AComponentWithoutATreeIsOnlyAWarning)
{
    spawn("name: '', m_BehaviorTreeGuid: 00000000-0000-0000-0000-000000000000");
    EXPECT_THAT(reports(),
                ElementsAre(AllOf(HasSubstr("Orc.prefab:4:"), HasSubstr("warning"), HasSubstr("names no tree"))));
    EXPECT_TRUE(agent);
}

TEST_F(TreeProject, ASavedTreeAbortsWhatRunsAndKeepsValues)
{
    cycles = {{"a", "R"}};
    save("Orc.xml", xml_file("<Do name='a'/>"));
    spawn("name: Orc");
    tick();
    agent.blackboard().set_string("mood", "calm");
    save("Orc.xml", xml_file("<Sequence><CompareBlackboard key='mood' value='calm'/><Do name='b'/></Sequence>"));
    EXPECT_EQ(tick(), "a:abort b:S => S");
    EXPECT_EQ(trees.counters().alive, 1U);
}

TEST_F(TreeProject, ABrokenTreeLeavesTheOldOnePlaying)
{
    cycles = {{"a", "R"}};
    save("Orc.xml", xml_file("<Do name='a'/>"));
    spawn("name: Orc");
    tick();
    EXPECT_THAT(save("Orc.xml", "<root><BehaviorTree"), HasSubstr("not well formed"));
    EXPECT_EQ(tick(), "a:R => R");
    save("Orc.xml", xml_file("<Later/>"));
    EXPECT_EQ(tick(), "a:R => R");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("Later is unknown"), HasSubstr("stays in use")));
    register_condition(world, "Later", [](NodeContext&) { return false; });
    EXPECT_EQ(tick(), "a:abort => F");
}

TEST_F(TreeProject, ASavedBlackboardChangesWhatTheGameHasNot)
{
    cycles = {{"b", "R"}};
    save("Orc.xml", xml_file("<Sequence><Do name='a'/><Do name='b'/></Sequence>"));
    save("Orc.blackboard", numbers({{"hp", 10}, {"speed", 1}, {"old", 1}}));
    spawn("name: Orc, blackBoardName: Orc");
    tick();
    agent.blackboard().set_int("hp", 4);
    save("Orc.blackboard", numbers({{"new", 7}, {"speed", 2}, {"hp", 20}}));
    EXPECT_EQ(tick(), "b:R => R");
    const Blackboard board = agent.blackboard();
    EXPECT_THAT(board.keys(), ElementsAre("new", "speed", "hp"));
    EXPECT_EQ(std::tuple(board.get_int("new"), board.get_int("speed"), board.get_int("hp")), std::tuple(7, 2, 4));
}

TEST_F(TreeProject, AMissingTreePlaysOnceItIsSaved)
{
    spawn("name: Orc");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("error")));
    save("Other.xml", xml_file("<Do name='other'/>"));
    EXPECT_EQ(tick(), "=> -");
    save("Orc.xml", xml_file("<Do name='a'/>"));
    EXPECT_EQ(tick(), "a:S => S");
}

TEST_F(TreeProject, IncludesCrossFormatsAndReload)
{
    save("Orc.bt", "Includes: [lib/moves.xml]\nNodeList:\n- {ID: 1, IsRoot: true, Name: SubTree, Tree: Main}");
    save("lib/moves.xml",
         xml_file("<SubTree ID='Step'/>", "<include path='..\\lib\\Step.bt'/><include path='Step.bt'/>"));
    save("lib/Step.bt", "NodeList:\n- {ID: 1, IsRoot: true, ScriptName: Do, Label: a}");
    spawn("name: Orc");
    EXPECT_EQ(tick(), "a:S => S");
    save("lib/Step.bt", "NodeList:\n- {ID: 1, IsRoot: true, ScriptName: Do, Label: b}");
    EXPECT_EQ(tick(), "b:S => S");
}

TEST_F(TreeProject, ASubtreeIsFoundByItsIdInAnyFileAlsoInOneThatComesLater)
{
    save("Orc.xml", xml_file("<SubTree ID='Walk'/>"));
    save("lib/moves.xml",
         xml_file("<Do name='unused'/>", "<BehaviorTree ID='Walk'><SubTree ID='Step'/></BehaviorTree>"));
    spawn("name: Orc");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("SubTree Step names no tree")));
    save("Step.bt", "NodeList:\n- {ID: 1, IsRoot: true, ScriptName: Do, Label: a}");
    EXPECT_EQ(ticks(2).back(), "a:S => S");
    save("Step.bt", "NodeList:\n- {ID: 1, IsRoot: true, ScriptName: Do, Label: b}");
    EXPECT_EQ(tick(), "b:S => S");
}

TEST_F(TreeProject, ASubtreeIsFoundAfterItMovedToAFileThatWasLookedThroughBefore)
{
    save("Orc.xml", xml_file("<SubTree ID='Walk'/>"));
    save("a.xml", "<root><BehaviorTree ID='Walk'><Do name='a'/></BehaviorTree></root>");
    save("b.xml", "<root><BehaviorTree ID='Rest'><Do name='b'/></BehaviorTree></root>");
    for (const char* file : {"game/a.xml", "game/b.xml"}) {
        last_write_time(folder.path() / file, last_write_time(folder.path() / file) - std::chrono::hours(1));
    }
    spawn("name: Orc");
    EXPECT_EQ(ticks(2).back(), "a:S => S");
    save("b.xml", "<root><BehaviorTree ID='Walk'><Do name='b'/></BehaviorTree></root>");
    save("a.xml", "<root><BehaviorTree ID='Rest'><Do name='a'/></BehaviorTree></root>");
    EXPECT_EQ(ticks(2).back(), "b:S => S");
}

TEST_F(TreeProject, AnAmbiguousSubtreeNamesBothFilesAndAloneAnUnknownOnePasses)
{
    save("Orc.xml", xml_file("<SubTree ID='Walk'/>"));
    save("a.xml", "<root><BehaviorTree ID='Walk'><Do/></BehaviorTree></root>");
    save("b.xml", "<root><BehaviorTree ID='Walk'><Do/></BehaviorTree></root>");
    spawn("name: Orc");
    EXPECT_THAT(reports(), ElementsAre(AllOf(HasSubstr("Orc.xml:2:1: error"), HasSubstr("a.xml"), HasSubstr("b.xml"))));
    Diagnostics diagnostics;
    EXPECT_EQ(check_file(folder.path() / "game/Orc.xml", diagnostics).find("outline")->text, "Walk");
    EXPECT_EQ(printed(diagnostics), "");
}

TEST_F(TreeProject, IncludesStayInsideTheProjectAndEnd)
{
    folder.write("outside.xml", "<root/>");
    for (std::size_t level = 0; level <= limits::include_depth; ++level) {
        save("deep" + std::to_string(level) + ".xml",
             "<root><include path='deep" + std::to_string(level + 1) + ".xml'/></root>");
    }
    save("deep33.xml", "<root/>");
    save("Orc.xml", xml_file("<Do/>", "<include path='../outside.xml'/><include path='Orc.xml'/><include "
                                      "path='gone.xml'/><include path='deep0.xml'/>"));
    spawn("name: Orc");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("lies outside the project"), HasSubstr("makes a cycle"),
                                       HasSubstr("'gone.xml' is no"), HasSubstr("past the limit of 32")));
}

TEST_F(TreeProject, FactsOutlineTheMainTree)
{
    Diagnostics diagnostics;
    const DataNode facts = check_file(
        folder.write(
            "a.xml",
            xml_file("<Fallback><Sequence><SubTree ID='B'/><Action ID='Go'/></Sequence><Own><Go/></Own></Fallback>",
                     "<BehaviorTree ID='B'><Inverter><Deep/></Inverter></BehaviorTree>")),
        diagnostics);
    ASSERT_EQ(printed(diagnostics), "");
    EXPECT_EQ(facts.find("outline")->text, "Fallback(Sequence(B,Go),Own(Go))");
    EXPECT_EQ(facts.find("nodes")->text, "8");
    EXPECT_EQ(facts.find("scripts")->children.size(), 3U);
}

TEST_F(TreeProject, FormattingXmlChangesOnlyItsLayout)
{
    const std::string tidy =
        "<?xml version=\"1.0\"?>\n<!-- 머리 -->\n<root BTCPP_format='4'>\n    <BehaviorTree ID=\"A\">\n"
        "        <Say text=\"&lt;a&gt; &#x41; 'q'\"\n             other='\"\n'/> <!-- beside -->\n    "
        "</BehaviorTree>\n\n"
        "    <TreeNodesModel>\n        <Action ID=\"Say\"> two  <b>words</b><![CDATA[<>]]></Action>\n    "
        "</TreeNodesModel>\n</root>\n";
    const std::string untidy = "<?xml version=\"1.0\" ?>\n<!-- 머리 --><root  BTCPP_format = '4'>\n    <BehaviorTree "
                               "ID=\"A\"><Say text=\"&lt;a&gt; &#x41; 'q'\"\n"
                               "other='\"\n' ></Say><!-- beside --></BehaviorTree>\n\n\n<TreeNodesModel><Action "
                               "ID=\"Say\"> two  <b>words</b><![CDATA[<>]]></Action></TreeNodesModel></root>";
    Diagnostics diagnostics;
    EXPECT_EQ(format_file(folder.write("a.xml", untidy), diagnostics), true);
    EXPECT_EQ(folder.read("a.xml"), tidy);
    EXPECT_EQ(format_file(folder.path() / "a.xml", diagnostics), false);
    EXPECT_EQ(printed(diagnostics), "");
}

TEST_F(TreeProject, RealXmlTreesKeepEveryCharacterButBlanksWhenFormatted)
{
    CREATOR_NEEDS_CORPUS();
    const auto without_blanks = [](std::string text) {
        std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; });
        return text;
    };
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus_folder() / "xml")) {
        if (entry.path().extension() == ".xml") {
            Diagnostics diagnostics;
            EXPECT_TRUE(check_file(entry.path(), diagnostics).find("outline")) << printed(diagnostics);
            const std::string text = read_file(entry.path());
            format_file(folder.write("copy.xml", text), diagnostics);
            EXPECT_EQ(without_blanks(folder.read("copy.xml")), without_blanks(text)) << entry.path();
            ++files;
        }
    }
    EXPECT_GT(files, 20);
}

} // namespace
} // namespace creator::testing
