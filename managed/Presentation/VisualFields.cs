using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

/// <summary>Reads and writes a visual component's fields. Each key is a UTF-8 literal, which never moves.</summary>
internal static unsafe class VisualFields
{
    [HostFunction] internal static delegate* unmanaged<nint, ComponentRef, NativeText, double*, void> GetNumbers;
    [HostFunction] internal static delegate* unmanaged<nint, ComponentRef, NativeText, double*, void> SetNumbers;
    [HostFunction] internal static delegate* unmanaged<nint, ComponentRef, NativeText, NativeText*, void> GetText;
    [HostFunction] internal static delegate* unmanaged<nint, ComponentRef, NativeText, NativeText, void> SetText;

    public static int Int(this NativeComponent component, ReadOnlySpan<byte> key)
    {
        double* numbers = stackalloc double[4];
        GetNumbers(component.RequireWorld().Address, component.NativeRef(), Literal(key), numbers);
        return (int)numbers[0];
    }

    public static float Float(this NativeComponent component, ReadOnlySpan<byte> key) => component.Vector(key).X;

    public static Vector4 Vector(this NativeComponent component, ReadOnlySpan<byte> key)
    {
        double* numbers = stackalloc double[4];
        GetNumbers(component.RequireWorld().Address, component.NativeRef(), Literal(key), numbers);
        return new((float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]);
    }

    public static string Text(this NativeComponent component, ReadOnlySpan<byte> key)
    {
        WorldBridge world = component.RequireWorld();
        NativeText text;
        GetText(world.Address, component.NativeRef(), Literal(key), &text);
        return world.Read(text);
    }

    public static void Set(this NativeComponent component, ReadOnlySpan<byte> key, double value)
    {
        double* numbers = stackalloc double[] { value, 0, 0, 0 };
        SetNumbers(component.RequireWorld().Address, component.NativeRef(), Literal(key), numbers);
    }

    public static void Set(this NativeComponent component, ReadOnlySpan<byte> key, Vector4 value)
    {
        double* numbers = stackalloc double[] { value.X, value.Y, value.Z, value.W };
        SetNumbers(component.RequireWorld().Address, component.NativeRef(), Literal(key), numbers);
    }

    public static void Set(this NativeComponent component, ReadOnlySpan<byte> key, string value)
    {
        using var text = new Utf8(value, stackalloc byte[Utf8.StackSize]);
        SetText(component.RequireWorld().Address, component.NativeRef(), Literal(key), text.Text);
    }

    static NativeText Literal(ReadOnlySpan<byte> key) =>
        new() { Data = (byte*)Unsafe.AsPointer(ref MemoryMarshal.GetReference(key)), Size = (nuint)key.Length };
}
