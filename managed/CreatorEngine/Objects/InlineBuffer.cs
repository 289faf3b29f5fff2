using System.Diagnostics.CodeAnalysis;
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

    [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "Only code that reloads has the array's type made.")]
    public static Array Read(object boxed)
    {
        Type element = ElementOf(boxed.GetType());
        int size = Reflect.SizeOf(element);
        var elements = Array.CreateInstance(element, Reflect.SizeOf(boxed.GetType()) / size);
        for (int index = 0; index < elements.Length; index++)
        {
            elements.SetValue(RuntimeHelpers.Box(ref Unsafe.Add(ref Reflect.DataOf(boxed), index * size), element.TypeHandle), index);
        }
        return elements;
    }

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
