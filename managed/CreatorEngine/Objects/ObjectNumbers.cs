using System.Runtime.CompilerServices;

namespace CreatorEngine.Objects;

/// <summary>Numbers objects from 1, in the order in which they are added. It keeps its memory from one use to the next.</summary>
internal sealed class ObjectNumbers
{
    Entry[] objects = new Entry[256];

    /// <summary>An open hash table, at most half full.</summary>
    Slot[] slots = new Slot[512];

    public int Count { get; private set; }

    /// <summary>
    /// Whether objects are found by their addresses, which is several times as fast as giving each a hash code. Change it
    /// only while it is empty. After a collection it may miss an object that has moved, but never finds a wrong one.
    /// </summary>
    public bool GoesByAddress { get; set; }

    public object this[int number] => objects[number].Value;

    public void Clear()
    {
        Array.Clear(objects, 0, Count + 1);
        Array.Clear(slots);
        Count = 0;
    }

    /// <summary>Gives 0 if it has no number, and then the place to <see cref="Add"/> it at.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int Find(object value, out int hash, out int place)
    {
        Slot[] table = slots;
        hash = GoesByAddress ? HashOf(Unsafe.As<object, nuint>(ref value)) : RuntimeHelpers.GetHashCode(value);
        for (place = hash & (table.Length - 1); table[place] is { Number: not 0 } slot; place = (place + 1) & (table.Length - 1))
        {
            if (slot.Hash == hash && objects[slot.Number].Value == value)
            {
                return slot.Number;
            }
        }
        return 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int Add(object value, int hash, int place)
    {
        int number = ++Count;
        objects[number].Value = value;
        slots[place] = new(hash, number);
        if (number == objects.Length - 1)
        {
            Grow();
        }
        return number;
    }

    /// <summary>Objects that lie side by side get places side by side, and so share the table's cache lines too.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static int HashOf(nuint address) => (int)(((ulong)(address >> 9) * 0x9e3779b97f4a7c15) >> 32) + (int)((address >> 3) & 63);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Grow()
    {
        Array.Resize(ref objects, objects.Length * 2);
        var larger = new Slot[objects.Length * 2];
        foreach (Slot slot in slots)
        {
            int place = slot.Hash & (larger.Length - 1);
            while (slot.Number != 0 && larger[place].Number != 0)
            {
                place = (place + 1) & (larger.Length - 1);
            }
            if (slot.Number != 0)
            {
                larger[place] = slot;
            }
        }
        slots = larger;
    }

    readonly record struct Slot(int Hash, int Number);

    /// <summary>A store into an array of these needs no check of the type.</summary>
    struct Entry
    {
        public object Value;
    }
}
