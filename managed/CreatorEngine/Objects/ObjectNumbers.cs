using System.Runtime.CompilerServices;

namespace CreatorEngine.Objects;

/// <summary>Numbers objects from 1, and remembers where each was first found. It keeps its memory from one use to the next.</summary>
internal sealed class ObjectNumbers
{
    Entry[] objects;

    /// <summary>An open hash table, at most half full.</summary>
    Slot[] slots;

    public ObjectNumbers(int expected)
    {
        objects = new Entry[BitOperations.RoundUpToPowerOf2((uint)expected + 256)];
        slots = new Slot[2 * objects.Length];
    }

    public int Count { get; private set; }

    /// <summary>
    /// Whether objects are found by their addresses, which is several times as fast as giving each a hash code. Change it
    /// only while it is empty. After a collection it may miss an object that has moved, but never finds a wrong one.
    /// </summary>
    public bool GoesByAddress { get; set; }

    public object this[int number] => objects[number].Value;

    /// <summary>The number of its first holder, or 0, and which of that one's values it is.</summary>
    public (int Holder, int Slot) OriginOf(int number) => (objects[number].Holder & int.MaxValue, objects[number].Slot);

    /// <summary>Whether <see cref="Number"/> was given it more than once.</summary>
    public bool IsShared(int number) => objects[number].Holder < 0;

    public void Clear()
    {
        if (Count > 0)
        {
            Array.Clear(objects, 0, Count + 1);
            Array.Clear(slots);
            Count = 0;
        }
    }

    /// <summary>Gives it the next number unless it has one.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int Number(object value, int holder, int slot)
    {
        int number = Find(value, out int hash, out int place);
        if (number != 0)
        {
            objects[number].Holder |= int.MinValue;
            return number;
        }
        slots[place] = new(hash, Count + 1);
        return Append(value, holder, slot);
    }

    /// <summary>0 if it has none.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int Find(object value) => Find(value, out _, out _);

    /// <summary>Gives the next number to something that is never looked for.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int Append(object value, int holder, int slot)
    {
        int number = ++Count;
        ref Entry entry = ref objects[number];
        (entry.Value, entry.Holder, entry.Slot) = (value, holder, slot);
        if (number == objects.Length - 1)
        {
            Grow();
        }
        return number;
    }

    /// <summary>Starts to fetch an object, if there is one of that number.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Prefetch(int number) => FieldOffsets.Prefetch(number <= Count ? objects[number].Value : null);

    /// <summary>Objects that lie side by side get places side by side, and so share the table's cache lines too.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static int HashOf(nuint position) => (int)(((ulong)(position >> 6) * 0x9e3779b97f4a7c15) >> 32) + (int)(position & 63);

    /// <summary>Behaviours are most of a large game's objects, and their components' numbers save giving them hash codes.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    int Find(object value, out int hash, out int place)
    {
        Slot[] table = slots;
        hash = GoesByAddress ? HashOf(Unsafe.As<object, nuint>(ref value) >> 3)
            : value is Behaviour { Ref: { Index: > 0 } component } ? HashOf(((nuint)component.Generation << 26) + (4 * component.Index))
            : RuntimeHelpers.GetHashCode(value);
        for (place = hash & (table.Length - 1); table[place] is { Number: not 0 } slot; place = (place + 1) & (table.Length - 1))
        {
            if (slot.Hash == hash && objects[slot.Number].Value == value)
            {
                return slot.Number;
            }
        }
        return 0;
    }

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

    struct Entry
    {
        public object Value;

        /// <summary>Its highest bit tells that the object is shared.</summary>
        public int Holder;
        public int Slot;
    }
}
