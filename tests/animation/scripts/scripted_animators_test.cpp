#include "support/files.hpp"
#include "support/process.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Hero has the script Driver, and a child whose animator goes from Idle to Swing and back. Its model is one joint
/// that rises by 2 and goes forward by 4 in 2 seconds.
void write_hero(const TempFolder& folder)
{
    folder.write("Hero.prefab", R"(PrefabNode:
- m_name: Hero
  m_components: [{ScriptComponent: 0, m_scriptType: Driver}]
  children:
  - m_name: Body
    m_components: [{Animator: 0, m_controller: Hero.json, m_Motion: Hero.gltf, m_rootMotion: Extract}]
)");
    folder.write("Hero.json", R"({
  "Clips": [{"m_name": "Rise", "m_isLoop": false, "m_keyFrameEvent": [{"m_funName": "Hit", "key": 0.5}]}, {"m_name": "Rise"}],
  "Parameters": [{"param_name": "Swing", "param_vType": 3}, {"param_name": "속도", "param_vType": 0},
                 {"param_name": "Combo", "param_vType": 1}, {"param_name": "Armed", "param_vType": 2}],
  "Controllers": [{"StateVec": [
    {"state_name": "Idle", "animationIndex": 1, "transitions": [{"nextStateName": "Swing", "blendTime": 0, "conditions": [{"valueName": "Swing"}]}]},
    {"state_name": "Swing", "animationIndex": 0, "behaviourName": "SwingState",
     "transitions": [{"nextStateName": "Idle", "hasExitTime": 1, "exitTime": 1}]}]}]})");
    const std::array<float, 8> numbers{0, 2, 0, 0, 0, 0, 2, -4};
    folder.write("Hero.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
    folder.write("Hero.gltf",
                 R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0, "nodes": [{"name": "Hips"}],
        "animations": [{"name": "Rise", "samplers": [{"input": 0, "output": 1}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 32}], "buffers": [{"byteLength": 32, "uri": "Hero.bin"}]})");
}

TEST(ScriptedAnimators, ScriptsDriveAnAnimatorAndHearFromIt)
{
    const TempFolder folder;
    write_hero(folder);
    folder.write("Scripts.cs", R"(using System.Numerics;
using CreatorEngine;
public class Driver : Behaviour
{
    Animator animator = null!;
    public override void Start() => animator = GetComponentInChildren<Animator>()!;
    public void Hit() => Log($"hit in frame {FrameCount}");
    public override void Update(float dt)
    {
        if (FrameCount == 1)
        {
            Transform.LocalPosition = new Vector3(10, 0, 0);
            animator.SetFloat("속도", 2);
            animator.SetInt("Combo", -3);
            animator.SetBool("Armed", true);
            animator.SetLayerWeight(0, 1);
            Log($"{animator.GetFloat("속도")} {animator.GetInt("Combo")} {animator.GetBool("Armed")} {animator.HasParameter("No")} {animator.CurrentState(-1)}.");
        }
        if (FrameCount == 2) animator.SetTrigger("Swing");
        if (FrameCount == 7) animator.CrossFade("Swing", 1);
        if (FrameCount == 8) Entity.Destroy();
    }
    public override void LateUpdate(float dt)
    {
        Vector3 hips = animator.GetBoneMatrix("Hips").Translation;
        if (FrameCount == 3) Log($"{animator.CurrentState()} {animator.StateProgress() * 100} at {hips.X} {hips.Y} {hips.Z} by {animator.RootMotion.Translation.Z} of {animator.TakeRootMotion().Translation.Z}");
        if (FrameCount == 7) Log($"fading {animator.IsInTransition()}");
    }
}
public class SwingState : AniBehaviour
{
    int updates;
    public override void Enter() => Log($"enter {Entity.Name} in frame {FrameCount}, {Animator.CurrentState()}");
    public override void Update(float dt) => updates++;
    public override void Exit() => Log($"exit after {updates}");
})");
    const Finished run =
        run_creator({"run", folder.path(), "--headless", "--spawn", "Hero", "--dt", "0.5", "--frames", "9"});
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(lines_of(run.out), ElementsAre("2 -3 True False .", "enter Body in frame 2, Swing", "hit in frame 3",
                                               "Swing 50 at 10 1 0 by 1 of 3", "exit after 4",
                                               "enter Body in frame 7, Swing", "fading True", "exit after 5"));
    EXPECT_THAT(run.err, HasSubstr("has no layer -1"));
}

TEST(ScriptedAnimators, ACrowdCostsNoGarbageAndNoMoreEntriesAndAFaultStaysSmall)
{
    const TempFolder folder;
    write_hero(folder);
    folder.write("Scripts.cs", R"(using CreatorEngine;
public class Driver : Behaviour
{
    Animator animator = null!;
    public static int Hits;
    public override void Start() => animator = GetComponentInChildren<Animator>()!;
    public void Hit() => Hits++;
    public override void Update(float dt)
    {
        animator.SetFloat("속도", animator.GetBoneMatrix("Hips").M42 + animator.StateProgress());
        if (animator.CurrentState() == "Idle") animator.SetTrigger("Swing");
    }
    public override void OnDestroy() { if (Hits != 0) Log($"{Hits} hits"); Hits = 0; }
}
public class SwingState : AniBehaviour
{
    static bool thrown;
    public override void Update(float dt) { if (!thrown) { thrown = true; throw new InvalidOperationException("boom"); } }
})");
    const auto last_frame = [&](int count) {
        const Finished run = run_creator({"run", folder.path(), "--headless", "--spawn", fmt::format("Hero:{}", count),
                                          "--dt", "0.5", "--frames", "12", "--report", folder.path() / "report.txt"});
        EXPECT_EQ(run.out, fmt::format("{} hits\n", 3 * count));
        EXPECT_THAT(run.err, AllOf(HasSubstr("Scripts.cs:18"), HasSubstr("boom"), HasSubstr("Body")));
        const std::string report = folder.read("report.txt");
        const std::size_t start = report.find("last_frame");
        return report.substr(start, report.find('}', start) - start);
    };
    const std::string few = last_frame(2);
    EXPECT_THAT(few, HasSubstr("\"managed_bytes\": 0"));
    EXPECT_EQ(last_frame(300), few);
}

TEST(ScriptedAnimators, ASwapKeepsTheStateAndItsBehavioursFields)
{
    const TempFolder folder;
    write_hero(folder);
    const std::string driver = R"(using CreatorEngine;
public class Driver : Behaviour
{
    public override void Start() { GetComponentInChildren<Animator>()!.Play("Swing", 0, 0.25f); GetComponentInChildren<Animator>()!.Speed = 0; }
}
)";
    folder.write("Scripts.cs", driver + R"(public class SwingState : AniBehaviour
{
    int entries;
    public override void Enter() => Log($"entered {++entries}");
})");
    Process game({creator_command(), "run", folder.path(), "--headless", "--watch", "--spawn", "Hero"});
    game.wait_for("entered 1");
    folder.write("Scripts.cs", driver + R"(public class SwingState : AniBehaviour
{
    int entries;
    bool told;
    public override void Enter() => Log($"entered {++entries}");
    public override void Update(float dt) { if (!told) Log($"kept {entries} {Animator.CurrentState()} {Animator.StateProgress() * 100}"); told = true; }
    public override void Exit() => Log("new exit");
})");
    game.wait_for("kept");
    game.send_signal(SIGINT);
    EXPECT_THAT(lines_of(game.finish().out), ElementsAre("entered 1", "kept 1 Swing 25", "new exit"));
}

} // namespace
} // namespace creator::testing
