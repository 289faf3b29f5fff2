using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

/// <summary>A world's hot data, which scripts use in place. None of it moves while the world lives.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct SharedMemory
{
    public uint* SlotCount;
    public uint* Parents;
    public PositionSlot* Positions;
    public RotationAndScale* RotationsAndScales;
    public Matrix4x4* Matrices;
    public byte* Moved;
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
    public readonly bool IsAlive(Entity entity) => entity.Index < *SlotCount && Positions[entity.Index].Generation == entity.Generation;
}
