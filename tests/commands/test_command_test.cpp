// `creator test`, and through it game data in C#.

#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* passing_tests = R"(using System.Numerics;
using CreatorEngine;

public class Item : DataAsset
{
    [Header("Trade"), Tooltip("In coins"), Range(0, 99)] public int price = 5;
    public Item? upgrade;
    public int Doubled { get; private set; }
    public override void OnLoaded() => Doubled = 2 * price;
}
public class Potion : Item;
public class Shop : Behaviour { [SerializeField] public List<Item> stock = []; }
[RequireComponent(typeof(Light), typeof(Shop))]
public class Lamp : Behaviour
{
    public bool sawBoth;
    public override void Awake() => sawBoth = HasComponent<Light>() && HasComponent<Shop>();
}

public class Good : Behaviour
{
    static int runs;
    int presses, frames;

    public override void Update(float dt)
    {
        presses += Input.WasPressed(Key.Space) ? 1 : 0;
        frames += Input.IsDown(Key.Space) ? 1 : 0;
    }

    [GameTest] public void Fresh() => Litter();
    [GameTest] public void FreshAgain() => Litter();

    [GameTest]
    public async Task Keys()
    {
        await Scope.NextFrame();
        TestInput.Tap(Key.Space);
        await Scope.Delay(1);
        Expect.Equal((1, 1), (presses, frames));
    }

    [GameTest(Scene = "Town")]
    public async Task Data()
    {
        Item axe = Entity.Find("Shop").GetComponent<Shop>()!.stock[0];
        Expect.True(axe == DataAsset.Load<Item>("Axe") && axe.upgrade!.upgrade == axe);
        Expect.Equal("24 Tea", $"{axe.Doubled} {DataAsset.LoadAll<Potion>().Single()}");
        Expect.Throws<ArgumentException>(() => DataAsset.Load<Potion>("Axe"));
        Entity shop = Entity.Find("Shop");
        Scene.Load("Town");
        await Scope.NextFrame();
        Expect.False(shop.IsAlive);
    }

    [GameTest]
    public void Parts()
    {
        Expect.True(Entity.AddComponent<Lamp>().sawBoth);
        Transform.LocalEulerAngles = new Vector3(0, 60, 0);
        Transform.Rotate(new Vector3(0, 30, 0));
        Expect.Near(Vector3.UnitX, Transform.Forward);
        Expect.Equal((0.1f, new Vector2(640, 480)), (Time.FixedDeltaTime, Screen.Size));
    }

    [GameTest(Seconds = 30)] public async Task Clock() => await Task.Delay(300);

    static void Litter()
    {
        string file = Path.Join(Application.SaveFolder, "save");
        Expect.True(++runs == 1 && !Entity.Find("Litter").IsAlive && !File.Exists(file));
        Entity.Create("Litter");
        File.WriteAllText(file, "");
    }
}

public class Bad : Behaviour
{
    [GameTest] public void Throws() => Expect.Equal("<a>", Entity.Tag);
    [GameTest(Seconds = 1)] public async Task Paused() { Time.TimeScale = 0; await Scope.Delay(1); }
    [GameTest] public async Task Dies() { Entity.Destroy(); await Scope.Delay(1); }
    [GameTest] public void Complains() => LogError("no");
    [GameTest] public void Loops() => DataAsset.Load<Loop>("Loop");
    [GameTest] public void Spins() { while (true) { Thread.Sleep(10); } }
    [GameTest] public void Unreached() { }
}

public class Loop : DataAsset { public Loop other = Load<Loop>("Loop"); }

public class Saving : Behaviour
{
    [NotSaved] static int passes;

    [GameTest(Seconds = 1)] public Task Once() => Reload(1);
    [GameTest(Seconds = 1)] public Task Endlessly() => Reload(int.MaxValue);
    [GameTest] public Task ForTenMinutes() => Reload(int.MaxValue);
    [GameTest] public async Task Earlier() { Snapshot.Load("start"); await Scope.NextFrame(); }
    public override void Start() => Snapshot.Save("start");

