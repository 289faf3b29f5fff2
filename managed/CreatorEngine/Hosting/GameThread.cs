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

    static nuint claimedStack;
    static SharedMemory* claimedMemory;

    [ThreadStatic]
    static bool hasClaim;

    /// <summary>Null on every thread but one that a world has entered.</summary>
    [field: ThreadStatic]
    public static ScriptWorld? World { get; private set; }

    /// <summary>It throws outside a world.</summary>
    public static SharedMemory* Memory
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining), SkipLocalsInit]
        get
        {
            byte here;
            return claimedStack - (nuint)(&here) < ClaimedBytes ? claimedMemory : MemoryWithoutClaim();
        }
    }

    /// <summary>Null leaves managed code.</summary>
    public static void Enter(ScriptWorld? world)
    {
        World = world;
        byte here;
        if (world is not null)
        {
            hasClaim = hasClaim
                || (RuntimeHelpers.TryEnsureSufficientExecutionStack() && Interlocked.CompareExchange(ref claimedStack, (nuint)(&here), 0) == 0);
            if (hasClaim)
            {
                claimedMemory = world.Memory;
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
}
