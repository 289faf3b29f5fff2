using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>
/// Copies data that leads to no object of the game from an old layout to a new one, with no box and no reflection:
/// numbers, strings, enums, and structs of those.
/// </summary>
internal sealed class PlainCopy(Conversions conversions)
{
    readonly List<string> removed = [];
    Step[] steps = [];
    int oldSize;
    int newSize;

    /// <summary>The labels of the fields that new structs lack.</summary>
    public IReadOnlyList<string> Removed => removed;

    /// <summary>The name of an enum of which a value was met that has no successor, and was left zero. Reading it clears it.</summary>
    public string? TakeLostEnum()
    {
        Renumbering? lost = Array.Find(steps, step => step.Enum?.HasLost == true).Enum;
        lost?.HasLost = false;
        return lost?.Name;
    }

    /// <summary>Null unless the elements are plain.</summary>
    public static PlainCopy? OfElements(Type old, Type next, Conversions conversions)
    {
        var copy = new PlainCopy(conversions) { oldSize = Reflect.SizeOf(old), newSize = Reflect.SizeOf(next) };
        return FieldOffsets.AreKnown && old.IsValueType && copy.TryAdd(old, next, 0, 0, mayLose: true) ? copy : null;
    }

    /// <summary>False if the field is not plain. An enum that lost a member is not, so that its field can be named.</summary>
    public bool TryAdd(FieldInfo old, FieldInfo next) => TryAdd(old, next, 0, 0, mayLose: false);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Copy(ref byte from, ref byte to)
    {
        foreach (ref readonly Step step in steps.AsSpan())
        {
            ref byte source = ref Unsafe.Add(ref from, step.From), destination = ref Unsafe.Add(ref to, step.To);
            if (step.Enum is not null)
            {
                step.Enum.Copy(ref source, ref destination);
            }
            else if (step.Size == 0)
            {
                Unsafe.As<byte, object?>(ref destination) = Unsafe.As<byte, object?>(ref source);
            }
            else
            {
                Unsafe.CopyBlockUnaligned(ref destination, ref source, (uint)step.Size);
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public unsafe void Copy(Array from, Array to)
    {
        fixed (byte* source = &MemoryMarshal.GetArrayDataReference(from), destination = &MemoryMarshal.GetArrayDataReference(to))
        {
            long length = from.LongLength;
            if (oldSize == newSize && Array.TrueForAll(steps, step => step is { Enum: null, Size: > 0 } && step.From == step.To) && removed.Count == 0)
            {
                Buffer.MemoryCopy(source, destination, length * oldSize, length * oldSize);
            }
            else if (steps is [{ Enum: { } bytes }] && oldSize == 1 && newSize == 1)
            {
                bytes.CopyBytes(source, destination, length);
            }
            else
            {
                for (long index = 0; index < length; index++)
                {
                    Copy(ref source[index * oldSize], ref destination[index * newSize]);
                }
            }
        }
    }

    bool TryAdd(FieldInfo old, FieldInfo next, int from, int to, bool mayLose) =>
        TupleOrder.Between(old, next) is null && TryAdd(old.FieldType, next.FieldType, from + FieldOffsets.Of(old), to + FieldOffsets.Of(next), mayLose);

    bool TryAdd(Type old, Type next, int from, int to, bool mayLose)
    {
        if (old.IsFunctionPointer || !conversions.IsSuccessor(old, next) || old.IsValueType != next.IsValueType)
        {
            return false;
        }
        if (old == next && !conversions.Reach.MayLeadToCode(old) && !(old.IsValueType && Reflect.ContainsReferences(old)))
        {
            steps = [.. steps, new(from, to, Reflect.ContainsReferences(old) ? 0 : Reflect.SizeOf(old), null)];
            return true;
        }
        if (old.IsEnum)
        {
            var renumbering = new Renumbering(old, next);
            bool isPlain = mayLose || renumbering.KeepsAll;
            steps = isPlain ? [.. steps, new(from, to, Reflect.SizeOf(old), renumbering.ChangesNothing ? null : renumbering)] : steps;
            return isPlain;
        }
        return old.IsValueType && !InlineBuffer.Is(old) && TryAddStruct(old, next, from, to, mayLose);
    }

    bool TryAddStruct(Type old, Type next, int from, int to, bool mayLose)
    {
        FieldInfo[] fields = Layout.FieldsOf(old, Form.Fields);
        FieldPlan plan = Conversions.PlanOf(fields, next, Form.Fields);
        (Step[] before, int removedBefore) = (steps, removed.Count);
        if (!conversions.Initializes(old, next, plan.Newcomers) && fields.Zip(plan.Successors).All(pair => pair.Second is null || TryAdd(pair.First, pair.Second, from, to, mayLose)))
        {
            removed.AddRange(fields.Where((_, slot) => plan.Successors[slot] is null).Select(FieldName.LabelOf));
            return true;
        }
        steps = before;
        removed.RemoveRange(removedBefore, removed.Count - removedBefore);
        return false;
    }

    /// <summary>A size of 0 is a reference.</summary>
    readonly record struct Step(int From, int To, int Size, Renumbering? Enum);

    /// <summary>Translates the bits of one enum into another's, asking once for each value.</summary>
    sealed class Renumbering(Type old, Type next)
    {
        const int Dense = 256;

        readonly EnumMembers before = new(old), after = new(next);
        readonly int oldSize = Reflect.SizeOf(old), newSize = Reflect.SizeOf(next);
        readonly ulong?[] small = new ulong?[Dense];
        readonly Dictionary<ulong, ulong> large = [];

        public string Name => Reflect.NameOf(old);

        public bool HasLost { get; set; }

        public bool KeepsAll => before.AreAllIn(after);

        public bool ChangesNothing => old.GetEnumUnderlyingType() == next.GetEnumUnderlyingType() && before.AreKeptIn(after);

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public void Copy(ref byte from, ref byte to)
        {
            ulong bits = oldSize switch
            {
                1 => from,
                2 => Unsafe.ReadUnaligned<ushort>(ref from),
                4 => Unsafe.ReadUnaligned<uint>(ref from),
                _ => Unsafe.ReadUnaligned<ulong>(ref from),
            };
            bits = bits < Dense ? small[bits] ??= Translate(bits) : large.TryGetValue(bits, out ulong known) ? known : large[bits] = Translate(bits);
            for (int index = 0; index < newSize; index++, bits >>= 8)
            {
                Unsafe.Add(ref to, index) = (byte)bits;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public unsafe void CopyBytes(byte* from, byte* to, long length)
        {
            short* table = stackalloc short[Dense];
            new Span<short>(table, Dense).Fill(-1);
            for (long index = 0; index < length; index++)
            {
                short known = table[from[index]];
                to[index] = (byte)(known >= 0 ? known : table[from[index]] = (byte)Translate(from[index]));
            }
        }

        ulong Translate(ulong bits)
        {
            ulong? number = before.Translate(EnumMembers.NumberOf(Enum.ToObject(old, bits)), after);
            HasLost |= number is null;
            return number ?? 0;
        }
    }
}
