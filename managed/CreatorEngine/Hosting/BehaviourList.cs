using System.ComponentModel;
using System.Runtime.CompilerServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>The behaviours of one class, oldest first, with gaps where some were released.</summary>
internal sealed class BehaviourList(string name, uint typeIndex)
{
    Behaviour?[] items = [];
    uint[] entities = [];
    HotAddresses[] hot = [];
    int gaps;
    int quietTicks;
    long removed;
    long removedAtLastTick;

    public string Name => name;
    public uint TypeIndex => typeIndex;

    /// <summary>Null while the class does not exist.</summary>
    public ScriptClass? Class { get; set; }

    public Behaviour?[] Items => items;

    /// <summary>The entity index of each item, to fetch its data without touching its object.</summary>
    public uint[] Entities => entities;

    /// <summary>Whether so many have come and gone that the order of age is no longer that of memory.</summary>
    public bool IsScattered => Count > 1000 && removed > Count / 8;

    /// <summary>By item: native memory that it has used through views, for prefetching. Empty until one has.</summary>
    public HotAddresses[] Hot => hot;

    public int Count { get; private set; }

    /// <summary>Null if out of range, as it may be for another thread.</summary>
    public Behaviour? At(int slot) => items is var seen && (uint)slot < (uint)seen.Length ? seen[slot] : null;

    public int Reserve(Entity entity)
    {
        Arrays.Fit(ref items, Count);
        Arrays.Fit(ref entities, Count);
        entities[Count] = entity.Index;
        if (hot.Length != 0)
        {
            Arrays.Fit(ref hot, Count);
            hot[Count] = default;
        }
        return Count++;
    }

    public void Clear()
    {
        Array.Clear(items, 0, Count);
        (Count, gaps, removed, removedAtLastTick) = (0, 0, 0, 0);
    }

    /// <summary>An item's first few addresses are kept.</summary>
    public void NoteHot(int slot, nint address)
    {
        Arrays.Fit(ref hot, Count - 1);
        Span<nint> known = hot[slot];
        if (known.IndexOf(0) is >= 0 and int free)
        {
            known[free] = address;
        }
    }

    public void Remove(int slot, bool compact)
    {
        items[slot] = null;
        removed++;
        if (++gaps > Count / 8 && compact)
        {
            Compact();
        }
    }

    /// <summary>Closes the last gaps once removals have stopped, since each costs a mispredicted branch in every tick.</summary>
    public void PrepareTick()
    {
        if (removed != removedAtLastTick)
        {
            (removedAtLastTick, quietTicks) = (removed, 0);
        }
        else if (gaps > Count / 128 && ++quietTicks > 30)
        {
            Compact();
        }
    }

    void Compact()
    {
        int kept = 0;
        for (int i = 0; i < Count; i++)
        {
            if (items[i] is { } script)
            {
                entities[kept] = entities[i];
                if (hot.Length != 0)
                {
                    hot[kept] = hot[i];
                }
                items[script.Slot = kept++] = script;
            }
        }
        Array.Clear(items, kept, Count - kept);
        Count = kept;
        gaps = 0;
    }
}

[InlineArray(3)]
internal struct HotAddresses
{
    nint first;
}

/// <summary>Holds the place of a behaviour whose class is gone, or whose constructor threw.</summary>
internal sealed class MissingBehaviour(string className) : Behaviour, IPlaceholder
{
    public string ClassName => className;

    /// <summary>The values of its file, if it never had an object to hold them.</summary>
    [field: NotSaved]
    public List<KeptSetting> Settings => field ??= [];
}

[EditorBrowsable(EditorBrowsableState.Never)]
public static class Arrays
{
    /// <summary>Grows an array, by doubling, until it has this index.</summary>
    public static void Fit<T>(ref T[] array, int index)
    {
        if (index >= array.Length)
        {
            Array.Resize(ref array, Math.Max(index + 1, array.Length * 2));
        }
    }
}
