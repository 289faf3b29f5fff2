using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Objects;

/// <summary>Fixed buffers and inline arrays: structs that declare one field and hold many.</summary>
internal static class InlineBuffer
{
    public static bool Is(Type type) =>
        type.IsValueType && (type.IsDefined(typeof(InlineArrayAttribute)) || type.IsDefined(typeof(UnsafeValueTypeAttribute)));

    public static Type ElementOf(Type type) => Reflect.OwnFields(type)[0].FieldType;

    /// <summary>1 for any other type.</summary>
    public static int LengthOf(Type type) => !type.ContainsGenericParameters && Is(type) && Reflect.OwnFields(type) is [var element] ? Reflect.SizeOf(type) / Reflect.SizeOf(element.FieldType) : 1;

    /// <summary>As many elements as fit.</summary>
    public static void Write(object boxed, Array elements) =>
        typeof(InlineBuffer).GetMethod(nameof(WriteAs), Reflect.OwnStatic)!.MakeGenericMethod(boxed.GetType(), ElementOf(boxed.GetType())).Invoke(null, [boxed, elements]);

    static void WriteAs<TBuffer, TElement>(object boxed, TElement[] elements)
        where TBuffer : struct
    {
        int length = Math.Min(elements.Length, Unsafe.SizeOf<TBuffer>() / Unsafe.SizeOf<TElement>());
        elements.AsSpan(0, length).CopyTo(MemoryMarshal.CreateSpan(ref Unsafe.As<TBuffer, TElement>(ref Unsafe.Unbox<TBuffer>(boxed)), length));
    }
}
