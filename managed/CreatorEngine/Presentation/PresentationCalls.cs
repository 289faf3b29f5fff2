using System.Buffers;
using System.Text;

namespace CreatorEngine.Hosting;

internal sealed partial class ScriptWorld
{
    partial void AttachPresentation()
    {
        PresentationCalls.CheckRecords();
        Components.Register("CameraComponent", static () => new Camera());
        Components.Register("LightComponent", static () => new Light());
        Components.Register("MeshRenderer", static () => new MeshRenderer());
        Components.Register("ShapeRenderer", static () => new ShapeRenderer());
    }
}

/// <summary>The native side of input, the overlay and cameras.</summary>
internal static unsafe class PresentationCalls
{
    static readonly delegate* unmanaged[SuppressGCTransition]<nint, Device, byte, uint, ButtonState> ReadButton =
        (delegate* unmanaged[SuppressGCTransition]<nint, Device, byte, uint, ButtonState>)Boundary.Function("presentation.button");
    static readonly delegate* unmanaged[SuppressGCTransition]<nint, GamepadAxis, uint, float> ReadAxis =
        (delegate* unmanaged[SuppressGCTransition]<nint, GamepadAxis, uint, float>)Boundary.Function("presentation.axis");
    static readonly delegate* unmanaged[SuppressGCTransition]<nint, InputSummary*, void> Summarise =
        (delegate* unmanaged[SuppressGCTransition]<nint, InputSummary*, void>)Boundary.Function("presentation.summary");
    static readonly delegate* unmanaged<nint, DebugLine*, void> AddLine =
        (delegate* unmanaged<nint, DebugLine*, void>)Boundary.Function("presentation.line");
    static readonly delegate* unmanaged<nint, ScreenItem*, NativeText, void> AddItem =
        (delegate* unmanaged<nint, ScreenItem*, NativeText, void>)Boundary.Function("presentation.item");
    static readonly delegate* unmanaged<nint, Entity*, void> FindMainCamera =
        (delegate* unmanaged<nint, Entity*, void>)Boundary.Function("presentation.main_camera");
    static readonly delegate* unmanaged<nint, Entity, Vector2*, Ray*, void> CastRay =
        (delegate* unmanaged<nint, Entity, Vector2*, Ray*, void>)Boundary.Function("presentation.ray");
    static readonly delegate* unmanaged<nint, Entity, Vector3*, Vector2*, byte> ProjectPoint =
        (delegate* unmanaged<nint, Entity, Vector3*, Vector2*, byte>)Boundary.Function("presentation.project");

    static nint Context => ScriptWorld.Current.Native;

    public static void CheckRecords()
    {
        InputSummary input;
        Boundary.CheckRecord("InputSummary", &input, &input.MousePosition, &input.MouseDelta, &input.ScreenSize, &input.Wheel,
            &input.AnyPressed, &input.HasWindow);
        DebugLine line;
        Boundary.CheckRecord("DebugLine", &line, &line.From, &line.To, &line.Color, &line.Seconds);
        ScreenPlace place;
        Boundary.CheckRecord("ScreenPlace", &place, &place.Anchor, &place.Offset, &place.Pivot, &place.InWorld);
        ScreenItem item;
        Boundary.CheckRecord("ScreenItem", &item, &item.Kind, &item.Place, &item.Size, &item.Color, &item.Fill, &item.TextStart,
            &item.TextSize);
    }

    public static ButtonState Button(Device device, byte code, int gamepad) => ReadButton(Context, device, code, (uint)gamepad);

    public static float Axis(GamepadAxis axis, int gamepad) => ReadAxis(Context, axis, (uint)gamepad);

    public static InputSummary Summary()
    {
        InputSummary summary;
        Summarise(Context, &summary);
        return summary;
    }

    public static void Draw(DebugLine line) => AddLine(Context, &line);

    public static void Draw(ScreenItem item, ReadOnlySpan<char> text)
    {
        nint context = Context;
        byte[] buffer = ArrayPool<byte>.Shared.Rent(Encoding.UTF8.GetMaxByteCount(text.Length));
        fixed (byte* bytes = buffer)
        {
            AddItem(context, &item, new NativeText { Data = bytes, Size = (nuint)Encoding.UTF8.GetBytes(text, buffer) });
        }
        ArrayPool<byte>.Shared.Return(buffer);
    }

    public static Entity MainCamera()
    {
        Entity owner;
        FindMainCamera(Context, &owner);
        return owner;
    }

    public static Ray RayThrough(Camera camera, Vector2 pixel)
    {
        Ray ray;
        CastRay(camera.Require().Native, camera.Entity, &pixel, &ray);
        return ray;
    }

    public static Vector2? Project(Camera camera, Vector3 point)
    {
        Vector2 pixel;
        return ProjectPoint(camera.Require().Native, camera.Entity, &point, &pixel) != 0 ? pixel : null;
    }
}
