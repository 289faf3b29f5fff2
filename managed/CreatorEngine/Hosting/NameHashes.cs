using System.ComponentModel;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Hosting;

/// <summary>Remembers the hash of each name by reference, so that a literal costs next to nothing.</summary>
internal struct NameHashes
{
    StringTable<ulong> known;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ulong Of(string name)
    {
        ref KnownString<ulong> entry = ref known[StringTable.PlaceOf(name)];
        return ReferenceEquals(entry.Text, name) ? entry.Number : Learn(ref entry, name);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static ulong Learn(ref KnownString<ulong> entry, string name) => (entry = new KnownString<ulong>(name, Utf8.Hash(name))).Number;
}

[EditorBrowsable(EditorBrowsableState.Never)]
public readonly record struct KnownString<T>(string? Text, T Number);

[InlineArray(StringTable.Size)]
[EditorBrowsable(EditorBrowsableState.Never)]
public struct StringTable<T>
{
    KnownString<T> first;
}

[EditorBrowsable(EditorBrowsableState.Never)]
public static class StringTable
{
    public const int Size = 1024;

    /// <summary>The collector may move a string, which then merely misses once.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int PlaceOf(string text) => (int)(Unsafe.As<string, nuint>(ref text) >> 3) & (Size - 1);
}
