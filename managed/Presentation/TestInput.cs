using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>Plays the user's part, in a test. The game sees each change from the start of the next frame.</summary>
public static unsafe class TestInput
{
    static nint Context => WorldBridge.Current.Address;

    /// <summary>Holds it down until it is released.</summary>
    public static void Press(Key key) => Set(Device.Keyboard, (byte)key, 0, down: true);

    /// <summary>Holds it down until it is released.</summary>
    public static void Press(MouseButton button) => Set(Device.Mouse, (byte)button, 0, down: true);

    /// <summary>Holds it down until it is released.</summary>
    public static void Press(GamepadButton button, int gamepad = 0) => Set(Device.Gamepad, (byte)button, gamepad, down: true);

    /// <summary>Lets it go.</summary>
    public static void Release(Key key) => Set(Device.Keyboard, (byte)key, 0, down: false);

    /// <summary>Lets it go.</summary>
    public static void Release(MouseButton button) => Set(Device.Mouse, (byte)button, 0, down: false);

    /// <summary>Lets it go.</summary>
    public static void Release(GamepadButton button, int gamepad = 0) => Set(Device.Gamepad, (byte)button, gamepad, down: false);

    /// <summary>Holds it down for one frame.</summary>
    public static void Tap(Key key) => Tap(Device.Keyboard, (byte)key, 0);

    /// <summary>Holds it down for one frame.</summary>
    public static void Tap(MouseButton button) => Tap(Device.Mouse, (byte)button, 0);

    /// <summary>Holds it down for one frame.</summary>
    public static void Tap(GamepadButton button, int gamepad = 0) => Tap(Device.Gamepad, (byte)button, gamepad);

    /// <summary>Moves the mouse to a pixel, and taps a button there.</summary>
    public static void Click(Vector2 position, MouseButton button = MouseButton.Left)
    {
        MoveMouse(position);
        Tap(button);
    }

    /// <summary>In pixels from the top left corner of the screen.</summary>
    public static void MoveMouse(Vector2 position) => TestInputCalls.MoveMouse(Context, position.X, position.Y);

    /// <summary>Moves the mouse and not the pointer, as while that is captured.</summary>
    public static void MoveMouseBy(Vector2 pixels) => TestInputCalls.MoveMouseBy(Context, pixels.X, pixels.Y);

    /// <summary>Types text, and presses no key.</summary>
    public static void Type(string text) => SendText(text, composition: false);

    /// <summary>Sets what an input method is putting together.</summary>
    public static void Compose(string text) => SendText(text, composition: true);

    /// <summary>Repeats a key, as the system does while it is held.</summary>
    public static void Repeat(Key key) => TestInputCalls.Repeat(Context, key);

    /// <summary>How hard a gamepad's heavy (X) and light (Y) motors run now.</summary>
    public static Vector2 RumbleOf(int gamepad = 0) => InputCalls.RumbleOf(gamepad);

    /// <summary>In notches away from the user.</summary>
    public static void TurnWheel(float notches) => TestInputCalls.TurnWheel(Context, notches);

    /// <summary>Holds a stick or a trigger there.</summary>
    public static void SetAxis(GamepadAxis axis, float value, int gamepad = 0) => TestInputCalls.SetAxis(Context, axis, value, (uint)gamepad);

    static void Set(Device device, byte code, int gamepad, bool down, uint framesLater = 0) =>
        TestInputCalls.SetButton(Context, device, code, (uint)gamepad, down ? (byte)1 : (byte)0, framesLater);

    static void SendText(string text, bool composition)
    {
        using var bytes = new Utf8(text, stackalloc byte[Utf8.StackSize]);
        TestInputCalls.SendText(Context, bytes.Text, composition ? (byte)1 : (byte)0);
    }

    static void Tap(Device device, byte code, int gamepad)
    {
        Set(device, code, gamepad, down: true);
        Set(device, code, gamepad, down: false, framesLater: 1);
    }
}

internal static unsafe class TestInputCalls
{
    [HostFunction] internal static delegate* unmanaged<nint, Device, byte, uint, byte, uint, void> SetButton;
    [HostFunction] internal static delegate* unmanaged<nint, GamepadAxis, float, uint, void> SetAxis;
    [HostFunction] internal static delegate* unmanaged<nint, float, float, void> MoveMouse;
    [HostFunction] internal static delegate* unmanaged<nint, float, float, void> MoveMouseBy;
    [HostFunction] internal static delegate* unmanaged<nint, NativeText, byte, void> SendText;
    [HostFunction] internal static delegate* unmanaged<nint, Key, void> Repeat;
    [HostFunction] internal static delegate* unmanaged<nint, float, void> TurnWheel;
}
