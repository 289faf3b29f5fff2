#include "editing/ai/blackboard_document.hpp"
#include "editing/ai/tree_references.hpp"
#include "editing/graphs_fixture.hpp"

#include <creator/tree_files.hpp>

#include <random>

namespace creator::testing {
namespace {

using namespace studio::graphs;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

std::string sketch(const TreeDocument& tree, NodeId id)
{
    const TreeNode& node = *tree.shape().find(id);
    std::string text = title_of(node);
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        text += (i == 0 ? "(" : ",") + sketch(tree, node.children[i]);
        text += is_weighted(node) ? ":" + to_literal(weight_at(node, i)) : "";
    }
    return node.children.empty() ? text : text + ")";
}

std::string sketch(const TreeDocument& tree)
{
    return tree.tree().root != 0 ? sketch(tree, tree.tree().root) : "";
}

/// Runs on a new file of each format, whose root is a Sequence without children.
class TreeEditing : public GraphsTest, public ::testing::WithParamInterface<const char*> {
protected:
    TreeEditing()
        : asset(create(GetParam(), ids_last_in(GetParam()) ? new_bt_text() : new_xml_tree_text("New"))),
          tree(edit_tree(asset))
    {
        first_text = text_of(asset);
        tree.remove(tree.shape().find(tree.tree().root)->children);
    }

    void add(const char* type, const char* parent)
    {
        ASSERT_TRUE(tree.add(entry_of(tree, type), NodeSlot{id_of(tree, parent)}));
    }

