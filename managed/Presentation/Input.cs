using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// The keyboard, the mouse and up to four gamepads, which count from 0. A press or release is seen for one frame, so
/// look for it in <c>Update</c> rather than <c>FixedUpdate</c>.
/// </summary>
public static partial class Input
{
    /// <summary>Whether any key or button went down this frame.</summary>
    public static bool AnyPressed => InputCalls.Summary().AnyPressed != 0;

    /// <summary>In pixels from the top left corner of the screen.</summary>
    public static Vector2 MousePosition => InputCalls.Summary().MousePosition;

    /// <summary>How many pixels the mouse moved this frame.</summary>
    public static Vector2 MouseDelta => InputCalls.Summary().MouseDelta;

    /// <summary>How many notches the wheel turned away from the user this frame.</summary>
    public static float Wheel => InputCalls.Summary().Wheel;

    /// <summary>
    /// Hides the pointer and holds it still, while <see cref="MouseDelta"/> goes on without meeting an edge. It keeps
    /// its value while the user is away in another window.
    /// </summary>
    public static bool PointerCaptured { get => InputCalls.Summary().IsPointerCaptured != 0; set => InputCalls.CapturePointer(value); }

    /// <summary>
    /// What was typed or pasted this frame, in the user's layout and language. A window sends text, key repeats and the
    /// input method while this is read in every frame.
    /// </summary>
    public static string TypedText => InputCalls.Text(composition: false);

    /// <summary>What an input method is still putting together, such as a Hangul syllable. It is typed once it is whole.</summary>
    public static string Composition => InputCalls.Text(composition: true);

    /// <summary>Whether the user interface used this frame's turn of the wheel.</summary>
    public static bool IsWheelTaken => InputCalls.Summary().IsWheelTaken != 0;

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

    /// <summary>Whether the key went down or, while <see cref="TypedText"/> is being read, repeated this frame.</summary>
    public static bool WasTyped(Key key) => Has(ButtonState.Typed, Device.Keyboard, (byte)key);

    /// <summary>Whether the user interface used this press, so that it was not meant for the game.</summary>
    public static bool IsTaken(Key key) => Has(ButtonState.Taken, Device.Keyboard, (byte)key);

    /// <inheritdoc cref="IsTaken(Key)"/>
    public static bool IsTaken(MouseButton button) => Has(ButtonState.Taken, Device.Mouse, (byte)button);

    /// <inheritdoc cref="IsTaken(Key)"/>
    public static bool IsTaken(GamepadButton button, int gamepad = 0) =>
        Has(ButtonState.Taken, Device.Gamepad, (byte)button, gamepad);

    /// <summary>Asks for text in this frame, and says where an input method is to show its choices, in pixels.</summary>
    public static void RequestText(Vector2 caretPosition, float caretHeight) => InputCalls.RequestText(caretPosition, caretHeight);

    /// <summary>Runs a gamepad's heavy and light motors, each from 0 to 1, in place of any rumble before. The seconds are unscaled.</summary>
    public static void Rumble(float low, float high, float seconds, int gamepad = 0) => InputCalls.SetRumble(new(low, high, seconds), gamepad);

    /// <summary>Ends a gamepad's rumble.</summary>
    public static void StopRumble(int gamepad = 0) => Rumble(0, 0, 0, gamepad);

    /// <summary>A stick's or trigger's position. 0 for a gamepad that is not plugged in.</summary>
    public static float Axis(GamepadAxis axis, int gamepad = 0) => InputCalls.Axis(axis, gamepad);

    /// <summary>-1, 0 or 1, by which of two keys are held.</summary>
    public static float Axis(Key negative, Key positive) => (IsDown(positive) ? 1 : 0) - (IsDown(negative) ? 1 : 0);

    /// <summary>The left stick, with +Y up.</summary>
    public static Vector2 LeftStick(int gamepad = 0) =>
        new(Axis(GamepadAxis.LeftX, gamepad), Axis(GamepadAxis.LeftY, gamepad));

    /// <summary>The right stick, with +Y up.</summary>
    public static Vector2 RightStick(int gamepad = 0) =>
        new(Axis(GamepadAxis.RightX, gamepad), Axis(GamepadAxis.RightY, gamepad));

    static bool Has(ButtonState state, Device device, byte code, int gamepad = 0) =>
        (InputCalls.Button(device, code, gamepad) & state) != 0;
}

/// <summary>What the game is shown in.</summary>
public static class Screen
{
    /// <summary>In pixels. Without a window, it is what the project's settings say.</summary>
    public static Vector2 Size => InputCalls.Summary().ScreenSize;

    /// <summary>False in a headless run.</summary>
    public static bool HasWindow => InputCalls.Summary().HasWindow != 0;
}
