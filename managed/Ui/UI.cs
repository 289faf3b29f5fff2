using System.Runtime.InteropServices;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>Its y goes down.</summary>
public readonly record struct UIRect(float X, float Y, float Width, float Height)
{
    public Vector2 Size => new(Width, Height);

    public Vector2 Center => new(X + (Width / 2), Y + (Height / 2));

    /// <summary>Without its right and bottom edges.</summary>
    public bool Contains(Vector2 point) => point.X >= X && point.Y >= Y && point.X < X + Width && point.Y < Y + Height;
}

public enum UIEventKind : byte
{
    Clicked,
    Changed,
    Submitted,
    Focused,
}

/// <summary>What the user did. An <see cref="IReceiver{T}"/> on a control's entity, or on any above it, gets it.</summary>
[HostRecord]
[StructLayout(LayoutKind.Sequential)]
public readonly struct UIEvent(Entity control, UIEventKind kind, float value)
{
    public readonly Entity Control = control;
    public readonly UIEventKind Kind = kind;

    /// <summary>A slider's value, or 1 for a toggle that is on.</summary>
    public readonly float Value = value;
}

/// <summary>All canvases together.</summary>
public static partial class UI
{
    /// <summary>Whether a click would be the UI's, or the mouse holds a control.</summary>
    public static bool IsPointerOver => ReadPointer();

    /// <summary>What the keyboard and the gamepads work. It is not alive if they are the game's.</summary>
    public static Entity Focus => ReadFocus();

    /// <summary>Whether a text field has the focus.</summary>
    public static bool IsTyping => Focus is { IsAlive: true } focus && focus.GetComponent<UITextField>() is not null;

    /// <summary>False if the entity cannot have it now.</summary>
    [HostFunction] public static partial bool SetFocus(Entity entity);

    /// <summary>The top canvas that takes the focus, if there is one, starts afresh.</summary>
    public static void ClearFocus() => SetFocus(default);

    /// <summary>What would take a click at a pixel: a control, an image or a modal canvas. It is not alive if nothing would.</summary>
    [HostFunction] public static partial Entity ElementAt(Vector2 pixel);

    [HostFunction] internal static partial UIRect RectOf(Entity entity, bool inPixels);

    [HostFunction] private static partial bool ReadPointer();

    [HostFunction] private static partial Entity ReadFocus();
}

[HostModule]
internal sealed unsafe class UiModule : ScriptModule
{
    [HostFunction] internal static delegate* unmanaged<nint, uint, void> Connect;

    public UiModule(WorldBridge world, uint firstOperation) => Connect(world.Address, firstOperation);

    public override void Perform(in ScriptCall call) => (WorldBridge.Current.Find(call.Component) as UIControl)?.Raise(*(UIEvent*)call.Event.Data);
}
