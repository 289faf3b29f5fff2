#ifdef CREATOR_WITH_SCRIPTING

#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

TEST(InputScripts, AGameTestDrivesActionsTextCaptureAndRumble)
{
    const TempFolder project;
    project.write("Hero.inputmap", R"(actions:
  Jump: {bind: [Space, Pad.A], pressed: Hero.Jump}
  Move: {bind: WASD, value: Hero.Move}
  Look: Mouse.XY * 0.5
)");
    project.write("Hero.cs", R"(using System.Numerics;
using CreatorEngine;

public class Hero : Behaviour
{
    int jumps;
    Vector2 way;

    public void Jump() => jumps++;
    public void Move() => throw new InvalidOperationException();
    public void Move(Vector2 to) => way = to;

    [GameTest(Seconds = 5)]
    public async Task Plays()
    {
        PlayerInput player = Entity.AddComponent<PlayerInput>();
        (player.Map, player.Gamepad) = ("Hero", 1);
        Input.PointerCaptured = true;
        Input.Rumble(1, 0.5f, 0.1f, gamepad: 1);
        TestInput.Tap(GamepadButton.A, gamepad: 1);
        TestInput.Press(Key.A);
        TestInput.MoveMouseBy(new(8, 2));
        TestInput.Type("한a");
        TestInput.Compose("ㄱ");
        TestInput.Repeat(Key.Backspace);
        await Scope.NextFrame();
        Expect.Equal("1 <-1, 0> True False <4, -1> -1", $"{jumps} {way} {player.Action("Jump").WasPressed} " +
            $"{Input.WasPressed("Jump")} {Input.Vector("Hero/Look")} {Input.Axis("Move")}");
        Expect.Equal("한a ㄱ True True <1, 0.5>", $"{Input.TypedText} {Input.Composition} {Input.WasTyped(Key.Backspace)} " +
            $"{Input.PointerCaptured} {TestInput.RumbleOf(1)}");

        Input.Action("Jump").Listen();
        TestInput.Tap(Key.K);
        await Scope.WaitUntil(() => !Input.IsListening);
        Expect.True(Input.IsTaken(Key.K) && jumps == 1);
        string kept = Input.ExportBindings();
        Input.ResetBindings();
        Expect.Equal("Space Pad.A", string.Join(' ', Input.GetActions()[0].GetBindings()));
        Expect.True(Input.ImportBindings(kept));
        Expect.Throws<HostException>(() => Input.Action("Jump").Rebind("Spaec"));
        await Scope.Delay(0.2f);
        TestInput.Tap(Key.K);
        await Scope.NextFrame();
        Expect.Equal("2 <0, 0>", $"{jumps} {TestInput.RumbleOf(1)}");

        long before = 0;
        for (int i = 0; i < 3; i++)
        {
            before = GC.GetAllocatedBytesForCurrentThread();
            _ = (player.Action("Move").Vector, Input.IsDown("Hero/Jump"), Input.TypedText, Input.Composition);
        }
        Expect.Equal(before, GC.GetAllocatedBytesForCurrentThread());

        Input.SetMapEnabled("Hero", false);
        await Scope.NextFrame();
        Expect.True(way == Vector2.Zero && !Input.IsMapEnabled("Hero"));
    }
}
)");
    const Finished run = run_creator({"test", project.path()});
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    EXPECT_THAT(run.out, ::testing::HasSubstr("1 passed"));
}

} // namespace
} // namespace creator::testing

#endif
