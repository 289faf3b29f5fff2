namespace CreatorEngine.Hosting;

internal record struct RumbleRecord(float Low, float High, float Seconds);

/// <summary>The native side of the devices.</summary>
internal static unsafe class InputCalls
{
    [HostFunction] internal static delegate* unmanaged[SuppressGCTransition]<nint, Device, byte, uint, ButtonState> ReadButton;
    [HostFunction] internal static delegate* unmanaged[SuppressGCTransition]<nint, GamepadAxis, uint, float> ReadAxis;
    [HostFunction] internal static delegate* unmanaged[SuppressGCTransition]<nint, InputSummary*, void> Summarise;
    [HostFunction] internal static delegate* unmanaged<nint, byte, NativeText*, void> ReadText;
    [HostFunction] internal static delegate* unmanaged<nint, float, float, float, void> PlaceCaret;
    [HostFunction] internal static delegate* unmanaged<nint, byte, void> Capture;
    [HostFunction] internal static delegate* unmanaged<nint, RumbleRecord*, uint, void> WriteRumble;
    [HostFunction] internal static delegate* unmanaged<nint, RumbleRecord*, uint, void> ReadRumble;

    static nint Context => WorldBridge.Current.Address;

    public static ButtonState Button(Device device, byte code, int gamepad) => ReadButton(Context, device, code, (uint)gamepad);

    public static float Axis(GamepadAxis axis, int gamepad) => ReadAxis(Context, axis, (uint)gamepad);

    public static InputSummary Summary()
    {
        InputSummary summary;
        Summarise(Context, &summary);
        return summary;
    }

    public static string Text(bool composition)
    {
        NativeText text;
        ReadText(Context, composition ? (byte)1 : (byte)0, &text);
        return text.Size == 0 ? "" : WorldBridge.Current.Read(text);
    }

    public static void RequestText(Vector2 caret, float height) => PlaceCaret(Context, caret.X, caret.Y, height);

    public static void CapturePointer(bool captured) => Capture(Context, captured ? (byte)1 : (byte)0);

    public static void SetRumble(RumbleRecord rumble, int gamepad) => WriteRumble(Context, &rumble, (uint)gamepad);

    public static Vector2 RumbleOf(int gamepad)
    {
        RumbleRecord rumble;
        ReadRumble(Context, &rumble, (uint)gamepad);
        return new(rumble.Low, rumble.High);
    }
}
