using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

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
    static EntitySlot* slots;
    static uint* slotCount;
    static LocalTransform* locals;
    static byte* moved;
    static uint* movedList;
    static uint* movedCount;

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

    /// <summary>The local transform of an entity, after checking that it is alive.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static LocalTransform* LocalOf(Entity entity)
    {
        nuint index = entity.Index;
        return IsWithin(claimedStack) && (uint)index < *slotCount && *(uint*)(slots + index) == entity.Generation ? locals + index : LocalWithoutClaim(entity);
    }

    /// <summary>The same, listed as moved.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static LocalTransform* Move(Entity entity)
    {
        nuint index = entity.Index;
        if (!IsWithin(claimedStack) || (uint)index >= *slotCount || *(uint*)(slots + index) != entity.Generation)
        {
            return MoveWithoutClaim(entity);
        }
        SharedMemory.ListAsMoved(index, moved, movedList, movedCount);
        return locals + index;
    }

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

    [MethodImpl(MethodImplOptions.NoInlining)]
    static LocalTransform* LocalWithoutClaim(Entity entity) => SharedMemory.Of(entity)->Locals + entity.Index;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static LocalTransform* MoveWithoutClaim(Entity entity)
    {
        SharedMemory* memory = SharedMemory.Of(entity);
        SharedMemory.ListAsMoved(entity.Index, memory->Moved, memory->MovedList, memory->MovedCount);
        return memory->Locals + entity.Index;
    }

    static void Claim(SharedMemory* memory)
    {
        claimedMemory = memory;
        slots = memory->Slots;
        slotCount = memory->SlotCount;
        locals = memory->Locals;
        moved = memory->Moved;
        movedList = memory->MovedList;
        movedCount = memory->MovedCount;
    }
}
