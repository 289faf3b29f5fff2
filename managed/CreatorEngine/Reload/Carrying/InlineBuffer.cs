using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Fixed buffers and inline arrays: structs that declare one field and hold many.</summary>
internal static class InlineBuffer
{
    public static bool Is(Type type) =>
        type.IsValueType && (type.IsDefined(typeof(InlineArrayAttribute)) || type.IsDefined(typeof(UnsafeValueTypeAttribute)));

    public static Type ElementOf(Type type) => type.GetFields(Reflect.OwnInstance)[0].FieldType;

    public static Array Read(object boxed) => (Array)Call(nameof(ReadAs), boxed)!;

    /// <summary>As many elements as fit.</summary>
    public static void Write(object boxed, Array elements) => Call(nameof(WriteAs), boxed, elements);

    static object? Call(string method, params object[] arguments)
    {
        Type type = arguments[0].GetType();
        return typeof(InlineBuffer).GetMethod(method, Reflect.OwnStatic)!.MakeGenericMethod(type, ElementOf(type)).Invoke(null, arguments);
    }

    static Span<TElement> SpanOf<TBuffer, TElement>(object boxed)
        where TBuffer : struct =>
        MemoryMarshal.CreateSpan(
            ref Unsafe.As<TBuffer, TElement>(ref Unsafe.Unbox<TBuffer>(boxed)), Unsafe.SizeOf<TBuffer>() / Unsafe.SizeOf<TElement>());

    static TElement[] ReadAs<TBuffer, TElement>(object boxed)
        where TBuffer : struct => SpanOf<TBuffer, TElement>(boxed).ToArray();

    static void WriteAs<TBuffer, TElement>(object boxed, TElement[] elements)
        where TBuffer : struct
    {
        Span<TElement> buffer = SpanOf<TBuffer, TElement>(boxed);
        elements.AsSpan(0, Math.Min(elements.Length, buffer.Length)).CopyTo(buffer);
    }
}
