using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload.Matching;

/// <summary>An enum in an old value whose members have other numbers now. It asks their names once for each number.</summary>
/// <param name="oldSize">1, 2, 4 or 8.</param>
internal sealed class Renumbering(string name, EnumMembers before, int oldSize, Type next)
{
    const int Dense = 256;

    readonly EnumMembers after = new(next);
    readonly int newSize = Reflect.SizeOf(next);
    readonly (bool IsKnown, ulong? Bits)[] small = new (bool, ulong?)[Dense];
    readonly Dictionary<ulong, (bool IsKnown, ulong? Bits)> large = [];

    public string Name => name;

    public int From { get; init; }

    public int To { get; init; }

    /// <summary>Null for an element of an array.</summary>
    public FieldInfo? Field { get; init; }

    public string? Label { get; init; }

    public bool KeepsAll => before.AreAllIn(after);

    public bool ChangesNothing => oldSize == newSize && before.AreKeptIn(after);

    /// <summary>False, having written nothing, if the member is gone.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public bool TryCopy(ref byte from, ref byte to)
    {
        ulong bits = oldSize switch
        {
            1 => from,
            2 => Unsafe.ReadUnaligned<ushort>(ref from),
            4 => Unsafe.ReadUnaligned<uint>(ref from),
            _ => Unsafe.ReadUnaligned<ulong>(ref from),
        };
        ref var known = ref bits < Dense ? ref small[bits] : ref CollectionsMarshal.GetValueRefOrAddDefault(large, bits, out _);
        if (!known.IsKnown)
        {
            known = (true, before.Translate(before.NumberIn(MemoryMarshal.CreateReadOnlySpan(ref from, oldSize)), after));
        }
        bits = known.Bits.GetValueOrDefault();
        for (int index = 0; known.Bits is not null && index < newSize; index++, bits >>= 8)
        {
            Unsafe.Add(ref to, index) = (byte)bits;
        }
        return known.Bits is not null;
    }

    /// <summary>For arrays in which it takes one byte, before and after.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public unsafe void CopyBytes<T>(ref byte from, Span<byte> to, ref T objects) where T : struct, IHeldObjects
    {
        short* table = stackalloc short[Dense];
        new Span<short>(table, Dense).Fill(-1);
        for (int index = 0; index < to.Length; index++)
        {
            byte old = Unsafe.Add(ref from, index);
            if (table[old] is >= 0 and short known)
            {
                to[index] = (byte)known;
            }
            else if (TryCopy(ref Unsafe.Add(ref from, index), ref to[index]))
            {
                table[old] = to[index];
            }
            else
            {
                objects.Lose(this, index);
            }
        }
    }
}
