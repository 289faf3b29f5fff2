namespace CreatorEngine.Hosting;

/// <summary>All that a world will run later, as a snapshot holds it.</summary>
[Saved]
internal sealed record PendingWork(AsyncCall?[] Calls, Wait?[] Timers, Wait?[] Polled, Posted?[] Posted);

internal sealed unsafe partial class Awaits
{
    /// <summary>Setting it drops what was pending, without running any of it. What the engine has posted stays.</summary>
    public PendingWork? State
    {
        get
        {
            static bool IsPending(Wait wait) => !wait.Task.IsCompleted;
            lock (gate)
            {
                return new([.. calls], [.. timers.UnorderedItems.Select(timer => timer.Element).Where(IsPending)], [.. polled.Where(IsPending)], [.. posted.Where(work => !work.IsEngines)]);
            }
        }
        set
        {
            DropPending();
            foreach (AsyncCall? call in value?.Calls ?? [])
            {
                if (call is { Machine: not null })
                {
                    Enlist(call);
                }
            }
            List<(Wait? Wait, bool IsTimer)> waits = [.. (value?.Timers ?? []).Select(wait => (wait, true)), .. (value?.Polled ?? []).Select(wait => (wait, false))];
            foreach ((Wait? wait, bool isTimer) in waits.Where(each => each.Wait is { Task: not null, Scope.Owner: not null }).OrderBy(each => each.Wait!.Order))
            {
                if (wait!.Scope.Readmit(wait))
                {
                    Add(wait, isTimer);
                }
            }
            foreach (Posted? work in value?.Posted ?? [])
            {
                if (work is not null)
                {
                    Enqueue(work);
                }
            }
        }
    }

    void DropPending()
    {
        // A timer or a thread may still call them.
        lock (Pause)
        {
            foreach (AsyncCall call in calls)
            {
                call.Abandon();
            }
        }
        calls.Clear();
        timers.Clear();
        polled.Clear();
        cancelled = 0;
        lock (gate)
        {
            Posted[] kept = [.. posted.Where(work => work.IsEngines)];
            posted.Clear();
            Array.ForEach(kept, posted.Enqueue);
        }
    }
}