    async Task Reload(int times)
    {
        await Scope.NextFrame();
        Snapshot.Save("slot");
        await Scope.NextFrame();
        Expect.Equal(Time.FrameCount - 1, Snapshot.Info("slot")!.FrameCount);
        if (passes++ < times) { Entity.Name = "Later"; Snapshot.Load("slot"); await Scope.NextFrame(); }
        Expect.Equal((2, "Saving.Once"), (passes, Entity.Name));
    }
}
)";

std::string town_with(const std::string& keys)
{
    return "m_SceneObjects:\n  - {m_name: Root, m_index: 0, m_parentIndex: 0, m_childrenIndices: [1]}\n"
           "  - {m_index: 1, m_parentIndex: 0, m_name: Shop, m_components: [{ScriptComponent: 0, m_scriptType: Shop, " +
           keys + "}]}\n";
}

TEST(TestCommand, RunsEachTestAfreshAndLocatesFailures)
{
    const TempFolder folder;
    const std::string project = folder.path().string();
    EXPECT_THAT(run_creator({"test", project}).err, HasSubstr("error: the project has no test"));
    folder.write("Game.cs", passing_tests);
    folder.write("Town.creator", town_with("stock: [Axe]"));
    folder.write("Axe.asset", "m_scriptType: Item\nprice: 12\nupgrade: Tea\n");
    folder.write("Loop.asset", "m_scriptType: Loop\n");
    folder.write("Drinks/Tea.asset", "m_scriptType: Potion\nupgrade: Axe\n");
    folder.write("project.settings", "fixedStep: 0.1\nwindow: {width: 640, height: 480}\n");

    const Finished good = run_creator({"test", project, "--filter", "good."});
    EXPECT_EQ(good.status, 0);
    EXPECT_EQ(good.err, "");
    EXPECT_THAT(good.out, HasSubstr("6 passed, 0 failed"));
    EXPECT_EQ(run_creator({"test", project, "--filter", "absent"}).status, 1);
    EXPECT_EQ(run_creator({"test", project, "--list", "--filter", "keys"}).out, "Good.Keys\n");

    EXPECT_THAT(lines_of(run_creator({"test", project, "--filter", "Saving."}).out),
                ElementsAre("ok    Saving.Once", HasSubstr("did not end within 1 seconds"),
                            HasSubstr("loaded the same frame 100 times"), HasSubstr("saved before it began"),
                            "1 passed, 3 failed"));

    const Finished bad = run_creator({"test", project, "--filter", "Bad.", "--stuck", "3", "--junit", project + "/r"});
    EXPECT_EQ(bad.status, 1);
    EXPECT_THAT(lines_of(bad.out),
                ElementsAre(HasSubstr("Game.cs:79: ExpectationException: Entity.Tag is"),
                            HasSubstr("Game.cs:80: the test did not end within 1 seconds"),
                            HasSubstr("Game.cs:81: the test was cancelled"), HasSubstr("Game.cs:82: no"),
                            HasSubstr("loaded by its own constructor"),
                            HasSubstr("Game.cs:84: the frame has been stuck"), "0 passed, 6 failed, 1 not run"));
    EXPECT_THAT(folder.read("r"), AllOf(HasSubstr(R"(name="Bad" tests="6" failures="6")"), HasSubstr("&lt;a")));

    folder.write("Town.creator", town_with("stock: [Sword, Rule]"));
    folder.write("Rule.asset", "m_scriptType: Rule\n");
    folder.write("Axe.asset", "m_scriptType: Item\nprice: 120\n");
    folder.write("project.settings", "firstScene: Twon\n");
    EXPECT_THAT(run_creator({"check", project}).err,
                AllOf(HasSubstr("no data asset named 'Sword'"), HasSubstr("'Rule' is of the class Rule"),
                      HasSubstr("Axe.asset:2:8: warning"), HasSubstr("project.settings:1:13: error")));

    Process waiting({creator_command(), "run", project, "--scene", "Town", "--headless", "--wait-for-debugger"});
    waiting.wait_for("Waiting for a .NET debugger");
    waiting.send_signal(SIGINT);
    EXPECT_THAT(waiting.finish().err, HasSubstr("Played 0 frames"));
}

