// What is refused, and what is said about it.

#include "ai/tree_fixture.hpp"

namespace creator::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string problems_of(const TreeDescription& description, Diagnostics& diagnostics)
{
    const std::vector<NodeType> types{
        {"Shoot", NodeKind::Action, {{"power", FieldType::Float}, {"hit", FieldType::Bool, PortDirection::Output}}},
        {"Safe", NodeKind::Guard}};
    if (!diagnostics.has_errors()) {
        diagnostics.append(check_tree(description, {.types = types}).diagnostics());
    }
    return printed(diagnostics);
}

std::string bt_problems(const std::string& nodes)
{
    Diagnostics diagnostics;
    return problems_of(parse_bt("NodeList:\n" + nodes, diagnostics), diagnostics);
}

std::string xml_problems(const std::string& text)
{
    Diagnostics diagnostics;
    return problems_of(parse_xml(text, diagnostics), diagnostics);
}

TEST(TreeMistakes, EachAssemblyErrorNamesItsNode)
{
    const std::string root = "- {ID: 1, IsRoot: true, Name: Sequence, Children: ";
    const Cases cases{
        {"", "test.bt:1:1: error: the tree 'test' has no nodes"},
        {"- {ID: 2, Name: Sequence}", "error: the tree 'test' has no root"},
        {root + "[404]}", "test.bt:2:3: error: node 1 (Sequence) lists the child 404"},
        {root + "[]}\n- {ID: 1, Name: Selector}", ":3:3: error: node 1 (Selector) repeats the id"},
        {root + "[]}\n- {Name: Selector}", "error: node 0 (Selector) has no id"},
        {root + "[2]}\n- {ID: 2, Name: Selector, Children: [1]}", "error: node 2 (Selector) closes a cycle"},
        {root + "[]}\n- {ID: 2, Name: Selector, Children: [2]}", "error: node 2 (Selector) closes a cycle"},
        {root + "[2, 3]}\n- {ID: 2, Name: Selector, Children: [3]}\n- {ID: 3, Name: Selector}",
         "error: node 3 (Selector) is a child of two parents"},
        {root + "[2, 2]}\n- {ID: 2, Name: Selector}", "error: node 1 (Sequence) lists node 2 (Selector) twice"},
        {"- {ID: 1, IsRoot: true, ScriptName: Safe, Children: [2, 3]}\n- {ID: 2, Name: Selector}\n- {ID: 3, Name: "
         "Selector}",
         "error: node 1 (Safe) has 2 children"},
        {"- {ID: 1, IsRoot: true, ScriptName: Shoot, Children: [2]}\n- {ID: 2, Name: Selector}",
         "error: node 1 (Shoot) is a leaf, but has children"},
        {root + "[52]}\n- {ID: 52, Name: Action, Type: 8}",
         "error: node 52 is an action or a condition without a script"},
        {root + "[2]}\n- {ID: 2, ScriptName: Shot}",
         "error: node 2 (Shot) is unknown: no script or C++ node of that name is registered; did you mean 'Shoot'?"},
        {root + "[2]}\n- {ID: 2, Name: Selectr}",
         "error: node 2 (Selectr) is of an unknown kind; did you mean 'Selector'?"},
        {root + "[]}\n- {ID: 2, ScriptName: Gone}", "warning: node 2 (Gone) is unreachable"},
        {"- {ID: 1, IsRoot: true, Name: Parallel, Policy: -858993460}",
         "warning: the Policy of node 1 (Parallel) is -858993460"},
        {"- {ID: 1, IsRoot: true, Name: WeightedSelector, ChildWeights: [1]}",
         "warning: node 1 (WeightedSelector) has 1 weights for 0 children"},
        {"- {ID: 1, IsRoot: true, Name: Sequence, Rules: xml}", "error: 'Rules' is 'xml'"},
        {"- 7", "error: this item of NodeList is no node"},
    };
    for (const auto& [nodes, expected] : cases) {
        EXPECT_THAT(bt_problems(nodes), HasSubstr(expected)) << nodes;
    }
}

