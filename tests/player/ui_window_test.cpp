#include "screen.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

#ifdef CREATOR_WITH_SCRIPTING
TEST(UiWindow, AMenuTakesTheMouseAndTheKeyboardAndLiesOverTheHud)
{
    if (Process({"sh", "-c", "command -v Xvfb && command -v xdotool"}).finish().status != 0) {
        GTEST_SKIP() << "this test needs Xvfb and xdotool";
    }
    const TempFolder project;
    project.write("project.settings", "{title: Menu, window: {width: 640, height: 360}}");
    project.write("Main.creator", R"(m_Entities:
  - {m_name: Main}
  - {m_name: Below, m_components: [{Canvas: 0, CanvasOrder: -1}, {ImageComponent: 0, color: {r: 1, g: 0, b: 0}}]}
  - {m_name: Menu, m_index: 2, m_components: [{Canvas: 0}, {UILayout: 0}, {ScriptComponent: 0, m_scriptType: Menu}]}
  - {m_name: Play, m_parentIndex: 2, m_components: [{UIButton: 0, m_onClick: Play, m_label: "시작", m_textSize: 200,
     m_textColor: {r: 1, g: 1, b: 0, a: 1}}]}
  - {m_name: Name, m_parentIndex: 2, m_components: [{UITextField: 0, m_onSubmit: Name}]}
)");
    project.write("Menu.cs", R"(using CreatorEngine;
public class Menu : Behaviour
{
    public override void Update(float dt)
    {
        Hud.Panel(ScreenPlace.TopLeft, new(200, 720), Color.Green);
        if (Time.FrameCount == 5) Log("ready");
    }
    public void Play() => Log("played");
    public override void Start() => Entity.Find("Name").GetComponent<UITextField>()!.Focused += () => Log("typing");
    public void Name()
    {
        Log($"named {Entity.Find("Name").GetComponent<UITextField>()!.Text}.");
        Application.Quit();
    }
})");
    const VirtualDisplay display;
    const std::filesystem::path file = project.path() / "picture.png";
    Process game(display.command({creator_command(), "run", project.path(), "--screenshot", file}));
    game.wait_for("ready");
    const auto send = [&](std::vector<std::string> words) {
        words.insert(words.begin(), "xdotool");
        EXPECT_EQ(display.run(words).status, 0);
    };
    send({"search", "--name", "Menu", "windowfocus", "--sync", "mousemove", "--window", "%1", "300", "50", "click",
          "1"});
    game.wait_for("played");
    send({"key", "Down"});
    game.wait_for("typing");
    send({"key", "a", "b", "BackSpace", "c", "Return"});
    EXPECT_THAT(game.finish().out, ::testing::HasSubstr("named ac."));

    const Picture picture(file);
    EXPECT_EQ(picture.at(0.5F, 0.9F), Vec3(1, 0, 0));
    EXPECT_EQ(picture.at(0.1F, 0.9F), Vec3(0, 1, 0));
    EXPECT_LT(picture.at(0.1F, 0.2F).g, 0.5F);
    EXPECT_GT(picture.count({1, 1, 0}, {0.35F, 0.1F}, {0.65F, 0.35F}), 500);
}
#endif

} // namespace
} // namespace creator::testing