TEST(TestCommand, ANewProjectPassesItsTestAndIsPublishedWithoutIt)
{
    const TempFolder folder;
    const std::string project = (folder.path() / "game").string();
    ASSERT_EQ(run_creator({"new", project}).status, 0);
    EXPECT_THAT(folder.read("game/.vscode/launch.json"), HasSubstr(R"(/creator",)"));
    std::filesystem::remove(folder.path() / "game/Game.csproj");
    EXPECT_THAT(run_creator({"test", project}).out, HasSubstr("ok    SpinnerTests.Turns\n1 passed, 0 failed\n"));

    folder.write("game/Axe.asset", "m_scriptType: Item\n");
    folder.write("game/Item.cs", "public class Item : CreatorEngine.DataAsset;");
    const std::string release = (folder.path() / "out").string();
    ASSERT_EQ(run_creator({"publish", project, "-o", release, "--with-runtime", "--for-host"}).status, 0);
    EXPECT_THAT(folder.read("out/scripts/GameScripts.dll"), AllOf(HasSubstr("Spinner"), Not(HasSubstr("Turns"))));
    EXPECT_THAT(folder.read("out/assets/project.settings"), HasSubstr("name: game"));
    EXPECT_TRUE(exists(folder.path() / "out/assets/Axe.asset"));
}

TEST(DataAssets, ReloadInPlaceAndOutliveSwaps)
{
    const TempFolder folder;
    const auto write_game = [&](const std::string& field, const std::string& shown) {
        folder.write("Game.cs",
                     "using CreatorEngine;\npublic class Item : DataAsset { public int price = 5; int uses; " + field +
                         " public int Use() => ++uses; }\n" + R"(public class Shop : Behaviour {
            [SerializeField] Item? item; string last = ""; int uses;
            public override void Update(float dt) {
                bool same = item == DataAsset.Load<Item>("Axe") && item!.Use() == ++uses;
                string now = $"{item!.AssetName} {same} {item.price} )" +
                         shown + R"(";
                if (now != last) Log(last = now);
            } })");
    };
    write_game("", "");
    folder.write("Main.creator", town_with("item: Axe"));
    folder.write("Axe.asset", "m_scriptType: Item\nprice: 12\n");
    const std::string project = folder.path().string();
    Process game({creator_command(), "run", project, "--headless", "--watch", "--report", project + "/report"});
    game.wait_for("Axe True 12");
    folder.write("Axe.asset", "m_scriptType: Item\nweight: 3\n");
    game.wait_for("Axe True 5");
    write_game("public int weight;", "{item.weight}");
    game.wait_for("Axe True 5 3");
    folder.write("Axe.asset", "m_scriptType: Item\nweight: 4\nprice: dear\n");
    game.wait_for("keeps its last good values");
    std::filesystem::remove(folder.path() / "Axe.asset");
    game.wait_for("the file is gone");
    folder.write("Axe.asset", "m_scriptType: Item\nweight: 6\nprice: 7\n");
    game.wait_for("Axe True 7 6");
    game.send_signal(SIGINT);
    const Finished done = game.finish();
    EXPECT_THAT(done.out, AllOf(Not(HasSubstr("False")), Not(HasSubstr("5 4"))));
    EXPECT_THAT(done.err, Not(HasSubstr("Exception")));
    EXPECT_THAT(folder.read("report"), HasSubstr(R"("old_contexts_alive": 0)"));
}

} // namespace
} // namespace creator::testing
