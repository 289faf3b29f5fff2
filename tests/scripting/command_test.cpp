// Scripts through the command: with trees and animators, without .NET, and published.

#include "script_fixture.hpp"

#include "support/process.hpp"

namespace creator::testing {
namespace {

namespace fs = std::filesystem;

constexpr const char* agent_prefab = R"(PrefabNode:
  - m_name: Agent
    m_components:
      - {ScriptComponent: 0, m_scriptType: Agent, speed: 3}
      - {BehaviorTreeComponent: 0, name: Brain}
      - {Animator: 0, m_controller: Legs}
)";

constexpr const char* agent_tree = R"(<root BTCPP_format="4">
  <BehaviorTree ID="Brain"><Think step="2"/></BehaviorTree>
</root>
)";

constexpr const char* agent_controller = R"({"Clips": [{"m_name": "Walk", "m_length": 1}],
  "Parameters": [{"param_name": "Speed", "param_vType": 0}],
  "Controllers": [{"StateVec": [{"state_name": "Walk", "animationIndex": 0}]}]})";

constexpr const char* steady_scripts = R"(using System.Numerics;
using CreatorEngine;

public class Agent : Behaviour
{
    [SerializeField] float speed;

    public override void Update(float dt)
    {
        Transform.LocalPosition += Vector3.UnitX * speed * dt;
        GetComponent<Animator>()!.SetFloat("Speed", speed);
        GetComponent<BehaviorTree>()!.BlackBoard.SetFloat("Speed", speed);
    }
}

public class Think : ActionNode
{
    InPort<int> step;

    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        board.SetInt("Thoughts", (int)board.GetFloat("Speed") * step.Value * (int)Time.FrameCount);
        return NodeStatus.Success;
    }
}
)";

constexpr const char* story_script = R"(using System.Numerics;
using CreatorEngine;

public record struct Ping(int Count);

public class Story : Behaviour, IReceiver<Ping>
{
    public int Secret { get; } = 42;

    public override async void Start()
    {
        Entity agent = Prefab.Load("Agent").Instantiate();
        Entity sleeper = Entity.Create("Sleeper");
        sleeper.AddComponent<Sleeper>();
        await Scope.Delay(0.5f);
        sleeper.Destroy();
        Entity.Send(new Ping(agent.GetComponent<BehaviorTree>()!.BlackBoard.GetInt("Thoughts")));
        Log($"{agent.Transform.WorldPosition.X:F3} {agent.GetComponent<Animator>()!.CurrentState()} {Random.Next(1000)}");
        Log($"reflected {GetType().GetProperty("Sec" + "ret".ToLower())!.GetValue(this)}");
        await Scope.Delay(1);
        var point = Vector3.One;
        for (int i = 0; i < 1000; i++)
        {
            Transform.Rotate(Quaternion.CreateFromYawPitchRoll(Random.NextSingle(), 0.1f * i, 0.3f));
            point = Vector3.Lerp(Transform.TransformPoint(point), Transform.Forward, 0.001f);
        }
        Log($"{point} {Transform.LocalRotation}");
        throw new InvalidOperationException("boom");
    }

    public void Receive(in Ping ping) => Log($"{ping}");
}

public class Sleeper : Behaviour
{
    public override async void Start()
    {
        try
        {
            await Scope.Delay(1);
            Log("resumed");
        }
        finally
        {
            Log("cleaned up");
        }
    }
}
)";

class ScriptCommand : public ::testing::Test {
protected:
    void write_agents() const
    {
        work.write("my 게임/Agent.prefab", agent_prefab);
        work.write("my 게임/Brain.xml", agent_tree);
        work.write("my 게임/Legs.json", agent_controller);
        work.write("my 게임/Agent.cs", steady_scripts);
    }

    void write_rock() const { work.write("my 게임/Rock.prefab", "PrefabNode:\n  - m_name: Rock\n"); }

    [[nodiscard]] Finished publish(const fs::path& to) const
    {
        return run_creator({"publish", project, "-o", to, "--ahead-of-time"});
    }

    TempFolder work;
    fs::path project = work.path() / "my 게임";
    fs::path out = work.path() / "out";
};

TEST_F(ScriptCommand, ACrowdThatSetsTransformsParametersAndKeysAllocatesNothing)
{
    write_agents();
    const Finished run = run_creator({"run", project, "--headless", "--spawn", "Agent:10000", "--frames", "5",
                                      "--report", work.path() / "report.json"});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(work.read("report.json"),
                AllOf(ContainsRegex("\"managed_bytes\": 0[^0-9]"), HasSubstr("\"ticks\": 50000")));
}