    studio::OpenAsset& asset;
    TreeDocument tree;
    std::string first_text;
};

INSTANTIATE_TEST_SUITE_P(Formats, TreeEditing, ::testing::Values("New.bt", "New.xml"));

TEST_P(TreeEditing, ANewFileHasNoMistakes)
{
    const Diagnostics found = [&] {
        Diagnostics diagnostics;
        diagnostics.append(check_tree(read_tree(asset.path(), nullptr, diagnostics)).diagnostics());
        return diagnostics;
    }();
    EXPECT_EQ(printed(found), "");
}

TEST_P(TreeEditing, AddsOrdersWrapsAndDissolves)
{
    add("IsHurt", "Sequence");
    add("Flee", "Sequence");
    EXPECT_EQ(tree.selected()->type, "Flee");
    ASSERT_TRUE(tree.add(entry_of(tree, "Patrol"), tree.slot_near(id_of(tree, "IsHurt"))));
    EXPECT_EQ(sketch(tree), "Sequence(IsHurt,Patrol,Flee)");
    EXPECT_TRUE(tree.shift(id_of(tree, "Patrol"), true));
    EXPECT_FALSE(tree.shift(id_of(tree, "Patrol"), true));
    EXPECT_TRUE(tree.wrap(id_of(tree, "Flee"), entry_of(tree, "Timeout")));
    EXPECT_TRUE(tree.wrap(tree.tree().root, entry_of(tree, "Inverter")));
    EXPECT_EQ(sketch(tree), "Inverter(Sequence(IsHurt,Timeout(Flee),Patrol))");
    EXPECT_THAT(tree.problems(), IsEmpty());
    EXPECT_FALSE(tree.dissolve(id_of(tree, "Sequence")));
    EXPECT_TRUE(tree.dissolve(id_of(tree, "Inverter")));
    EXPECT_TRUE(tree.set_type(tree.tree().root, entry_of(tree, "ReactiveFallback")));
    EXPECT_EQ(sketch(tree), "ReactiveFallback(IsHurt,Timeout(Flee),Patrol)");
    EXPECT_TRUE(tree.set_type(id_of(tree, "Timeout"), entry_of(tree, "Repeat")));
    EXPECT_THAT(tree.problems(), IsEmpty());
}

TEST_P(TreeEditing, RefusesLinksThatBreakTheTree)
{
    add("Inverter", "Sequence");
    add("Fallback", "Inverter");
    add("Flee", "Sequence");
    const std::vector flee{id_of(tree, "Flee")};
    const std::vector inverter{id_of(tree, "Inverter")};
    EXPECT_EQ(tree.refusal({inverter[0]}, flee), "Inverter takes one child");
    EXPECT_EQ(tree.refusal({flee[0]}, inverter), "Flee takes no children");
    EXPECT_EQ(tree.refusal({id_of(tree, "Fallback")}, inverter), "A node cannot go below itself");
    EXPECT_FALSE(tree.move(inverter, NodeSlot{id_of(tree, "Fallback")}));
    EXPECT_FALSE(tree.add(entry_of(tree, "Patrol"), NodeSlot{}));
    EXPECT_TRUE(tree.move(flee, NodeSlot{id_of(tree, "Fallback")}));
    EXPECT_EQ(sketch(tree), "Sequence(Inverter(Fallback(Flee)))");
}

TEST_P(TreeEditing, WeightsStayWithTheirChildren)
{
    add("WeightedSelector", "Sequence");
    for (const char* leaf : {"IsHurt", "Flee", "Patrol"}) {
        add(leaf, "WeightedSelector");
    }
    tree.set_weight(id_of(tree, "IsHurt"), 0.25F);
    tree.set_weight(id_of(tree, "Patrol"), 3);
    tree.shift(id_of(tree, "IsHurt"), true);
    tree.wrap(id_of(tree, "Patrol"), entry_of(tree, "Inverter"));
    tree.remove(std::vector{id_of(tree, "Flee")});
    tree.paste(tree.copy(std::vector{id_of(tree, "WeightedSelector")}), NodeSlot{tree.tree().root});
    const std::string branch = "WeightedSelector(IsHurt:0.25,Inverter(Patrol):3)";
    EXPECT_EQ(sketch(tree), "Sequence(" + branch + "," + branch + ")");
}

TEST_P(TreeEditing, AnyTextSurvivesSaving)
{
    add("SetBlackboard", "Sequence");
    const NodeId id = tree.selected()->id;
    for (const std::string text : {"\"a\" & <b> 'c'", "한글: ~", "null", "007", "{key}", "two\nlines", " # x "}) {
        tree.set_label(id, text);
        tree.set_port(id, "value", text);
        ASSERT_TRUE(documents().save(asset));
        Diagnostics diagnostics;
        const TreeDescription saved = read_tree(asset.path(), nullptr, diagnostics);
        EXPECT_EQ(saved.trees[0].nodes.back().name, text);
        EXPECT_THAT(saved.trees[0].nodes.back().ports, ElementsAre(PortBinding{"value", text}));
    }
}

TEST_P(TreeEditing, MistakesAreMarkedOnTheirNodes)
{
    add("Sleep", "Sequence");
    add("Flee", "Sequence");
    tree.set_port(id_of(tree, "Sleep"), "msec", "soon");
    ASSERT_EQ(tree.problems_of(id_of(tree, "Sleep")).size(), 1U);
    EXPECT_THAT(tree.problems_of(id_of(tree, "Sleep"))[0]->message(), HasSubstr("soon"));
    EXPECT_THAT(tree.problems_of(id_of(tree, "Flee")), IsEmpty());
    tree.set_context({}, nullptr);
    EXPECT_THAT(tree.problems_of(id_of(tree, "Flee")), Not(IsEmpty()));
}

TEST_P(TreeEditing, PastesFromXmlAndIncludesOtherFiles)
{
    const TreeDocument guard = edit_tree(open("Guard.xml"));
    ASSERT_TRUE(tree.paste(guard.copy(std::vector{id_of(guard, "Escape")}), NodeSlot{tree.tree().root}));
    ASSERT_TRUE(tree.add(subtrees_elsewhere(workspace->project(), asset.path()).at(0), NodeSlot{tree.tree().root}));
    EXPECT_EQ(sketch(tree), "Sequence(Escape(IsHurt,도망),Guard)");
    EXPECT_THAT(tree.problems(), IsEmpty());
}

TEST_P(TreeEditing, RandomEditsKeepOneTreeAndUndoToTheFirstText)
{
    std::mt19937 random(7);
    std::size_t largest = 0;
    for (int step = 0; step < 200; ++step) {
        const auto& nodes = tree.tree().nodes;
        const auto any = [&] { return nodes[random() % nodes.size()].id; };
        const auto& palette = tree.catalog().palette();
        const PaletteEntry entry = palette[random() % palette.size()];
        const std::vector some{any()};
        const NodeSlot slot{any(), random() % 3};
        switch (some[0] == tree.tree().root ? 0 : random() % 7) {
        case 0:
            tree.add(entry, tree.slot_near(some[0]));
            break;
        case 1:
            tree.move(some, slot);
            break;
        case 2:
            tree.wrap(some[0], entry);
            break;
        case 3:
            tree.paste(tree.copy(some), slot);
            break;
        case 4:
            tree.dissolve(some[0]);
            break;
        case 5:
            tree.set_type(some[0], entry);
            break;
        default:
            tree.remove(some);
        }
        largest = std::max(largest, tree.tree().nodes.size());
        ASSERT_EQ(tree.shape().items().front().end, tree.tree().nodes.size()) << text_of(asset);
    }
    EXPECT_GT(largest, 8U);
    while (documents().undo() != nullptr) {
    }
    EXPECT_EQ(text_of(asset), first_text);
}

using TreeFiles = GraphsTest;

TEST_F(TreeFiles, XmlChangesOnlyWhereItIsEdited)
{
    TreeDocument tree = edit_tree(open("Guard.xml"));
    tree.wrap(id_of(tree, "도망"), entry_of(tree, "Timeout"));
    tree.set_label(id_of(tree, "도망"), "it's");
    tree.add(entry_of(tree, "Sleep"), NodeSlot{tree.tree().root});
    EXPECT_EQ(text_of(tree.asset()), R"(<?xml version="1.0"?>
<!-- A guard. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <ReactiveSequence name="Escape">
        <IsHurt/> <!-- under 30 -->
        <Timeout msec="1000">
          <!-- Runs for ever. -->
          <Flee   name='it&apos;s' />
        </Timeout>
      </ReactiveSequence>
      <Patrol/>
      <Sleep msec="1000"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
)");
}

TEST_F(TreeFiles, DeletingXmlNodesLeavesTheirComments)
{
    TreeDocument tree = edit_tree(open("Guard.xml"));
    tree.remove(std::vector{id_of(tree, "Escape")});
    EXPECT_THAT(text_of(tree.asset()), HasSubstr("<!-- under 30 -->"));
    EXPECT_THAT(text_of(tree.asset()), HasSubstr("<!-- Runs for ever. -->"));
    EXPECT_EQ(sketch(tree), "ReactiveFallback(Patrol)");
}

TEST_F(TreeFiles, TheSelectionFollowsItsXmlNodeThroughUndo)
{
    TreeDocument tree = edit_tree(open("Guard.xml"));
    tree.shift(id_of(tree, "Patrol"), false);
    documents().undo();
    tree.refresh();
    EXPECT_EQ(tree.selected()->type, "Patrol");
}

TEST_F(TreeFiles, AnXmlFileHoldsSeveralTrees)
{
    TreeDocument tree = edit_tree(open("Guard.xml"));
    ASSERT_TRUE(tree.add_tree());
    tree.add(entry_of(tree, "Patrol"), tree.slot_near(0));
    tree.show_tree("Guard");
    tree.add(entry_of(tree, "NewTree"), tree.slot_near(0));
    tree.show_tree("NewTree");
    EXPECT_FALSE(tree.rename_tree("Guard"));
    ASSERT_TRUE(tree.rename_tree("순찰"));
    EXPECT_EQ(tree.tree().name, "순찰");
    EXPECT_EQ(tree.main_tree(), "Guard");
    EXPECT_THAT(tree.problems(), IsEmpty());
    ASSERT_TRUE(tree.remove_tree());
    EXPECT_THAT(tree.problems_of(id_of(tree, "순찰")), Not(IsEmpty()));
}

TEST_F(TreeFiles, ABrokenBtFileIsShownAndMendedWithItsOwnKeysKept)
{
    TreeDocument tree = edit_tree(create("Odd.bt", R"(# Keep me.
Author: 민수
NodeList:
  - {ID: 1, Name: Sequence, IsRoot: true, Children: [2, 99], Colour: red}
  - {ID: 2, Name: Action, ScriptName: Flee, Mood: calm} # And me.
  - {ID: 3, Name: Selector, Children: [4]}
  - {ID: 4, Name: Selector, Children: [3]}
)"));
    EXPECT_EQ(tree.shape().items().size(), 4U);
    EXPECT_THAT(tree.problems_of(1), Not(IsEmpty()));
    tree.remove_dangling_links(1);
    tree.remove(std::vector<NodeId>{3});
    tree.paste(tree.copy(std::vector<NodeId>{2}), NodeSlot{1});
    EXPECT_THAT(tree.problems(), IsEmpty());
    const std::string text = text_of(tree.asset());
    for (const char* kept : {"# Keep me.", "Author: 민수", "Colour: red", "# And me."}) {
        EXPECT_THAT(text, HasSubstr(kept));
    }
    EXPECT_NE(text.find("Mood: calm"), text.rfind("Mood: calm"));
}

TEST_F(TreeFiles, UnreadableXmlIsReportedAndLeftAlone)
{
    const std::string text = "<root BTCPP_format=\"4\"><BehaviorTree ID=\"A\"><Sequence></root>";
    TreeDocument tree = edit_tree(create("Broken.xml", text));
    EXPECT_THAT(tree.problems(), Not(IsEmpty()));
    EXPECT_FALSE(tree.add(entry_of(tree, "Flee"), NodeSlot{}));
    EXPECT_EQ(text_of(tree.asset()), text);
}

TEST_F(TreeFiles, OddlySpeltXmlIsWrittenBackByteForByte)
{
    const std::string text =
        "<?xml  version = '1.0' ?><!DOCTYPE root [<!ENTITY a \"<b/>\">]>\n<!---->"
        "<root\ta = '/>\"' b=\"\"\n><x /><y ></y\n><z>&amp; <?pi </z>?><![CDATA[</z>]]><?bare?></z>"
        "<BehaviorTree ID='가'><A/><!-- </BehaviorTree> --></BehaviorTree></root >\n<!-- end -->";
    EXPECT_EQ(make_xml_tree_writer(text, 0)->text(), text);
}

TEST_F(TreeFiles, RealXmlFilesAreWrittenBackByteForByte)
{
    CREATOR_NEEDS_CORPUS();
    int count = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(corpus_folder() / "xml")) {
        if (file.path().extension() == ".xml") {
            const std::string text = read_file(file.path());
            EXPECT_EQ(make_xml_tree_writer(text, 0)->text(), text) << file.path();
            ++count;
        }
    }
    EXPECT_GT(count, 10);
}

TEST_F(TreeFiles, ThePaletteFindsTitlesBeforeSummaries)
{
    const TreeDocument tree = edit_tree(open("Guard.xml"));
    EXPECT_EQ(search_palette(tree.catalog().palette(), "seq").at(0)->title, "Sequence");
    EXPECT_EQ(search_palette(tree.catalog().palette(), "hurt").at(0)->group, "Scripts");
    EXPECT_THAT(search_palette(tree.catalog().palette(), "zzz"), IsEmpty());
}

TEST_F(TreeFiles, BlackboardEditsKeepTheRestOfTheFile)
{
    EXPECT_EQ(blackboard_for(workspace->project(), open("Guard.xml").path(), nullptr), open("Guard.blackboard").path());
    BlackboardDocument board(documents(), open("Guard.blackboard"));
    EXPECT_TRUE(board.add("health", ValueType::Entity));
    EXPECT_FALSE(board.rename("health2", "health"));
    EXPECT_TRUE(board.rename("health2", "적"));
    EXPECT_TRUE(board.set_value("적", std::string("~")));
    EXPECT_TRUE(board.set_value("health", 50.0F));
    EXPECT_TRUE(board.shift("적", false));
    EXPECT_EQ(board.description()->entries.at(0).value, Value(std::string("~")));
    EXPECT_TRUE(board.remove("적"));
    std::string expected = guard_board;
    EXPECT_EQ(text_of(board.asset()), expected.replace(expected.find("100"), 3, "50"));
}

TEST_F(TreeFiles, ANewOrRenamedBlackboardTakesKeys)
{
    for (studio::OpenAsset* asset :
         {&create("새것.blackboard", new_blackboard_text("새것")), &create("Copy.blackboard", guard_board)}) {
        BlackboardDocument board(documents(), *asset);
        EXPECT_TRUE(board.add("goal", ValueType::Vector3));
        EXPECT_TRUE(board.has("goal"));
        EXPECT_EQ(printed(board.problems()), "");
    }
}

} // namespace
} // namespace creator::testing
