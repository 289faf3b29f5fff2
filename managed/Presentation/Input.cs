using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// The keyboard, the mouse and up to four gamepads, which count from 0. A press or release is seen for one frame, so
/// look for it in <c>Update</c> rather than <c>FixedUpdate</c>.
/// </summary>
public static class Input
{
    /// <summary>Whether any key or button went down this frame.</summary>
    public static bool AnyPressed => PresentationCalls.Summary().AnyPressed != 0;

    /// <summary>In pixels from the top left corner of the screen.</summary>
    public static Vector2 MousePosition => PresentationCalls.Summary().MousePosition;

    /// <summary>How many pixels the mouse moved this frame.</summary>
    public static Vector2 MouseDelta => PresentationCalls.Summary().MouseDelta;

    /// <summary>How many notches the wheel turned away from the user this frame.</summary>
    public static float Wheel => PresentationCalls.Summary().Wheel;

    /// <summary>Whether the key is held.</summary>
    public static bool IsDown(Key key) => Has(ButtonState.Down, Device.Keyboard, (byte)key);

    /// <summary>Whether the button is held.</summary>
    public static bool IsDown(MouseButton button) => Has(ButtonState.Down, Device.Mouse, (byte)button);

    /// <summary>Whether the button is held.</summary>
    public static bool IsDown(GamepadButton button, int gamepad = 0) =>
        Has(ButtonState.Down, Device.Gamepad, (byte)button, gamepad);

    /// <summary>Whether the key went down this frame.</summary>
    public static bool WasPressed(Key key) => Has(ButtonState.Pressed, Device.Keyboard, (byte)key);

    /// <summary>Whether the button went down this frame.</summary>
    public static bool WasPressed(MouseButton button) => Has(ButtonState.Pressed, Device.Mouse, (byte)button);

    /// <summary>Whether the button went down this frame.</summary>
    public static bool WasPressed(GamepadButton button, int gamepad = 0) =>
        Has(ButtonState.Pressed, Device.Gamepad, (byte)button, gamepad);

    /// <summary>Whether the key went up this frame.</summary>
    public static bool WasReleased(Key key) => Has(ButtonState.Released, Device.Keyboard, (byte)key);

    /// <summary>Whether the button went up this frame.</summary>
    public static bool WasReleased(MouseButton button) => Has(ButtonState.Released, Device.Mouse, (byte)button);

    /// <summary>Whether the button went up this frame.</summary>
    public static bool WasReleased(GamepadButton button, int gamepad = 0) =>
        Has(ButtonState.Released, Device.Gamepad, (byte)button, gamepad);

    /// <summary>A stick's or trigger's position. 0 for a gamepad that is not plugged in.</summary>
    public static float Axis(GamepadAxis axis, int gamepad = 0) => PresentationCalls.Axis(axis, gamepad);

    /// <summary>-1, 0 or 1, by which of two keys are held.</summary>
    public static float Axis(Key negative, Key positive) => (IsDown(positive) ? 1 : 0) - (IsDown(negative) ? 1 : 0);

    /// <summary>The left stick, with +Y up.</summary>
    public static Vector2 LeftStick(int gamepad = 0) =>
        new(Axis(GamepadAxis.LeftX, gamepad), Axis(GamepadAxis.LeftY, gamepad));

    /// <summary>The right stick, with +Y up.</summary>
    public static Vector2 RightStick(int gamepad = 0) =>
        new(Axis(GamepadAxis.RightX, gamepad), Axis(GamepadAxis.RightY, gamepad));

    static bool Has(ButtonState state, Device device, byte code, int gamepad = 0) =>
        (PresentationCalls.Button(device, code, gamepad) & state) != 0;
}

/// <summary>What the game is shown in.</summary>
public static class Screen
{
    /// <summary>In pixels. 1280 by 720 without a window.</summary>
    public static Vector2 Size => PresentationCalls.Summary().ScreenSize;

    /// <summary>False in a headless run.</summary>
    public static bool HasWindow => PresentationCalls.Summary().HasWindow != 0;
}
