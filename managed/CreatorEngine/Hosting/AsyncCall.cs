using System.Runtime.CompilerServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Hosting;

/// <summary>
/// An async method of a script assembly that has had to wait. What it awaits knows only this object, which is the
/// engine's, so its state machine can be replaced by one of newer code, or made to unwind.
/// </summary>
[Saved]
internal sealed class AsyncCall : IReconnected, IInterruptible
{
    /// <summary>A loop that swallows its cancellation is left after so many tries.</summary>
    const int MostCancellations = 64;

    [Bookkeeping]
    Action? resume;

    /// <summary>Null for a call that no world has started.</summary>
    [Bookkeeping]
    Awaits? awaits;

    [Bookkeeping]
    ExecutionContext? flow;

    bool isWaiting;
    bool canThrow;
    bool isCancelled;

    public AsyncCall(Task? result)
    {
        Result = result;
        PlaceInWorld = new(this);
    }

    /// <summary>Whether the call that this thread is running has been cancelled.</summary>
    [field: ThreadStatic]
    public static bool IsUnwinding { get; private set; }

    /// <summary>Null once it has returned.</summary>
    public IAsyncStateMachine? Machine { get; private set; }

    /// <summary>Null if it awaits something that is no task.</summary>
    public Task? Awaited { get; private set; }

    /// <summary>Null for an async void method.</summary>
    public Task? Result { get; }

    /// <summary>That of the script whose method it is. Other code belongs to no scope.</summary>
    public Scope? Scope { get; private set; }

    /// <summary>The script that answers for what it throws: its own, else the one that called it.</summary>
    public Script? Answerable { get; private set; }

    /// <summary>Whether it has run on another thread, where the engine cannot stop or replace it.</summary>
    public bool IsAway { get; private set; }

    [field: Bookkeeping]
    public LinkedListNode<AsyncCall> PlaceInWorld { get; private set; }

    [field: Bookkeeping]
    public LinkedListNode<AsyncCall>? PlaceInScope { get; set; }

    public void Begin(IAsyncStateMachine machine)
    {
        Machine = machine;
        if (GameThread.World is not { } world)
        {
            awaits = LiveWorlds.Starter?.Awaits;
            Leave();
            return;
        }
        Script? owner = StateMachines.OwnerOf(machine, world.AnswerableScript);
        (awaits, Scope, Answerable) = (world.Awaits, owner?.Scope, owner ?? world.AnswerableScript);
    }

    /// <summary>Gives what the awaiter must call when it is done, or null if the call is not to go on.</summary>
    public Action? Await<TAwaiter>(ref TAwaiter awaiter)
    {
        (Awaited, canThrow) = (StateMachines.TaskOf(ref awaiter), StateMachines.CanMakeThrow<TAwaiter>());
        (isWaiting, flow) = (true, ExecutionContext.Capture());
        if (IsAway)
        {
            return resume ??= Resume;
        }
        if (!isCancelled && Scope?.HasEnded != true)
        {
            awaits!.Enlist(this);
            return resume ??= Resume;
        }
        Cancel();
        return null;
    }

    /// <summary>Has its await throw a cancellation, so that only its <c>finally</c> blocks run.</summary>
    public void Cancel() => Cancel(isAwaiterDone: false);

    /// <summary>For a restore: it never goes on, and not even its <c>finally</c> blocks run.</summary>
    public void Abandon() => isCancelled = true;

    public void Reconnect(WorldBridge world) => (awaits, PlaceInWorld) = (awaits ?? ScriptWorld.Current.Awaits, PlaceInWorld ?? new(this));

    public void Interrupt()
    {
        if (Machine is not null)
        {
            Cancel();
            return;
        }
        Abandon();
        Tasks.TryCancel(Result);
    }

    public void Delist()
    {
        PlaceInWorld.List?.Remove(PlaceInWorld);
        PlaceInScope?.List?.Remove(PlaceInScope);
    }

    public void Finish()
    {
        (Machine, Awaited, flow) = (null, null, null);
        if (!IsAway)
        {
            Delist();
        }
        else
        {
            awaits?.CountWorkElsewhere(-1);
            if (PlaceInWorld.List is not null)
            {
                awaits!.PostFromEngine(Delist);
            }
        }
    }

    /// <param name="isAwaiterDone">A custom awaiter cannot be made to throw, but the scope's end has just ended it.</param>
    void Cancel(bool isAwaiterDone)
    {
        lock (awaits!.Pause)
        {
            // A call that is running now sees at its next await that its scope has ended.
            if (isCancelled || IsAway || !isWaiting)
            {
                return;
            }
            isCancelled = true;
        }
        for (int tries = 0; isWaiting && tries < MostCancellations; tries++)
        {
            if (!canThrow && !(isAwaiterDone && tries == 0))
            {
                break;
            }
            StateMachines.MakeAwaitThrow(Machine!);
            Step();
        }
        if (Machine is not null)
        {
            Finish();
            Tasks.TryCancel(Result);
        }
    }

    [Saved]
    void Resume()
    {
        if (!IsAway && GameThread.World?.Awaits != awaits)
        {
            lock (awaits!.Pause)
            {
                if (!isCancelled)
                {
                    Leave();
                }
            }
        }
        // A swap may have put another task in the place of the one that calls.
        if (isCancelled || Awaited is { IsCompleted: false })
        {
            return;
        }
        if (IsAway)
        {
            MoveNext();
        }
        else if (Scope?.HasEnded ?? (awaits!.IsReleasing && Awaited is Task<Task> { IsCompletedSuccessfully: true, Result.IsCanceled: true }))
        {
            Cancel(isAwaiterDone: awaits!.IsReleasing);
        }
        else if (Scope?.IsDoomed(ScriptWorld.Current) != true)
        {
            Step();
        }
    }

    void Leave()
    {
        IsAway = true;
        awaits?.CountWorkElsewhere(1);
    }

    void Step()
    {
        ScriptWorld world = ScriptWorld.Current;
        (Script? outer, bool wasUnwinding) = (world.Running, IsUnwinding);
        (world.Running, IsUnwinding) = (Answerable ?? outer, isCancelled);
        MoveNext();
        (world.Running, IsUnwinding) = (outer, wasUnwinding);
    }

    void MoveNext()
    {
        isWaiting = false;
        if (flow is null)
        {
            Machine!.MoveNext();
        }
        else
        {
            ExecutionContext.Run(flow, static machine => ((IAsyncStateMachine)machine!).MoveNext(), Machine);
        }
    }
}
