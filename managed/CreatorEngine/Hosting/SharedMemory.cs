using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

/// <summary>A world's hot data, which scripts use in place. None of it moves while the world lives.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct SharedMemory
{
    public EntitySlot* Slots;
    public uint* SlotCount;
    public uint* Parents;
    public LocalTransform* Locals;
    public Matrix4x4* Matrices;
    public byte* Moved;
    public uint* MovedList;
    public uint* MovedCount;
    public byte* Ticking;
    public TimeRecord* Time;
    public ulong* Random;

    /// <summary>That of the world which this thread is running.</summary>
    public static SharedMemory* Current
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => GameThread.Memory;
    }

    /// <summary><see cref="Current"/>, after checking that the entity is alive.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static SharedMemory* Of(Entity entity)
    {
        SharedMemory* memory = Current;
        if (!memory->IsAlive(entity))
        {
            DeadEntityException.Throw(entity);
        }
        return memory;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly bool IsAlive(Entity entity) => entity.Index < *SlotCount && Slots[entity.Index].Generation == entity.Generation;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void ListAsMoved(nuint index, byte* moved, uint* list, uint* count)
    {
        uint state = moved[index];
        if ((state & 1) == 0)
        {
            moved[index] = (byte)(state | 1);
            nuint place = *count;
            list[place] = (uint)index;
            *count = (uint)place + 1;
        }
    }
}
