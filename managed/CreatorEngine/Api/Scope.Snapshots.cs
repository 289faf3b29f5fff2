using CreatorEngine.Hosting;
using CreatorEngine.Objects;

namespace CreatorEngine;

public sealed partial class Scope : IReconnected
{
    void IReconnected.Reconnect(WorldBridge world) => (waits, calls) = (waits ?? [], calls ?? []);

    /// <summary>Takes a restored wait back. False if it has it already.</summary>
    internal bool Readmit(Wait wait)
    {
        if (wait.PlaceInScope is not { List: null } place)
        {
            return false;
        }
        waits.AddLast(place);
        return true;
    }

    /// <summary>Ends it for a restore, without running any of the game's code. Threads that watch its token stop. Gives its clean-ups.</summary>
    internal IReadOnlyList<Cleanup> Abandon()
    {
        const int Cancelled = 2;
        (ended, Owner.Retired) = (true, true);
        if (source is not null)
        {
            Volatile.Write(ref FieldOffsets.At<int>(source, FieldOffsets.Of(typeof(CancellationTokenSource).GetField("_state", Reflect.OwnInstance)!)), Cancelled);
        }
        return Cleanups;
    }
}