TEST(TreeMistakes, KindComesFromScriptThenNameThenTypeInAnyOrderOfNodes)
{
    Diagnostics diagnostics;
    const TreeDescription tree =
        parse_bt("NodeList:\n- {ID: 4, Name: Sequence, Type: 3, ScriptName: Go, ParentID: 9}\n"
                 "- {ID: 3, Name: Selector, Type: 2, HasScript: true}\n- {ID: 2, Name: Patrol, Type: 5}\n"
                 "- {ID: 1, Name: RootSequence, IsRoot: true, Policy: -858993460, Children: [3, 2, 4]}",
                 diagnostics);
    const TreeCheck check = check_tree(tree);
    Lines types;
    for (const PlacedNode& placed : check.nodes) {
        types.push_back(placed.node->type);
    }
    EXPECT_THAT(types, ElementsAre("Sequence", "Selector", "Inverter", "Go"));
    EXPECT_EQ(printed(diagnostics) + printed(check.diagnostics()), "");
}

TEST(TreeMistakes, XmlNodesAndPortsAreChecked)
{
    const Cases cases{
        {"<ReactiveSequnce><Shoot/></ReactiveSequnce>",
         "test.xml:2:1: error: ReactiveSequnce is unknown: no script or C++ node of that name is registered; did you "
         "mean 'ReactiveSequence'?"},
        {"<Shoot powr='1'/>", "error: Shoot has no port 'powr'; did you mean 'power'?"},
        {"<Shoot power='much'/>", "error: the port 'power' of Shoot has the type Float, which 'much' is not"},
        {"<Shoot hit='result'/>", "error: the output 'hit' of Shoot is bound to the literal 'result'"},
        {"<Shoot hit='{x}' power='{x}'/>",
         "error: the port 'power' of Shoot has the type Float, but its key 'x' has the type Bool"},
        {"<Sequence><Shoot hit='{x}'/><SetBlackboard output_key='x' value='7'/></Sequence>",
         "error: the port 'value' of SetBlackboard has the type Bool"},
        {"<Sleep/>", "error: Sleep lacks its port 'msec'"},
        {"<Sleep msec='-1'/>", "error: Sleep is given the negative number -1"},
        {"<RandomWait min_msec='5' max_msec='1'/>", "error: RandomWait has a min_msec of 5"},
        {"<Probability chance='50'><Shoot/></Probability>", "error: Probability has the chance 50"},
        {"<CompareBlackboard key='a' operator='=&lt;' value='1'/>",
         "error: the port 'operator' of CompareBlackboard cannot be '=<'"},
        {"<Parallel success_count='2'><Shoot/></Parallel>", "error: Parallel waits for 2 children, but has only 1"},
        {"<Sequence/>", "error: Sequence has 0 children"},
        {"<Inverter name='not'/>", "error: Inverter 'not' has 0 children"},
        {"<Switch2 variable='{a}' case_1='1' case_2='2'><Shoot/><Shoot/></Switch2>",
         "error: Switch2 has 2 children; give it 3 children"},
        {"<Shoot/><Shoot/>", "error: the tree 'Main' has more than one top node"},
        {"<SubTree ID='Mian'/>", "error: SubTree Mian names no tree of this file, of those it includes or of the "
                                 "project; did you mean 'Main'?"},
        {"<SubTree ID='Main'/>", "error: subtree recursion: Main -> Main"},
        {"<Action/>", "error: <Action> has no ID"},
        {"<ManualSelector/>", "error: ManualSelector is a node of BehaviorTree.CPP that is not supported"},
        {"<Shoot _skipif='a'/>",
         "test.xml:2:8: warning: nothing reads the attribute '_skipif'; did you mean '_skipIf'"},
        {"<Shoot skipIf='a'/>", "error: Shoot has no port 'skipIf'; did you mean '_skipIf'"},
        {"<Shoot power='1' power='2'/>", "error: <Shoot> has the attribute 'power' twice"},
        {"<Shoot>", "error: the XML is not well formed"},
        {"<<<<<<< HEAD\n<Shoot/>", "test.xml:2:1: error: the file holds a merge conflict"},
    };
    for (const auto& [nodes, expected] : cases) {
        EXPECT_THAT(xml_problems(xml_file(nodes)), HasSubstr(expected)) << nodes;
    }
}

