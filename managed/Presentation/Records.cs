namespace CreatorEngine.Hosting;

// Native code reads or writes these fields.
#pragma warning disable CS0649

internal enum Device : byte
{
    Keyboard,
    Mouse,
    Gamepad,
}

[Flags]
internal enum ButtonState
{
    Down = 1,
    Pressed = 2,
    Released = 4,
    Taken = 8,
    Typed = 16,
}

internal struct InputSummary
{
    public Vector2 MousePosition;
    public Vector2 MouseDelta;
    public Vector2 ScreenSize;
    public float Wheel;
    public byte AnyPressed;
    public byte HasWindow;
    public byte IsWheelTaken;
    public byte IsPointerCaptured;
}

internal struct DebugLine
{
    public Vector3 From;
    public Vector3 To;
    public Color Color;
    public float Seconds;
}

internal enum ScreenItemKind : byte
{
    Text,
    Bar,
    Panel,
}

internal struct ScreenItem
{
    public ScreenItemKind Kind;
    public ScreenPlace Place;
    public Vector2 Size;
    public Color Color;
    public float Fill;
    public uint TextStart;
    public uint TextSize;
}
