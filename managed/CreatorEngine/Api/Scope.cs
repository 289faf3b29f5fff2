using CreatorEngine.Hosting;
using CreatorEngine.Objects;

namespace CreatorEngine;

/// <summary>
/// Owns what a script has under way. It ends when the script is destroyed or fails: its awaits are then cancelled,
/// which runs their <c>finally</c> blocks and reports nothing. Awaits resume on the game thread, after <c>Update</c>.
/// </summary>
public sealed unsafe partial class Scope
{
    const int MostLateWaits = 64;

    [Bookkeeping]
    LinkedList<Wait> waits = [];

    [Bookkeeping]
    LinkedList<AsyncCall> calls = [];

    int lateWaits;
    List<Cleanup>? cleanups;
    CancellationTokenSource? source;
    bool ended;

    internal Scope(Script owner)
    {
        Owner = owner;
        ended = owner.Retired || owner.Faulted;
    }

    /// <summary>Cancelled when the scope ends. Pass it to other asynchronous work.</summary>
    public CancellationToken Token => ended ? new CancellationToken(canceled: true) : LazyInitializer.EnsureInitialized(ref source).Token;

    internal Script Owner { get; }

    internal bool HasEnded => ended;

    internal bool HasToken => source is not null;

    internal bool IsAwaiting => calls.Count + waits.Count > 0;

    internal IReadOnlyList<Cleanup> Cleanups => cleanups ?? [];

    /// <summary>Waits for game time, so it stands still while <see cref="Time.TimeScale"/> is 0.</summary>
    public Task Delay(float seconds)
    {
        if (float.IsNaN(seconds))
        {
            throw new ArgumentOutOfRangeException(nameof(seconds), "a delay must be a number");
        }
        Awaits awaits = ScriptWorld.Current.Awaits;
        var wait = new Wait(this);
        if (Admit(wait))
        {
            awaits.AddTimer(wait, seconds);
        }
        return wait.Task;
    }

    public Task NextFrame() => Poll(new Wait(this) { Frame = Time.FrameCount + 1 });

    /// <summary>Asks once a frame, after <c>Update</c>, until the answer is true. What the condition throws, the await throws.</summary>
    public Task WaitUntil(Func<bool> condition)
    {
        ArgumentNullException.ThrowIfNull(condition);
        return Poll(new Wait(this) { Condition = condition });
    }

    /// <summary>Runs an action when the scope ends, or at once if it has. The newest runs first.</summary>
    public void RegisterCleanup(Action cleanup)
    {
        ArgumentNullException.ThrowIfNull(cleanup);
        Register(new Cleanup(cleanup));
    }

    /// <summary>Subscribes until the scope ends: <c>Scope.Subscribe(h => door.Opened += h, h => door.Opened -= h, OnOpened)</c>.</summary>
    public void Subscribe<THandler>(Action<THandler> add, Action<THandler> remove, THandler handler) where THandler : Delegate
    {
        _ = ScriptWorld.Current;
        if (!ended)
        {
            add(handler);
            (cleanups ??= []).Add(new Subscription<THandler>(add, remove, handler));
        }
    }

    /// <inheritdoc cref="Subscribe{THandler}"/>
    public void Subscribe(Action<Action> add, Action<Action> remove, Action handler) => Subscribe<Action>(add, remove, handler);

    /// <summary>Disposes something when the scope ends, and gives it back.</summary>
    public T Own<T>(T resource) where T : IDisposable
    {
        ArgumentNullException.ThrowIfNull(resource);
        Register(new OwnedResource(resource));
        return resource;
    }

    /// <summary>Whether the owner is marked for destruction, and so gets no more ticks of any kind.</summary>
    internal bool IsDoomed(ScriptWorld world) => Owner is Behaviour behaviour
        ? ComponentCalls.IsMarked(world.Native, behaviour.Ref) != 0
        : EntityCalls.IsMarked(world.Native, Owner.Owner) != 0;

    internal void Forget(Wait wait) => waits.Remove(wait.PlaceInScope!);

    internal static void Cancel(Wait wait)
    {
        wait.PlaceInScope!.List?.Remove(wait.PlaceInScope);
        wait.Tween?.Stop();
        wait.TrySetCanceled();
    }

    internal void Enlist(AsyncCall call) => calls.AddLast(call.PlaceInScope ??= new(call));

    internal void End(ScriptWorld world)
    {
        if (ended)
        {
            return;
        }
        ended = true;
        if (waits.Count > 0)
        {
            world.Awaits.Release(Owner, waits.Count, CancelWaits);
        }
        CancelToken(world);
        if (calls.Count > 0)
        {
            world.Awaits.Release(Owner, 0, () => Array.ForEach([.. calls], call => call.Cancel()));
        }
        while (cleanups is [.., var newest])
        {
            CleanUp(world, newest);
        }
    }

    /// <summary>Lets a script go on after a reload has switched it on again, or has ended what it had under way.</summary>
    internal void Reopen() => (ended, lateWaits) = (Owner.Retired, 0);

    /// <summary>Unless the scope has ended, <see cref="Token"/> is a new one afterwards.</summary>
    internal void CancelToken(ScriptWorld world)
    {
        if (Interlocked.Exchange(ref source, null) is { } cancelled)
        {
            world.Awaits.Release(Owner, 0, cancelled.Cancel);
        }
    }

    internal void CleanUp(ScriptWorld world, Cleanup cleanup)
    {
        if (cleanups?.LastIndexOf(cleanup) is >= 0 and int index)
        {
            cleanups.RemoveAt(index);
            world.Awaits.Release(Owner, 0, cleanup.Run);
        }
    }

    internal Task Poll(Wait wait)
    {
        Awaits awaits = ScriptWorld.Current.Awaits;
        if (Admit(wait))
        {
            awaits.AddPolled(wait);
        }
        return wait.Task;
    }

    void Register(Cleanup cleanup)
    {
        _ = ScriptWorld.Current;
        if (ended)
        {
            cleanup.Run();
        }
        else
        {
            (cleanups ??= []).Add(cleanup);
        }
    }

    bool Admit(Wait wait)
    {
        if (ended)
        {
            Refuse(wait);
            return false;
        }
        wait.PlaceInScope = waits.AddLast(wait);
        return true;
    }

    /// <summary>
    /// A loop that does not see a cancellation must still stop. One around <c>Task.WhenAny</c> is unwound by a throw,
    /// and one that catches everything is at last left waiting.
    /// </summary>
    void Refuse(Wait wait)
    {
        if (++lateWaits > MostLateWaits)
        {
            return;
        }
        ScriptWorld world = ScriptWorld.Current;
        if (world.Awaits.IsReleasing && world.Running == Owner)
        {
            throw new OperationCanceledException(Token);
        }
        wait.SetCanceled();
    }

    void CancelWaits()
    {
        while (waits.First is { } first)
        {
            Cancel(first.Value);
        }
    }
}