TEST(TreeMistakes, XmlFilesAreChecked)
{
    const std::string shoot = "<Shoot/>";
    const Cases cases{
        {"<root BTCPP_format='5'/>", "error: BTCPP_format is '5'"},
        {"<html/>", "error: this is no behaviour tree"},
        {"", "error: this is no behaviour tree"},
        {"<root/><root/>", "error: this lies outside the root element"},
        {"<root main_tree_to_execute='Other'/>", "error: there is no tree 'Other' to play"},
        {xml_file(shoot, "<BehaviorTree ID='Main'><Shoot/></BehaviorTree>"),
         "error: the tree 'Main' is also defined at test.xml:1"},
        {xml_file(shoot, "<BehaviorTree ID='Unused'><Nope/></BehaviorTree>"), "error: Nope is unknown"},
        {xml_file(shoot, "<include ros_pkg='a' path='b.xml'/>"),
         "error: the attribute 'ros_pkg' of <include> is not supported"},
        {xml_file(shoot, "<BehaviourTree/>"), "warning: nothing reads <BehaviourTree>; did you mean 'BehaviorTree'"},
        {xml_file("<SubTree ID='A'/>", "<BehaviorTree ID='A'><Shoot/></BehaviorTree><TreeNodesModel><SubTree "
                                       "ID='A'><input_port name='goal'/></SubTree></TreeNodesModel>"),
         "error: SubTree A does not bind its port 'goal'"},
    };
    for (const auto& [text, expected] : cases) {
        EXPECT_THAT(xml_problems(text), HasSubstr(expected)) << text;
    }
}

TEST(TreeMistakes, GrootsAndVersion3sSpellingsAreNone)
{
    EXPECT_EQ(xml_problems("<?xml version='1.0'?><root BTCPP_format='3'><BehaviorTree ID='A' _description='x'><Control "
                           "ID='SequenceStar'>"
                           "<Parallel success_threshold='1' failure_threshold='1'><Action ID='Shoot' power='' hit='' "
                           "_description='y'/></Parallel>"
                           "<RetryUntilSuccesful num_attempts='2'><B/></RetryUntilSuccesful><SubTreePlus ID='B' "
                           "__autoremap='1'/><SubTree ID='B' to='from'/>"
                           "</Control></BehaviorTree><BehaviorTree ID='B'><Shoot power='{to}'/></BehaviorTree></root>"),
              "");
}

TEST(TreeMistakes, WhatTheLibraryIgnoresIsNone)
{
    EXPECT_EQ(xml_problems("<root BTCPP_format='4' author='me'><Layout><x/></Layout><BehaviorTree ID='A' _favorite='1' "
                           "color='red'><Action ID='Shoot' _collapsed='true' _autoremap='1' editor:x='3' _skipIf=''/>"
                           "</BehaviorTree></root>"),
              "");
}

TEST(TreeMistakes, AProblemKnowsItsTreeAndNode)
{
    Diagnostics diagnostics;
    const TreeDescription tree = parse_xml(
        xml_file("<SubTree ID='B'/>", "<BehaviorTree ID='B'><Sequence><Any/><Sleep/></Sequence></BehaviorTree>"),
        diagnostics);
    const TreeCheck check = check_tree(tree);
    ASSERT_EQ(check.problems.size(), 1U);
    EXPECT_EQ(check.problems[0].tree, "B");
    EXPECT_EQ(check.problems[0].node, 3U);
}

TEST(TreeLimits, SubtreesThatDoubleAtEachLevelAreRefused)
{
    std::string trees;
    for (int level = 0; level < 60; ++level) {
        const std::string next = "<SubTree ID='T" + std::to_string(level + 1) + "'/>";
        trees +=
            "<BehaviorTree ID='T" + std::to_string(level) + "'><Sequence>" + next + next + "</Sequence></BehaviorTree>";
    }
    EXPECT_THAT(xml_problems(xml_file("<SubTree ID='T0'/>", trees + "<BehaviorTree ID='T60'><Shoot/></BehaviorTree>")),
                HasSubstr("past the limit of 100000 nodes"));
}

TEST(TreeLimits, DepthIsBoundedInBothFormats)
{
    const auto chain = [](std::size_t depth) {
        std::string nodes = "- {ID: 1, IsRoot: true, Name: Sequence, Children: [2]}\n";
        for (std::size_t id = 2; id < depth; ++id) {
            nodes += "- {ID: " + std::to_string(id) + ", Name: Sequence, Children: [" + std::to_string(id + 1) + "]}\n";
        }
        return nodes + "- {ID: " + std::to_string(depth) + ", Name: Sequence}";
    };
    EXPECT_EQ(bt_problems(chain(limits::tree_depth)), "");
    EXPECT_THAT(bt_problems(chain(limits::tree_depth + 1)), HasSubstr("past the limit of 1000 levels"));
    std::string nested = "<Shoot/>";
    for (std::size_t level = 0; level < limits::nesting; ++level) {
        nested.insert(0, "<Inverter>").append("</Inverter>");
    }
    EXPECT_THAT(xml_problems(xml_file(nested)), HasSubstr("nested past the limit of 512"));
}

} // namespace
} // namespace creator::testing
