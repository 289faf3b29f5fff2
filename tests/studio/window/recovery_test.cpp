#include "desktop.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace creator::testing {
namespace {

#ifdef CREATOR_WITH_SCRIPTING

TEST(StudioWindow, AnEditOutlivesAScriptThatTakesTheStudioDown)
{
    constexpr const char* scene = R"(m_SceneObjects:
  - {m_name: Main, m_index: 0, m_childrenIndices: [1, 2]}
  - {m_name: Crate, m_index: 1, m_parentIndex: 0}
  - {m_name: Pit, m_index: 2, m_parentIndex: 0, m_components: [{ScriptComponent: 0, m_scriptType: Pit}]}
)";
    constexpr Pixel crate_row{120, 100};
    const TempFolder project;
    project.write("Main.creator", scene);
    project.write("Pit.cs", R"(public class Pit : CreatorEngine.Behaviour {
        public override void Start() => System.Diagnostics.Process.GetCurrentProcess().Kill(); })");
    {
        Desktop desktop(project.path());
        desktop.click(crate_row);
        desktop.key("Delete");
        desktop.key("ctrl+p");
        EXPECT_GT(desktop.finish().status, 128);
    }
    EXPECT_EQ(project.read("Main.creator"), scene);
    {
        Desktop desktop(project.path());
        desktop.key("Return");
        desktop.wait_until_dirty();
        desktop.send_signal(SIGHUP);
        EXPECT_EQ(desktop.finish().status, 128 + SIGHUP);
    }
    Desktop desktop(project.path());
    desktop.key("Return");
    desktop.wait_until_dirty();
    desktop.key("ctrl+s");
    desktop.wait_until_dirty(false);
    EXPECT_THAT(project.read("Main.creator"), ::testing::Not(::testing::HasSubstr("Crate")));
    EXPECT_THAT(project.read("Main.creator"), ::testing::HasSubstr("Pit"));
}

#endif

} // namespace
} // namespace creator::testing
