#include "desktop.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* yard_scene = R"(m_SceneObjects:
  - {m_name: Main, m_index: 0, m_childrenIndices: [1]}
  - m_name: Crate # the only one
    m_index: 1
    m_parentIndex: 0
    m_components:
      - {ShapeRenderer: 0}
)";

// Places in the default layout.
constexpr Pixel first_row{120, 100};
constexpr Pixel second_row{120, 121};
constexpr Pixel create_button{28, 76};
constexpr Pixel first_preset{70, 93};
constexpr Pixel viewport_middle{595, 329};
constexpr Pixel name_box{1100, 76};
constexpr Pixel position_y{1160, 197};

TEST(StudioWindow, EditsUndoesRedoesAndAsksBeforeQuitting)
{
    const TempFolder project;
    project.write("Main.creator", yard_scene);
    Desktop desktop(project.path());

    desktop.click(viewport_middle);
    desktop.click(position_y);
    desktop.type("2.5");
    desktop.key("Return");
    desktop.wait_until_dirty();
    desktop.key("ctrl+z");
    desktop.wait_until_dirty(false);
    desktop.key("ctrl+y");
    desktop.wait_until_dirty();
    desktop.key("ctrl+s");
    desktop.wait_until_dirty(false);
    EXPECT_THAT(project.read("Main.creator"), HasSubstr("y: 2.5"));

    desktop.click(create_button);
    desktop.click(first_preset);
    desktop.click(name_box);
    desktop.type("Lid");
    desktop.key("Return");
    desktop.drag(second_row, first_row);
    desktop.key("ctrl+q");
    desktop.key("Return");
    const Finished finished = desktop.finish();
    EXPECT_EQ(finished.status, 0) << finished.err;
    const std::string saved = project.read("Main.creator");
    EXPECT_THAT(saved, HasSubstr("m_name: Lid"));
    EXPECT_THAT(saved, HasSubstr("m_parentIndex: 1"));
    EXPECT_THAT(saved, HasSubstr("# the only one"));
}

#ifdef CREATOR_WITH_SCRIPTING
TEST(StudioWindow, KeysReachThePlayingGameAndPlayingChangesNoFile)
{
    const TempFolder project;
    const std::string scene = std::string(yard_scene) + "      - {ScriptComponent: 0, m_scriptType: Listener}\n";
    project.write("Main.creator", scene);
    project.write("Listener.cs", R"(using CreatorEngine;
public class Listener : Behaviour
{
    public override void Update(float dt)
    {
        if (Time.FrameCount == 3) Log("listening");
        if (Input.WasPressed(Key.P) && Time.FrameCount < 3) LogError("the shortcut reached the game");
        if (Input.WasPressed(Key.Space)) { Log("jump"); Entity.Destroy(); }
    }
}
)");
    Desktop desktop(project.path());
    desktop.key("ctrl+p");
    desktop.wait_for("listening");
    desktop.key("space");
    desktop.wait_for("jump");
    desktop.key("ctrl+p");
    desktop.key("ctrl+p");
    desktop.wait_for("listening");
    desktop.key("ctrl+q");
    EXPECT_EQ(desktop.finish().status, 0);
    EXPECT_EQ(project.read("Main.creator"), scene);
}
#endif

TEST(StudioCommand, SaysWhatIsWrongBeforeOpeningAWindow)
{
    const TempFolder project;
    project.write("Main.creator", yard_scene);
    const std::string folder = project.path().string();
    const Finished misspelt = run_creator({"studio", folder, "--scene", "Mian"});
    EXPECT_EQ(misspelt.status, 1);
    EXPECT_THAT(misspelt.err, HasSubstr("Mian"));
    EXPECT_EQ(run_creator({"studio", folder, "--size", "big"}).status, 2);
    for (const char* scale : {"0", "5", "nan", "2x"}) {
        EXPECT_EQ(run_creator({"studio", folder, "--scale", scale}).status, 2) << scale;
    }

    const Finished blind = Process({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
                                    creator_command(), "studio", folder})
                               .finish();
    EXPECT_EQ(blind.status, 1);
    EXPECT_THAT(blind.err, HasSubstr("the studio needs a desktop"));
    EXPECT_THAT(blind.err, Not(HasSubstr("--headless")));
}

} // namespace
} // namespace creator::testing
