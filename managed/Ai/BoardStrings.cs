namespace CreatorEngine.Hosting;

/// <summary>Remembers, by reference, the native number of each string value, so that a literal costs next to nothing.</summary>
internal sealed unsafe class BoardStrings(WorldBridge world, nint system)
{
    readonly uint* nativeEpoch = TreeCalls.StringEpoch(system);
    StringTable<uint> ids;
    string?[] texts = [];
    uint epoch;

    public uint IdOf(string text)
    {
        CatchUp();
        ref KnownString<uint> known = ref ids[StringTable.PlaceOf(text)];
        if (!ReferenceEquals(known.Text, text))
        {
            using var bytes = new Utf8(text, stackalloc byte[Utf8.StackSize]);
            known = new KnownString<uint>(text, TreeCalls.Intern(system, bytes.Text));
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

    public void Forget()
    {
        epoch = *nativeEpoch;
        ids = default;
        Array.Clear(texts);
    }

    string Fetch(uint id)
    {
        NativeText text;
        TreeCalls.ReadString(system, id, &text);
        return world.Read(text);
    }

    /// <summary>The native pool reuses numbers after it has been swept.</summary>
    void CatchUp()
    {
        if (epoch != *nativeEpoch)
        {
            Forget();
        }
    }
}
