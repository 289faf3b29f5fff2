#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

TEST(Scripts, AskTheMeshInStartAndSendAnAgentThroughADoor)
{
    const TempFolder folder;
    folder.write("Main.creator", R"(m_Entities:
  - {m_name: Main}
  - {m_name: Guard, m_transform: {position: {x: -4}},
     m_components: [{ScriptComponent: 0, m_scriptType: Guard}, {NavAgent: 0}]}
  - {m_name: Hall, m_transform: {position: {y: -1}},
     m_components: [{BoxColliderComponent: 0, m_boxExtent: {x: 6, y: 1, z: 2}}, {NavMeshSurface: 0}]}
)");
    folder.write("Guard.cs", R"(using System.Numerics;
using CreatorEngine;

public class Guard : Behaviour
{
    public override async void Start()
    {
        NavAgent agent = GetComponent<NavAgent>()!;
        NavMeshSurface surface = Entity.Find("Hall").GetComponent<NavMeshSurface>()!;
        List<Vector3> corners = [];
        Vector3 start = Transform.WorldPosition, goal = new(4, 0, 0);
        Log($"{NavMesh.FindPath(start, goal, corners)} {corners.Count} {corners[^1].X} {surface.Layers == LayerMask.All}");
        Log($"{NavMesh.NearestPoint(new(0, 3, 0), 4, out Vector3 below)} {Math.Abs(below.Y):F2}");
        Log($"{NavMesh.RandomPoint(goal, 1, out Vector3 near)} {Vector3.Distance(near, goal) is > 0 and <= 1}");

        Entity door = Entity.Create("Door");
        door.AddComponent<NavObstacle>().HalfExtents = new(0.1f, 1, 2);
        NavMesh.IsDrawn = true;
        agent.Speed = 2;
        Log($"{agent.SetDestination(goal)} {agent.RemainingDistance:F0}");
        await Scope.Delay(1);
        Log($"{agent.Velocity.X:F1} {agent.IsMoving}");
        door.Destroy();
        await Scope.Delay(4);
        Log($"{agent.PathStatus} {agent.HasArrived} {agent.Destination.X}");
        agent.Stop();
        surface.Bake();
        Log($"{agent.PathStatus}");
    }
})");
    const Finished played = run_creator({"run", folder.path().string(), "--headless", "--frames", "330"});
    EXPECT_THAT(played.err, ::testing::HasSubstr("0 errors, 0 warnings"));
    EXPECT_THAT(lines_of(played.out), ::testing::ElementsAre("Complete 2 4 True", "True 0.00", "True True", "Partial 3",
                                                             "2.0 True", "Complete True 4", "None"));
}

TEST(Scripts, HearOfEachBadQueryOnceAtItsOwnLine)
{
    const TempFolder folder;
    folder.write("Main.creator",
                 "m_Entities: [{m_name: Main}, {m_components: [{ScriptComponent: 0, m_scriptType: Lost}]}]");
    folder.write("Lost.cs", R"(using System.Numerics;
using CreatorEngine;
public class Lost : Behaviour { public override void Update(float dt) {
    bool found = Physics.Raycast(Vector3.Zero, Vector3.NaN, 1);
    found |= Physics.RaycastAll(Vector3.NaN, Vector3.One, 1).Count > 0;
    found |= Physics.OverlapSphere(Vector3.Zero, -1).Count > 0;
    found |= Physics.OverlapBox(Vector3.Zero, Vector3.NaN, Quaternion.Identity).Count > 0;
    Physics.Gravity = Vector3.NaN;
    found |= NavMesh.FindPath(Vector3.Zero, Vector3.NaN, []) != PathStatus.None;
    found |= NavMesh.NearestPoint(Vector3.Zero, -1, out _);
    found |= NavMesh.RandomPoint(Vector3.NaN, 1, out _);
    found |= LayerMask.Of("Watr").Bits != 0;
    found |= Physics.Raycast(Vector3.Zero, Vector3.Zero, float.PositiveInfinity);
    Log($"{found} {Physics.Gravity.Y}");
} })");
    const Finished played = run_creator({"run", folder.path().string(), "--headless", "--frames", "2"});
    for (int line = 4; line <= 11; ++line) {
        EXPECT_THAT(played.err, ::testing::ContainsRegex("Lost.cs:" + std::to_string(line) + ":[0-9]+: error"));
    }
    EXPECT_THAT(played.err, ::testing::ContainsRegex("Lost.cs:12:[0-9]+: warning: .*did you mean 'Water'"));
    EXPECT_THAT(played.err, ::testing::HasSubstr("8 errors, 1 warning"));
    EXPECT_THAT(lines_of(played.out), ::testing::ElementsAre("False -9.81", "False -9.81"));
}

TEST(Settings, CannotLeavePhysicsOutWhileNavigationStays)
{
    const TempFolder folder;
    folder.write("project.settings", "modules: {physics: false}");
    EXPECT_THAT(run_creator({"check", folder.path().string()}).err,
                ::testing::ContainsRegex("project.settings:1:[0-9]+: error: .*add 'navigation: false'"));
    folder.write("project.settings", "modules: {physics: false, navigation: false}");
    EXPECT_EQ(run_creator({"run", folder.path().string(), "--headless", "--frames", "1"}).status, 0);
}

} // namespace
} // namespace creator::testing
