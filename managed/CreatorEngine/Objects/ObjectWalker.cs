using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Objects;

/// <summary>Is given the parts of one object, in the order of its <see cref="Layout"/>.</summary>
internal interface IPartTaker
{
    void TakeBytes(ref byte first, int size);

    /// <summary>A reference, or a struct in a box.</summary>
    void TakeValue(object? value);

    /// <inheritdoc cref="Layout.Contents"/>
    void TakeContents(IEnumerable<object?> contents);
}

/// <summary>
/// The one walk over all that some roots lead to, for swaps, snapshots and searches. It numbers objects, nearest first,
/// and takes each apart without changing it. It uses no recursion, so a chain of any length is fine, and generates no
/// code, so it runs when compiled ahead of time.
/// </summary>
internal abstract class ObjectWalker
{
    /// <summary>How many objects ahead it fetches.</summary>
    const int Lead = 12;

    readonly Dictionary<Type, Layout?> layouts = [];
    readonly (nint Class, Layout? Layout)[] recent = new (nint, Layout?)[256];
    readonly List<string> rootLabels = [];
    int visited;

    protected ObjectWalker(int expected = 0) =>
        Numbers = FieldOffsets.AreKnown ? new(expected) : throw new NotSupportedException("the engine does not know the objects of this version of .NET");

    protected ObjectNumbers Numbers { get; }

    /// <summary>Visits all that has a number, and all that this leads to.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected void Explore()
    {
        while (visited < Numbers.Count)
        {
            Numbers.Prefetch(++visited + Lead);
            Visit(visited);
        }
    }

    /// <summary>Forgets all objects. The <paramref name="known"/> ones get the first numbers, and are not visited.</summary>
    protected void Restart(object[] known)
    {
        Numbers.Clear();
        rootLabels.Clear();
        Array.ForEach(known, each => Numbers.Number(each, 0, 0));
        visited = Numbers.Count;
    }

    /// <summary>Gives its number, which is 0 for null.</summary>
    protected int NumberRoot(object? value, string label)
    {
        rootLabels.Add(label);
        return value is null ? 0 : Numbers.Number(value, 0, rootLabels.Count - 1);
    }

    /// <summary>Null if the objects of the type are not entered. It is asked once for each.</summary>
    protected abstract Layout? Plan(Type type);

    /// <summary>Follows all that the object holds, unless a walk has more to do with it.</summary>
    protected virtual void Visit(int number)
    {
        var follower = new Follower(this, number);
        if (LayoutOf(Numbers[number]) is { } layout)
        {
            TakeApart(Numbers[number], layout, ref follower);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    protected Layout? LayoutOf(object value)
    {
        nint handle = FieldOffsets.ClassOf(value);
        ref var known = ref recent[(byte)((handle >> 3) ^ (handle >> 11))];
        if (known.Class != handle)
        {
            known = (handle, LayoutOf(value.GetType()));
        }
        return known.Layout;
    }

    protected Layout? LayoutOf(Type type) => layouts.TryGetValue(type, out Layout? known) ? known : layouts[type] = Plan(type);

    /// <summary>The way back to the root by which an object was first reached. A step without a field is an element or an item.</summary>
    protected IEnumerable<(int Holder, int Slot, FieldInfo? Field)> StepsBackFrom(int number)
    {
        for (; Numbers.OriginOf(number) is ( > 0 and int holder, int slot); number = holder)
        {
            Layout layout = LayoutOf(Numbers[holder])!;
            int place = layout.Form == Form.Array ? slot % layout.Values.Length : slot;
            yield return (holder, slot, place < layout.Values.Length ? layout.Values[place].Field : null);
        }
    }

    protected string RootLabelOf(int number) => rootLabels[Numbers.OriginOf(StepsBackFrom(number).Select(step => step.Holder).LastOrDefault(number)).Slot];

    /// <param name="whole">An object, a boxed struct, or the class whose static fields the layout lists.</param>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected static unsafe void TakeApart<T>(object whole, Layout layout, ref T taker) where T : struct, IPartTaker
    {
        if (layout.Form == Form.Array)
        {
            ref byte element = ref MemoryMarshal.GetArrayDataReference(Unsafe.As<Array>(whole));
            int left = layout.Parts.Length == 0 ? 0 : Unsafe.As<Array>(whole).Length;
            if (layout.Parts is [var all] && all.Size == layout.Stride)
            {
                taker.TakeBytes(ref element, checked(left * all.Size));
                return;
            }
            for (; left > 0; left--, element = ref Unsafe.Add(ref element, layout.Stride))
            {
                TakeParts(ref element, layout.Parts, ref taker);
            }
        }
        else if (layout.Form == Form.Statics)
        {
            foreach (Part part in layout.Parts)
            {
                taker.TakeValue(part.Field!.GetValue(null) is var value && value is Pointer ? (nint)Pointer.Unbox(value) : value);
            }
        }
        else
        {
            TakeParts(ref Reflect.DataOf(whole), layout.Parts, ref taker);
            if (layout.Contents is { } contents)
            {
                taker.TakeContents(contents(whole));
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void TakeParts<T>(ref byte fields, Part[] parts, ref T taker) where T : struct, IPartTaker
    {
        foreach (ref readonly Part part in parts.AsSpan())
        {
            ref byte first = ref Unsafe.Add(ref fields, part.Offset);
            if (part.Size > 0)
            {
                taker.TakeBytes(ref first, part.Size);
            }
            else
            {
                taker.TakeValue(part.Box is null ? Unsafe.As<byte, object?>(ref first) : RuntimeHelpers.Box(ref first, part.Box.TypeHandle));
            }
        }
    }

    struct Follower(ObjectWalker walker, int holder) : IPartTaker
    {
        int slot;

        public readonly void TakeBytes(ref byte first, int size) { }

        public void TakeValue(object? value)
        {
            if (value is not null && walker.LayoutOf(value) is not null)
            {
                walker.Numbers.Number(value, holder, slot);
            }
            slot++;
        }

        public void TakeContents(IEnumerable<object?> contents)
        {
            foreach (object? each in contents)
            {
                TakeValue(each);
            }
        }
    }
}
