using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics.X86;

namespace CreatorEngine.Hosting;

/// <summary>
/// The world that this thread is inside of. Reading a thread-static field is a call, so one thread at a time also
/// claims a shortcut: code that runs just below the claimed stack address can only be on that thread.
/// </summary>
internal static unsafe class GameThread
{
    /// <summary>No more than <see cref="RuntimeHelpers.TryEnsureSufficientExecutionStack"/> vouches for.</summary>
    const nuint ClaimedBytes = 64 * 1024;

    /// <summary>The lowest address of the claim, or 0.</summary>
    static nuint claimedStack;
    static SharedMemory* claimedMemory;

    // Copies of its members, which spare the transforms of scripts a load for each.
    static PositionSlot* positions;
    static RotationAndScale* rotationsAndScales;
    static byte* moved;

    /// <summary>It may lag behind, since the table only grows.</summary>
    static uint slotCount;

    [ThreadStatic]
    static bool hasClaim;

    /// <summary>Null on every thread but one that a world has entered.</summary>
    [field: ThreadStatic]
    public static ScriptWorld? World { get; private set; }

    /// <summary>It throws outside a world.</summary>
    public static SharedMemory* Memory
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => IsWithin(claimedStack) ? claimedMemory : MemoryWithoutClaim();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining), SkipLocalsInit]
    public static bool IsWithin(nuint claim)
    {
        byte here;
        return (nuint)(&here) - claim < ClaimedBytes;
    }

    /// <summary>It throws outside a world.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool IsInside(ScriptWorld world) => ScriptWorld.Current == world;

    /// <summary>A part of an entity's local transform, after checking that it is alive. To change it, ask for it as moved.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static PositionSlot* PositionOf(Entity entity, bool isMoved)
    {
        PositionSlot* slot = positions + entity.Index;
        return IsAliveAtOnce(entity, slot, isMoved) ? slot : CheckedPosition(entity, isMoved);
    }

    /// <inheritdoc cref="PositionOf"/>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static RotationAndScale* RestOf(Entity entity, bool isMoved) =>
        IsAliveAtOnce(entity, positions + entity.Index, isMoved) ? rotationsAndScales + entity.Index : Check(entity, isMoved)->RotationsAndScales + entity.Index;

    /// <summary>A hint, which is wasted on a thread without the claim.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void FetchPosition(nuint index) => Sse.Prefetch0(positions + index);

    /// <summary>Null leaves managed code.</summary>
    public static void Enter(ScriptWorld? world)
    {
        World?.ClaimedStack = 0;
        World = world;
        byte here;
        if (world is not null)
        {
            hasClaim = hasClaim
                || (RuntimeHelpers.TryEnsureSufficientExecutionStack() && Interlocked.CompareExchange(ref claimedStack, (nuint)(&here) - ClaimedBytes, 0) == 0);
            if (hasClaim)
            {
                Claim(world.Memory);
                world.ClaimedStack = claimedStack;
            }
        }
        else if (hasClaim)
        {
            hasClaim = false;
            Volatile.Write(ref claimedStack, 0);
        }
    }

    [DoesNotReturn]
    public static void ThrowOutside() => throw new InvalidOperationException(
        "the world can be used only on the game thread, and this code runs on another; "
        + "await the other thread's result from a script, without ConfigureAwait(false), and use the world after that");

    [MethodImpl(MethodImplOptions.NoInlining)]
    static SharedMemory* MemoryWithoutClaim() => ScriptWorld.Current.Memory;

    /// <summary>False where <see cref="Check"/> must decide.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static bool IsAliveAtOnce(Entity entity, PositionSlot* slot, bool isMoved)
    {
        if (!IsWithin(claimedStack) || entity.Index >= slotCount || slot->Generation != entity.Generation)
        {
            return false;
        }
        if (isMoved)
        {
            byte* states = moved;
            states[entity.Index] = states[0] = 1;
        }
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static PositionSlot* CheckedPosition(Entity entity, bool isMoved) => Check(entity, isMoved)->Positions + entity.Index;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static SharedMemory* Check(Entity entity, bool isMoved)
    {
        SharedMemory* memory = SharedMemory.Of(entity);
        if (hasClaim)
        {
            slotCount = *memory->SlotCount;
        }
        if (isMoved)
        {
            memory->Moved[entity.Index] = memory->Moved[0] = 1;
        }
        return memory;
    }

    static void Claim(SharedMemory* memory)
    {
        claimedMemory = memory;
        slotCount = *memory->SlotCount;
        positions = memory->Positions;
        rotationsAndScales = memory->RotationsAndScales;
        moved = memory->Moved;
    }
}
