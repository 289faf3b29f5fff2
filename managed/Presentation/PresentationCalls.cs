using System.Buffers;
using System.Text;

namespace CreatorEngine.Hosting;

/// <summary>The native side of the overlay and cameras.</summary>
internal static unsafe class PresentationCalls
{
    [HostFunction] internal static delegate* unmanaged<nint, DebugLine*, void> AddLine;
    [HostFunction] internal static delegate* unmanaged<nint, ScreenItem*, NativeText, void> AddItem;
    [HostFunction] internal static delegate* unmanaged<nint, Entity*, void> FindMainCamera;
    [HostFunction] internal static delegate* unmanaged<nint, Entity, Vector2*, Ray*, void> CastRay;
    [HostFunction] internal static delegate* unmanaged<nint, Entity, Vector3*, Vector2*, byte> ProjectPoint;

    static nint Context => WorldBridge.Current.Address;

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
        CastRay(camera.RequireWorld().Address, camera.Entity, &pixel, &ray);
        return ray;
    }

    public static Vector2? Project(Camera camera, Vector3 point)
    {
        Vector2 pixel;
        return ProjectPoint(camera.RequireWorld().Address, camera.Entity, &point, &pixel) != 0 ? pixel : null;
    }
}
