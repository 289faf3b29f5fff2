#include "../documents.hpp"
#include "support/process.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(CheckCommand, GivesFactsForGoodFilesAndLinesForBadOnes)
{
    const TempFolder folder;
    const std::string good = version1("OldLamp.prefab").string();
    const std::string bad = folder.write("나쁜 것.prefab", "PrefabNode:\n  - m_isEnabled: maybe\n").string();
    const Finished done = run_creator({"check", "--json", good, bad});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr(bad + ":2:18: error: 'm_isEnabled' is 'maybe'; write true or false"));

    const DataNode results = parsed(done.out, Syntax::Json).root;
    EXPECT_TRUE(results.find(good)->same_content(
        parsed("{errors: [], warnings: [], entities: 2, components: {BoxColliderComponent: 1, ModuleBehavior: 1}}")
            .root));
    EXPECT_EQ(results.find(bad)->find("errors")->children.at(0).find("line")->text, "2");
    EXPECT_EQ(results.find(bad)->find("entities"), nullptr);
}

TEST(CheckCommand, ReadsVersion1OfEveryFormat)
{
    std::vector<std::string> arguments{"check"};
    for (const auto& entry : std::filesystem::directory_iterator(version1())) {
        arguments.push_back(entry.path().string());
    }
    const Finished done = run_creator(arguments);
    EXPECT_EQ(done.status, 0) << done.err;
    EXPECT_EQ(done.out, "checked 7 paths: 0 errors, 0 warnings\n") << done.err;
}

TEST(CheckCommand, FollowsReferencesInAFolderOnly)
{
    const TempFolder folder;
    const auto prefab = folder.write("Guard.prefab", R"(PrefabNode:
  - m_name: Guard
    m_components:
      - {BehaviorTreeComponent: 0, name: Patroll}
      - {ScriptComponent: 0, m_scriptType: Absent}
      - {EffectComponent: 0}
      - {MeshRenderer: 0, m_model: Knight}
)");
    folder.write("Patrol.bt", "NodeList: [{ID: 1, Name: Sequence, IsRoot: true}]");
    folder.write("settings.json", "{\"volume\": 1}");
    EXPECT_EQ(run_creator({"check", prefab.string()}).status, 0);

    const Finished done = run_creator({"check", folder.path().string()});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, AllOf(HasSubstr("Guard.prefab:4:"), HasSubstr("did you mean 'Patrol'"), HasSubstr("'Absent'"),
                                HasSubstr("EffectComponent"), HasSubstr("warning: there is no model named 'Knight'"),
                                Not(HasSubstr("settings.json"))));
}

TEST(CheckCommand, NamesSlipsThatWouldChangeTheGameInSilence)
{
    const TempFolder folder;
    folder.write("Guard.prefab", R"(PrefabNode:
  - m_name: Guard
    m_components:
      - {BehaviorTreeComponent: 0, name: Patrol, blackBoardName: Guard, tickinterval: 4, blackBoardValues: {Helth: 3}}
      - {Animator: 0, m_controller: Guard, m_rootmotion: Apply}
      - {BehaviourTreeComponent: 0}
      - {MeshRenderer: 0, m_modell: Knight}
)");
    folder.write("Patrol.bt", "NodeList: [{ID: 1, Name: ReactiveSequnce, Type: 2, IsRoot: true, ports: {}}]");
    folder.write("Again.xml", "<root BTCPP_format='4'><BehaviorTree ID='A'><Repeat "
                              "num_cycles='-3'><AlwaysSuccess/></Repeat></BehaviorTree></root>");
    folder.write("Guard.blackboard",
                 "Guard: [{key: Health, value: {Type: 3, IntValue: 9}}, {key: Aim, value: {FloatValue: 1}}]");
    folder.write("Guard.json", R"({"Parameters": [{"param_name": "Combo", "param_vType": "Int"}],
        "Controllers": [{"StateVec": [{"state_name": "A", "clip": "Walk", "transitions": [
            {"nextStateName": "A", "exitTime": 1, "condition": []},
            {"nextStateName": "A", "hasExitTime": true, "exitTime": 2,
             "conditions": [{"valueName": "Combo", "cType": "Greater", "fValue": 3}]}]}]}]})");
    const std::string messages = run_creator({"check", folder.path().string()}).err;
    for (const char* expected :
         {"did you mean 'tickInterval'", "did you mean 'Health'", "did you mean 'm_rootMotion'",
          "Guard.prefab:6:9: warning: nothing runs the component", "did you mean 'm_model'",
          "did you mean 'ReactiveSequence'", "did you mean 'Ports'", "is given the count -3",
          "its IntValue is not read", "'Aim' has no Type", "the key 'clip' of a state", "did you mean 'conditions'",
          "counts only with 'hasExitTime'", "never reaches the exit time 2", "write it as iValue"}) {
        EXPECT_THAT(messages, HasSubstr(expected));
    }
}

TEST(CheckCommand, OpensTheModelsThatAreOnlyDrawn)
{
    const TempFolder folder;
    folder.write("Rock.prefab", "PrefabNode: [{m_name: Rock, m_components: [{MeshRenderer: 0, m_model: Rock}]}]");
    folder.write("Rock.glb", "no model");
    const Finished done = run_creator({"check", folder.path().string()});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("Rock.glb: error: the model cannot be imported"));
}

TEST(CheckCommand, ABrokenScriptIsNotBuriedByWhatFollowsFromIt)
{
    const TempFolder folder;
    folder.write("Look.cs", "class Look {");
    folder.write("Watch.bt", read_file(version1("Watch.bt")));
    folder.write("Bad.prefab", "PrefabNode: 3");
    const Finished done = run_creator({"check", folder.path().string()});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, AllOf(HasSubstr("Look.cs"), HasSubstr("Bad.prefab:1:13: error"),
                                HasSubstr("references were not followed"), Not(HasSubstr("IsDark"))));
}

TEST(CheckCommand, RefusesWhatIsNoAsset)
{
    const TempFolder folder;
    EXPECT_THAT(run_creator({"check", folder.write("notes.txt", "").string()}).err,
                HasSubstr("is no text asset; name a prefab (.prefab)"));
    EXPECT_THAT(run_creator({"check", (folder.path() / "absent").string()}).err, HasSubstr("No such file"));
    EXPECT_EQ(run_creator({"check"}).status, 2);
}

TEST(FmtCommand, RewritesWhatItCanAndLeavesTheRestAlone)
{
    const TempFolder folder;
    const std::string untidy = "# note\nPrefabNode:\n-   m_name:   A   # why\n";
    const std::string newer = "m_formatVersion:   2\n";
    folder.write("a.prefab", untidy);
    folder.write("b.bt", newer);
    const auto foreign = folder.write("package.json", "{\"a\":1}");

    EXPECT_THAT(run_creator({"fmt", "--check", folder.path().string()}).out, HasSubstr("would rewrite"));
    EXPECT_EQ(folder.read("a.prefab"), untidy);

    const Finished done = run_creator({"fmt", folder.path().string(), foreign.string()});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, AllOf(HasSubstr("newer"), HasSubstr("left alone")));
    EXPECT_EQ(folder.read("a.prefab"), "# note\nPrefabNode:\n  - m_name: A # why\n");
    EXPECT_EQ(folder.read("b.bt"), newer);
    EXPECT_EQ(read_file(foreign), "{\"a\":1}");
    EXPECT_EQ(run_creator({"fmt", "--check", (folder.path() / "a.prefab").string(), version1().string()}).status, 0);
}

} // namespace
} // namespace creator::testing
