#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* menu_scene = R"(m_Entities:
  - {m_name: Main}
  - {m_name: Menu, m_index: 1, m_components: [{Canvas: 0}, {UILayout: 0}, {ScriptComponent: 0, m_scriptType: Menu}]}
  - {m_name: Play, m_parentIndex: 1, m_components: [{UIButton: 0, m_onClick: Begin}]}
  - {m_name: Volume, m_parentIndex: 1, m_components: [{UISlider: 0, m_step: 0.25}]}
  - {m_name: Music, m_parentIndex: 1, m_components: [{UIToggle: 0}]}
  - {m_name: Name, m_parentIndex: 1, m_components: [{UITextField: 0}]}
)";

TEST(ScriptedUI, ControlsRaiseTheirEventsWhileTimeStandsStill)
{
    const TempFolder folder;
    folder.write("Main.creator", menu_scene);
    folder.write("keys.txt", "3 tap Enter\n6 tap Down\n8 tap Right\n10 tap Down\n12 tap Space\n15 tap Down\n"
                             "17 type \"한a\"\n19 tap Enter\n22 mouse 20 20\n23 tap Mouse.Left\n");
    folder.write("Menu.cs", R"(using CreatorEngine;

public class Faulty : Behaviour
{
    public override void Awake() => GetComponent<UIButton>()!.Clicked += () => throw new Exception(Entity.Name);
}

public class Menu : Behaviour, IReceiver<UIEvent>
{
    static T Find<T>(string name) where T : class => Entity.Find(name).GetComponent<T>()!;

    public override void Start()
    {
        Time.TimeScale = 0;
        Entity.Find("Play").AddComponent<Faulty>();
        Find<UIButton>("Play").Clicked += () => Log($"clicked {UI.IsPointerOver} {Find<UIButton>("Play").HasFocus}");
        Find<UISlider>("Volume").Changed += value => Log($"volume {value}");
        Find<UIToggle>("Music").Changed += on => Log($"music {on}");
        Find<UITextField>("Name").Submitted += text => Log($"name {text} {UI.IsTyping}");

        Entity bar = Entity.Create("Bar");
        bar.SetParent(Entity);
        RectTransform rect = bar.AddComponent<RectTransform>();
        (rect.Place, rect.Size) = (UIPlace.Center, new(30, 60));
        rect.MoveToScreenPoint(new(100, 600));
        UIImage image = bar.AddComponent<UIImage>();
        (image.Fill, image.Color, image.Texture) = (0.5f, Color.Red, "heart");
        UIText text = bar.AddComponent<UIText>();
        text.Message = "한\n글";
        Log($"{rect.Rect.X:F0} {rect.Rect.Y:F0} {image.Texture} {text.Measure(0).Y} {UI.ElementAt(new(100, 600)).Name}");
    }

    public void Begin() => Log("begin");

    public void Receive(in UIEvent happened)
    {
        if (happened.Kind == UIEventKind.Focused) Log(happened.Control.Name);
    }
})");
    const Finished played = run_creator(
        {"run", folder.path().string(), "--headless", "--frames", "30", "--input", folder.path() / "keys.txt"});
    EXPECT_THAT(lines_of(played.out),
                ElementsAre("135 870 heart 80 Bar", "Play", "clicked True True", "begin", "Volume", "volume 0.25",
                            "Music", "music True", "Name", "name 한a True", "Play", "clicked True True", "begin"));
    EXPECT_THAT(played.err, HasSubstr("Menu.cs:5"));
    EXPECT_THAT(played.err, HasSubstr("1 error, 1 warning"));
}

TEST(ScriptedUI, AHandlerOutlivesASwapThoughNoScriptHoldsItsButton)
{
    const TempFolder folder;
    folder.write("Main.creator", menu_scene);
    const auto write = [&](const std::string& version, const std::string& more) {
        folder.write("Menu.cs", R"(using CreatorEngine;
public class Menu : Behaviour
{
    int clicks;
    public override void Start() => Entity.Find("Play").GetComponent<UIButton>()!.Clicked += () => Tell(++clicks > 1);
    public override void Update(float dt) { if (Time.FrameCount % 4 == 0) TestInput.Tap(Key.Enter); }
    public void Begin() { }
    void Tell(bool again) => Log($")" +
                                    version + " {again}\");\n" + more + "}");
    };
    write("old", "");
    const std::filesystem::path report = folder.path() / ".report";
    Process game({creator_command(), "run", folder.path(), "--headless", "--watch", "--report", report});
    game.wait_for("old True");
    write("new", "class Added : List<int> { } struct Other { public int A; } Other other;");
    EXPECT_THAT(game.wait_for("new "), HasSubstr("new True"));
    game.send_signal(SIGINT);
    EXPECT_THAT(game.finish().err, HasSubstr("0 errors"));
    EXPECT_THAT(read_file(report), AllOf(HasSubstr("\"swapped\": 1"), HasSubstr("\"old_contexts_alive\": 0")));
}

TEST(ScriptedUI, AResumedGameHasItsHandlersAndItsFocus)
{
    const TempFolder folder;
    folder.write("Main.creator", menu_scene);
    folder.write("Menu.cs", R"(using CreatorEngine;
public class Menu : Behaviour
{
    int changes;
    public override void Start()
    {
        UIToggle music = Entity.Find("Music").GetComponent<UIToggle>()!;
        music.Changed += on => Log($"{++changes} {on}");
        music.Focus();
    }
    public override void Update(float dt) { if (Time.FrameCount % 4 == 1) TestInput.Tap(Key.Enter); }
    public void Begin() { }
})");
    const std::string slot = folder.path() / ".slot";
    EXPECT_EQ(run_creator({"run", folder.path(), "--headless", "--frames", "4", "--save", slot}).out, "1 True\n");
    const Finished resumed = run_creator({"run", folder.path(), "--headless", "--frames", "4", "--resume", slot});
    EXPECT_EQ(resumed.out, "2 False\n") << resumed.err;
}

} // namespace
} // namespace creator::testing
