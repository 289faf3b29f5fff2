using System.Runtime.CompilerServices;

namespace CreatorEngine.Hosting;

/// <summary>Remembers, by reference, the hash of each key and the native number of each value, so that a literal costs next to nothing.</summary>
internal sealed unsafe class BoardStrings(ScriptWorld world, nint system)
{
    const int Size = 1024;

    readonly uint* nativeEpoch = TreeCalls.StringEpoch(system);
    Table<ulong> hashes;
    Table<uint> ids;
    string?[] texts = [];
    uint epoch;

    public ScriptWorld World => world;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ulong HashOf(string key)
    {
        ref Known<ulong> known = ref hashes[PlaceOf(key)];
        return ReferenceEquals(known.Text, key) ? known.Number : Learn(ref known, key);
    }

    public uint IdOf(string text)
    {
        CatchUp();
        ref Known<uint> known = ref ids[PlaceOf(text)];
        if (!ReferenceEquals(known.Text, text))
        {
            using var bytes = new Utf8(text, stackalloc byte[Utf8.StackSize]);
            known = new Known<uint>(text, TreeCalls.Intern(system, bytes.Text));
            Arrays.Fit(ref texts, (int)known.Number);
            texts[known.Number] ??= text;
        }
        return known.Number;
    }

    public string TextOf(uint id)
    {
        CatchUp();
        Arrays.Fit(ref texts, (int)id);
        return texts[id] ??= Fetch(id);
    }

    /// <summary>The collector may move a string, which then merely misses once.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static int PlaceOf(string text) => (int)(Unsafe.As<string, nuint>(ref text) >> 3) & (Size - 1);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static ulong Learn(ref Known<ulong> known, string key) => (known = new Known<ulong>(key, Utf8.Hash(key))).Number;

    string Fetch(uint id)
    {
        NativeText text;
        TreeCalls.ReadString(system, id, &text);
        return world.Strings.Get(text);
    }

    /// <summary>The native pool reuses numbers after it has been swept.</summary>
    void CatchUp()
    {
        if (epoch != *nativeEpoch)
        {
            epoch = *nativeEpoch;
            ids = default;
            Array.Clear(texts);
        }
    }

    readonly record struct Known<T>(string? Text, T Number);

    [InlineArray(Size)]
    struct Table<T>
    {
        Known<T> first;
    }
}
