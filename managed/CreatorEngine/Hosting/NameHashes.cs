using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Hosting;

/// <summary>Remembers the hash of each name by reference, so that a literal costs next to nothing.</summary>
internal struct NameHashes
{
    /// <summary>By a few of their letters, from which the compiler works out the place of a literal.</summary>
    StringTable<ulong> byLetters;

    /// <summary>For names that share those letters.</summary>
    StringTable<ulong> byAddress;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ulong Of(string name)
    {
        ref readonly KnownString<ulong> entry = ref Known(name);
        return ReferenceEquals(entry.Text, name) ? entry.Number : Learn(name);
    }

    /// <summary>The entry that has this name unless a later one has taken its place.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining), UnscopedRef]
    public ref KnownString<ulong> Known(string name) => ref Unsafe.Add(ref Unsafe.As<StringTable<ulong>, KnownString<ulong>>(ref byLetters), name is null || name.Length == 0 ? 0
        : (name.Length + (name[0] * 17) + (name[name.Length / 2] * 89) + (name[name.Length - 1] * 331)) & (StringTable.Size - 1));

    [MethodImpl(MethodImplOptions.NoInlining)]
    ulong Learn(string name)
    {
        ref KnownString<ulong> entry = ref byAddress[StringTable.PlaceOf(name)];
        if (!ReferenceEquals(entry.Text, name))
        {
            Known(name) = entry = new(name, Utf8.Hash(name));
        }
        return entry.Number;
    }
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
