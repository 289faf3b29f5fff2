namespace Arena;

/// <summary>Turns keys, the mouse and a gamepad into what the player means.</summary>
[ExecutionOrder(-20)]
public sealed class Controls : Behaviour
{
    /// <summary>False until someone touches a control. The hero plays itself meanwhile.</summary>
    public bool HasPlayer { get; private set; }

    public static bool Attack =>
        Input.IsDown(Key.Space) || Input.IsDown(Key.J) || Input.IsDown(MouseButton.Left) || Input.IsDown(GamepadButton.X);

    public static bool Roll =>
        Input.WasPressed(Key.LeftShift) || Input.WasPressed(Key.K) || Input.WasPressed(MouseButton.Right) ||
        Input.WasPressed(GamepadButton.A);

    public static bool Restart => Input.WasPressed(Key.R) || Input.WasPressed(GamepadButton.Start);

    /// <summary>Over the ground, of length 1 at most.</summary>
    public static Vector3 Move
    {
        get
        {
            Vector2 push = Input.LeftStick()
                + new Vector2(Input.Axis(Key.A, Key.D), Input.Axis(Key.S, Key.W))
                + new Vector2(Input.Axis(Key.Left, Key.Right), Input.Axis(Key.Down, Key.Up));
            return new Vector3(push.X, 0, push.Y) / MathF.Max(push.Length(), 1);
        }
    }

    /// <summary>The point that the mouse is attacking, if it is.</summary>
    public static Vector3? Aim =>
        Input.IsDown(MouseButton.Left) ? Camera.Main?.ScreenPointToRay(Input.MousePosition).HitGround(0.8f) : null;

    public override void Update(float dt)
    {
        HasPlayer |= Attack || Roll || Move != Vector3.Zero;
        if (Input.WasPressed(Key.P))
        {
            Time.TimeScale = Time.TimeScale == 0 ? 1 : 0;
        }
        if (Input.WasPressed(Key.Escape))
        {
            Application.Quit();
        }
    }

    public override void LateUpdate(float dt)
    {
        const string Help = "WASD  move        Space or click  strike        Shift  roll        P  pause        Esc  quit";
        Hud.Panel(ScreenPlace.Bottom.Shifted(0, -14), new(700, HasPlayer ? 34 : 62), Palette.Shade);
        Hud.Text(Help, ScreenPlace.Bottom.Shifted(0, -22), 18);
        if (!HasPlayer)
        {
            Hud.Text("The hero is playing itself. Move to take over.", ScreenPlace.Bottom.Shifted(0, -49), 18, Palette.Gold);
        }
        if (Time.TimeScale == 0)
        {
            Hud.Text("Paused", ScreenPlace.Center, 44);
        }
    }
}
