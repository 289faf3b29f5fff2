#ifdef CREATOR_WITH_SCRIPTING

#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;

class PresentationScripts : public ::testing::Test {
protected:
    std::vector<std::string> play(const std::string& members, const std::string& frames)
    {
        project.write("Probe.prefab", R"(PrefabNode:
  - {m_name: Probe, m_components: [{ScriptComponent: 0, m_scriptType: Probe}]}
)");
        project.write("Probe.cs",
                      "using System.Numerics; using CreatorEngine; public class Probe : Behaviour {" + members + "}");
        const Finished run =
            run_creator({"run", project.path(), "--headless", "--spawn", "Probe", "--frames", frames, "--input",
                         project.write("input.txt", input), "--report", project.path() / "report.json"});
        EXPECT_EQ(run.status, 0) << run.err;
        return lines_of(run.out);
    }

    TempFolder project;
    std::string input;
};

TEST_F(PresentationScripts, ReadEveryDevice)
{
    input = "1 screen 800 600\n1 mouse 10 10\n1 tap D\n1 tap Mouse.Middle\n1 axis Pad2.LeftY 0.5\n"
            "2 mouse 13 14\n2 wheel -2\n2 tap Pad2.Right\n";
    EXPECT_THAT(play(R"(public override void Update(float dt) => Log(
        $"{Input.Axis(Key.A, Key.D)} {Input.WasReleased(MouseButton.Middle)} {Input.WasPressed(GamepadButton.Right, 1)} " +
        $"{Input.LeftStick(1)} {Input.LeftStick(-1)} {Input.MouseDelta} {Input.Wheel} {Screen.Size} {Screen.HasWindow}");)",
                     "2"),
                ElementsAre("1 False False <0, 0.5> <0, 0> <0, 0> 0 <800, 600> False",
                            "0 True True <0, 0.5> <0, 0> <3, 4> -2 <800, 600> False"));
}

TEST_F(PresentationScripts, ReachEveryFieldOfTheVisualComponents)
{
    EXPECT_THAT(play(R"(public override void Start() {
        Log($"{Camera.Main is null}");
        var c = Entity.AddComponent<Camera>();
        (c.FieldOfView, c.NearPlane, c.FarPlane, c.Priority, c.Background, c.FogDistance) = (90, 2, 3, int.MaxValue, Color.Red, 5);
        Log($"{Camera.Main == c} {c.FieldOfView} {c.NearPlane} {c.FarPlane} {c.Priority} {c.Background == Color.Red} {c.FogDistance}");
        Log($"{c.WorldToScreenPoint(new(0, 1, 2)):0} {c.WorldToScreenPoint(new(0, 0, -1)) is null}");
        Log($"{c.ScreenPointToRay(Screen.Size / 2).HitSphere(new(0, 0, 9), 2)} {new Ray(default, Vector3.UnitY).HitGround(-1) is null}");
        var l = Entity.AddComponent<Light>();
        (l.Kind, l.Color, l.Intensity, l.Range, l.SpotAngle, l.Ambient) = (LightKind.Spot, Color.Green, 2, 3, 4, Color.Blue);
        Log($"{l.Kind} {l.Color == Color.Green} {l.Intensity} {l.Range} {l.SpotAngle} {l.Ambient == Color.Blue}");
        var m = Entity.AddComponent<MeshRenderer>();
        Log($"{m.CastsShadow}");
        (m.Model, m.Mesh, m.Tint, m.CastsShadow) = ("기사.glb", "Body", Color.FromHex(0xFFFF00), false);
        Log($"{m.Model} {m.Mesh} {m.Tint == Color.Yellow} {m.CastsShadow}");
        var s = Entity.AddComponent<ShapeRenderer>();
        (s.Shape, s.Size, s.Center, s.Color, s.Glow, s.TileSize) = (Shape.Ring, new(1, 2, 3), new(4, 5, 6), Color.Red, 1, 2);
        Log($"{s.Shape} {s.Size} {s.Center} {s.Color == Color.Red} {s.Glow} {s.TileSize} {s.CastsShadow}");
        (s.Texture, s.Tiling, s.TextureOffset) = ("벽돌", new(2, 3), new(4, 5));
        Log($"{s.Texture} {s.Tiling} {s.TextureOffset}");
    })",
                     "1"),
                ElementsAre("True", "True 90 2 3 2147483647 True 5", "<640, 180> True", "<0, 0, 7> True",
                            "Spot True 2 3 4 True", "True", "기사.glb Body True False",
                            "Ring <1, 2, 3> <4, 5, 6> True 1 2 True", "벽돌 <2, 3> <4, 5>"));
}

TEST_F(PresentationScripts, AllocateNothingInAFrame)
{
    play(R"(public override void Awake() => Entity.AddComponent<Camera>();
    public override void Update(float dt) {
        Hud.Text($"frame {Time.FrameCount} of {dt:0.00} {Entity.Name}", ScreenPlace.Top);
        Hud.Text("점수", ScreenPlace.Over(Transform.WorldPosition).Shifted(1, 2));
        Hud.Bar(0.5f, ScreenPlace.Left, new(10, 2), Color.Red);
        DebugDraw.Box(default, Vector3.One, Color.Green);
        DebugDraw.Sphere(Camera.Main!.ScreenPointToRay(Input.MousePosition).At(2), 1, Color.Blue);
        Camera.Main.FieldOfView = Input.IsDown(Key.Z) ? 30 : 60;
    })",
         "10");
    EXPECT_THAT(project.read("report.json"), ContainsRegex("\"managed_bytes\": ?0[^0-9]"));
}

} // namespace
} // namespace creator::testing

#endif