TEST_F(ScriptCommand, WithoutDotnetTheErrorSaysHowToGetItAndOtherProjectsPlay)
{
    write_rock();
    const std::vector<std::string> play{
        "env", "DOTNET_ROOT=" + work.path().string(), creator_command(), "run", project, "--headless", "--frames", "1"};
    EXPECT_EQ(Process(play).finish().status, 0);
    work.write("my 게임/Idle.cs", "public class Idle : CreatorEngine.Behaviour;");
    const Finished run = Process(play).finish();
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, AllOf(HasSubstr(".NET 10"), HasSubstr("install"), HasSubstr("DOTNET_ROOT")));
}

TEST_F(ScriptCommand, FoldersThatAnUpdateOfDotnetLeftBehindAreIgnored)
{
    Diagnostics diagnostics;
    const fs::path real = find_dotnet(true, diagnostics);
    const fs::path root = work.path() / "dotnet";
    // The command and the runtime take the root from their own real paths, so links to them would not do.
    for (const char* part : {"host", "shared/Microsoft.NETCore.App"}) {
        fs::create_directories(root / part);
        fs::copy(real / part, root / part, fs::copy_options::recursive);
    }
    fs::copy(real / "dotnet", root / "dotnet");
    const std::array<const char*, 2> tools{"sdk", "packs/Microsoft.NETCore.App.Ref"};
    for (const char* part : tools) {
        fs::create_directories(root / part / "10.0.999");
    }
    work.write("my 게임/Idle.cs", "public class Idle : CreatorEngine.Behaviour;");
    const std::vector<std::string> play{
        "env", "DOTNET_ROOT=" + root.string(), creator_command(), "run", project, "--headless", "--frames", "1"};
    EXPECT_THAT(Process(play).finish().err, HasSubstr("install the .NET 10 SDK"));

    for (const char* part : tools) {
        for (const fs::directory_entry& version : fs::directory_iterator(real / part)) {
            fs::create_directory_symlink(version, root / part / version.path().filename());
        }
    }
    const Finished run = Process(play).finish();
    EXPECT_EQ(run.status, 0) << run.err;
}

TEST_F(ScriptCommand, APublishedGameAndItsLibraryPlayAsRunDoes)
{
    write_agents();
    work.write("my 게임/Story.cs", story_script);
    work.write(
        "my 게임/Story.prefab",
        "PrefabNode:\n  - m_name: Teller\n    m_components:\n      - {ScriptComponent: 0, m_scriptType: Story}\n");
    const Finished run =
        run_creator({"run", project, "--headless", "--spawn", "Story", "--frames", "120", "--seed", "5"});
    ASSERT_THAT(lines_of(run.out),
                ElementsAre(HasSubstr("1.500 Walk"), "reflected 42", HasSubstr("Ping"), "cleaned up", HasSubstr("{X:")))
        << run.err;

    const Finished published = publish(out);
    ASSERT_EQ(published.status, 0) << published.err;
    EXPECT_THAT(published.err, ContainsRegex("Story.cs:19:1: warning: IL2075"));
    EXPECT_FALSE(exists(out / "assets/Story.cs"));
    remove_all(project);
    const fs::path moved = work.path() / "moved";
    rename(out, moved);
    const Finished game = Process({"env", "-i", "DOTNET_ROOT=/nowhere", moved / "game", "--headless", "--spawn",
                                   "Story", "--frames", "120", "--seed", "5"})
                              .finish();
    EXPECT_EQ(game.out, run.out);
    EXPECT_EQ(game.status, 1);
    EXPECT_THAT(game.err, HasSubstr("boom, in Story on entity 'Teller'"));

    ScriptedWorld host;
    EXPECT_EQ(host.attach({.library = moved / "libgame.so"}).generation(), 1U);
    host.spawn("Subject", {"Sleeper"});
    EXPECT_THAT(host.play(70), ElementsAre("resumed", "cleaned up"));
}

TEST_F(ScriptCommand, AProjectWithAnErrorIsNotPublished)
{
    work.write("my 게임/Bad.cs", "public class Bad(int needed) : CreatorEngine.Behaviour;");
    const Finished refused = publish(out);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, ContainsRegex("Bad.cs:1:14: error: .*CE0002"));
    EXPECT_FALSE(exists(out));
}

TEST(ScriptLibrary, AFileThatIsNoneIsNamed)
{
    ScriptedWorld host;
    EXPECT_FALSE(host.attach({.library = host.folder.write("libgame.so", "text")}).is_running());
    EXPECT_THAT(host.reports(), ElementsAre(HasSubstr("libgame.so: error: the script library cannot be loaded")));
}

} // namespace
} // namespace creator::testing
