#include "desktop.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* greeter_scene = R"(m_SceneObjects:
  - {m_name: Main, m_index: 0, m_childrenIndices: [1]}
  - m_name: Greeter
    m_index: 1
    m_parentIndex: 0
    m_components:
      - {BehaviorTreeComponent: 0, name: Greeter}
)";

constexpr const char* greeter_tree = R"(# Says hello, once it has been told how.
NodeList:
  - {ID: 1, Name: RootSequence, IsRoot: true}
)";

constexpr const char* greeter_script = R"(using CreatorEngine;

public class SayHello : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => NodeStatus.Running;

    public override void OnStart(BlackBoard blackBoard) => Log("hello from the new node");
}
)";

constexpr Pixel first_palette_row{360, 163};

TEST(StudioWindow, AddsANodeUndoesRedoesSavesAndPlaysIt)
{
    const TempFolder project;
    project.write("Main.creator", greeter_scene);
    project.write("Greeter.bt", greeter_tree);
    project.write("SayHello.cs", greeter_script);
    Desktop desktop(project.path(), {"--open", "Greeter.bt"});

    desktop.click(first_palette_row);
    desktop.wait_until_dirty();
    desktop.key("ctrl+z");
    desktop.wait_until_dirty(false);
    desktop.key("ctrl+y");
    desktop.wait_until_dirty();
    EXPECT_EQ(project.read("Greeter.bt"), greeter_tree);
    desktop.key("ctrl+s");
    desktop.wait_until_dirty(false);
    EXPECT_THAT(project.read("Greeter.bt"), HasSubstr("ScriptName: SayHello"));
    EXPECT_THAT(project.read("Greeter.bt"), HasSubstr("# Says hello"));

    desktop.key("ctrl+p");
    desktop.wait_for("hello from the new node");
    desktop.key("ctrl+q");
    const Finished finished = desktop.finish();
    EXPECT_EQ(finished.status, 0) << finished.err;
}

} // namespace
} // namespace creator::testing
