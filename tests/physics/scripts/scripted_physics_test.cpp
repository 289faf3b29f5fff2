#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Scripts, BuildPushAndQueryBodiesWithoutAllocatingPlayedAndPublished)
{
    const TempFolder folder;
    folder.write("Game/Main.creator", R"(m_Entities:
  - {m_name: Main}
  - {m_name: Floor, m_layer: Water, m_transform: {position: {y: -1}},
     m_components: [{BoxColliderComponent: 0, m_boxExtent: {x: 50, y: 1, z: 50}}]}
  - {m_name: Ball, m_transform: {position: {y: 2}}, m_components: [{ScriptComponent: 0, m_scriptType: Ball}]}
)");
    folder.write("Game/Ball.cs", R"(using System.Numerics;
using CreatorEngine;

public class Ball : Behaviour
{
    readonly RaycastHit[] hits = new RaycastHit[4];
    readonly Entity[] near = new Entity[4];
    RigidBody body = null!;
    CharacterController hero = null!;
    int found;

    public override async void Start()
    {
        body = Entity.AddComponent<RigidBody>();
        Entity.AddComponent<SphereCollider>().Radius = 0.5f;
        GetComponent<Collider>()!.Friction = 0;
        (body.Mass, body.Locks, body.LinearDamping) = (2, AxisLocks.Rotation, 0);
        body.AddImpulse(new(2, 0, 0));
        Log($"{body.Velocity.X} {body.IsKinematic}");

        Entity walker = Entity.Create("Hero");
        walker.Transform.WorldPosition = new(0, 2, 9);
        hero = walker.AddComponent<CharacterController>();
        hero.Move(Vector3.UnitX);
        Entity door = Entity.Create("Door");
        door.Transform.WorldPosition = new(0, 5, -9);
        door.AddComponent<RigidBody>();
        door.AddComponent<BoxCollider>().HalfExtents = new(0.5f);
        HingeJoint hinge = door.AddComponent<HingeJoint>();
        (hinge.MaxAngle, hinge.MotorSpeed, hinge.MotorTorque) = (45, 90, 1000);

        await Scope.Delay(1.5f);
        body.IsKinematic = true;
        Vector3 above = Transform.WorldPosition + new Vector3(0, 5, 0);
        Physics.Raycast(above, -Vector3.UnitY, 100, out RaycastHit hit, LayerMask.Of("Water"));
        Log($"{hit.Entity.Name} {hit.Normal.Y} {Physics.RaycastAll(above, -Vector3.UnitY, 100).Count} {found}");
        Log($"{Physics.OverlapBox(above, new(6), Quaternion.Identity, new QueryFilter(Ignored: Entity))[0].Name}");
        Log($"{hero.IsGrounded} {hero.Ground.Name} {hero.Velocity.X:F1} {hinge.Angle / 5:F0} {Physics.Gravity.Y}");
    }

    public override void Update(float dt) =>
        found = Physics.RaycastAll(Transform.WorldPosition, -Vector3.UnitY, 9, hits) + Physics.OverlapSphere(Transform.WorldPosition, 1, near);

    public override void OnCollisionEnter(in Collision hit) => Log($"{hit.OwnCollider.Name} {hit.OtherCollider.Name} {hit.Impulse:F0}");
})");
    const auto story = ElementsAre("1 False", "Ball Floor 11", "Floor 1 2 3", "Floor", "True Floor 1.0 9 -9.81");
    const std::string game = (folder.path() / "Game").string();
    const Finished played =
        run_creator({"run", game, "--headless", "--frames", "120", "--report", (folder.path() / "report").string()});
    EXPECT_THAT(played.err, HasSubstr("0 errors, 0 warnings"));
    EXPECT_THAT(lines_of(played.out), story);
    EXPECT_THAT(folder.read("report"), HasSubstr("\"managed_bytes\": 0"));

    const std::filesystem::path release = folder.path() / "Release";
    const Finished published = run_creator({"publish", game, "-o", release.string()});
    ASSERT_EQ(published.status, 0) << published.err;
    EXPECT_THAT(lines_of(Process({(release / "game").string(), "--headless", "--frames", "120"}).finish().out), story);

    // The release plays with its own copy of the solver, and says so when that is broken.
    folder.write("Release/lib/libcreator_jolt.so", "");
    const Finished broken = Process({(release / "game").string(), "--headless", "--frames", "2"}).finish();
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.err, HasSubstr("the physics library cannot be loaded"));
}

} // namespace
} // namespace creator::testing
