using System.Runtime.ExceptionServices;

namespace CreatorEngine.Hosting;

/// <summary>One await of a <see cref="Scope"/>.</summary>
internal sealed class Wait(Scope scope) : TaskCompletionSource
{
    public Scope Scope => scope;

    /// <summary>The first frame in which it may end.</summary>
    public ulong Frame { get; init; }

    public Func<bool>? Condition { get; init; }
    public LinkedListNode<Wait>? PlaceInScope { get; set; }
}

/// <summary>Resumes a world's awaits on the game thread: those of scopes in game time, and those that other threads post.</summary>
internal sealed unsafe class Awaits
{
    /// <summary>Absorbs the rounding of a delay given as a float, so that 0.1 s is six frames of 1/60 s.</summary>
    const double RelativeTolerance = 1e-6;

    /// <summary>The script that started the async void method which is running. It must not pin replaced code.</summary>
    static readonly AsyncLocal<WeakReference<Script>?> Starter = new();

    readonly record struct Posted(SendOrPostCallback Callback, object? State, Script? Owner, GameContext? Context);

    readonly ScriptWorld world;
    readonly Signals* signals;
    readonly Lock gate = new();
    readonly Queue<Posted> posted = [];
    readonly PriorityQueue<Wait, (double Due, long Order)> timers = new();
    readonly List<Wait> polled = [];
    readonly List<Wait> due = [];
    GameContext context;
    long order;
    int cancelled;
    bool closed;
    /// <summary>Set while a scope ends: what it posts runs at once.</summary>
    Queue<Posted>? releasing;

    public Awaits(ScriptWorld owner, Signals* shared)
    {
        world = owner;
        signals = shared;
        context = new GameContext(this);
    }

    public SynchronizationContext Context => context;

    /// <summary>Whether a scope is ending, and the code that waited for it is running.</summary>
    public bool IsReleasing => releasing is not null;

    /// <summary>The state of the posted work that is running, for the watchdog.</summary>
    public object? Resuming { get; private set; }

    public void AddTimer(Wait wait, float seconds)
    {
        timers.Enqueue(wait, (world.Memory->Time->Elapsed + (seconds * (1 - RelativeTolerance)), order++));
        signals->Waiting = 1;
    }

    public void AddPolled(Wait wait)
    {
        polled.Add(wait);
        signals->Waiting = 1;
    }

    /// <summary>Runs an action in the next frame, whatever is reloaded meanwhile. Any thread may call it.</summary>
    public void PostFromEngine(Action action) => Enqueue(new Posted(static state => ((Action)state!)(), action, null, null));

    /// <summary>Ends the waits that were due when the step began, then runs what was posted.</summary>
    public void Resume()
    {
        TimeRecord* time = world.Memory->Time;
        while (timers.TryPeek(out _, out var key) && key.Due <= time->Elapsed)
        {
            due.Add(timers.Dequeue());
        }
        int timed = due.Count;
        due.AddRange(polled);
        polled.Clear();
        int kept = 0;
        for (int i = 0; i < due.Count; i++)
        {
            if (!TryFinish(due[i], time->Frame) && i >= timed)
            {
                due[kept++] = due[i];
            }
        }
        due.RemoveRange(kept, due.Count - kept);
        polled.InsertRange(0, due);
        due.Clear();

        RunPosted();
        lock (gate)
        {
            signals->Waiting = timers.Count + polled.Count + posted.Count > 0 ? 1u : 0u;
        }
    }

    /// <summary>Runs a scope's cancellation, and the continuations that it releases, as code of the scope's owner.</summary>
    public void Release(Script owner, int waits, Action cancel)
    {
        Queue<Posted>? outerQueue = releasing;
        Script? outer = world.Running;
        releasing = [];
        Run(new Posted(static state => ((Action)state!)(), cancel, null, null), owner);
        while (releasing.TryDequeue(out Posted next))
        {
            Run(next, owner);
        }
        releasing = outerQueue;
        world.Running = outer;
        if ((cancelled += waits) > 64 + (timers.Count / 2))
        {
            DropCancelled();
        }
    }

    /// <summary>Makes sure that nothing which replaced code awaited is ever resumed.</summary>
    /// <returns>How many async void calls were still under way.</returns>
    public int EndGeneration()
    {
        int dropped = context.CallsUnderWay;
        DropCancelled();
        List<Posted> kept;
        lock (gate)
        {
            context = new GameContext(this);
            kept = [.. posted.Where(each => each.Context is null)];
            posted.Clear();
        }
        SynchronizationContext.SetSynchronizationContext(context);
        kept.ForEach(each => Run(each, null));
        return dropped;
    }

    public void Close()
    {
        EndGeneration();
        lock (gate)
        {
            closed = true;
        }
    }

    /// <summary>False if it must go on waiting.</summary>
    bool TryFinish(Wait wait, ulong frame)
    {
        if (wait.Task.IsCompleted || wait.Scope.IsDoomed(world))
        {
            return true;
        }
        world.Running = wait.Scope.Owner;
        Exception? failure = null;
        try
        {
            if (frame < wait.Frame || wait.Condition?.Invoke() == false)
            {
                return false;
            }
        }
        catch (Exception problem)
        {
            failure = problem;
        }
        wait.Scope.Forget(wait);
        _ = failure is null ? wait.TrySetResult() : wait.TrySetException(failure);
        return true;
    }

    void DropCancelled()
    {
        var live = timers.UnorderedItems.Where(each => !each.Element.Task.IsCompleted).ToList();
        timers.Clear();
        timers.EnqueueRange(live);
        polled.RemoveAll(wait => wait.Task.IsCompleted);
        cancelled = 0;
    }

    /// <summary>What is posted meanwhile waits for the next frame, so that a loop of <c>Task.Yield</c> ends each frame.</summary>
    void RunPosted()
    {
        int count;
        lock (gate)
        {
            count = posted.Count;
        }
        for (int i = 0; i < count; i++)
        {
            Posted next;
            lock (gate)
            {
                next = posted.Dequeue();
            }
            Resuming = next.State;
            Run(next, next.Owner);
        }
        Resuming = null;
    }

    void Run(in Posted work, Script? owner)
    {
        world.Running = owner;
        try
        {
            work.Callback(work.State);
        }
        catch (Exception problem)
        {
            Fail(problem, owner);
        }
    }

    void Fail(Exception problem, Script? owner)
    {
        if (problem is not OperationCanceledException)
        {
            world.Faults.Report(problem, owner, owner is null ? "an async method" : null);
        }
    }

    static Script? Target(WeakReference<Script>? reference) => reference is not null && reference.TryGetTarget(out Script? script) ? script : null;

    void Post(GameContext through, SendOrPostCallback callback, object? state)
    {
        bool onGameThread = GameThread.World == world;
        if (state is ExceptionDispatchInfo thrown)
        {
            // An async void method ends like this.
            WeakReference<Script>? starter = Starter.Value;
            if (onGameThread)
            {
                Fail(thrown.SourceException, Target(starter) is { Retired: false } live ? live : world.RunningScript);
            }
            else
            {
                PostFromEngine(() => Fail(thrown.SourceException, Target(starter)));
            }
        }
        else if (onGameThread && releasing is not null)
        {
            releasing.Enqueue(new Posted(callback, state, null, through));
        }
        else
        {
            Enqueue(new Posted(callback, state, onGameThread ? world.RunningScript : null, through));
        }
    }

    void Enqueue(Posted work)
    {
        lock (gate)
        {
            if (!closed && (work.Context is null || work.Context == context))
            {
                posted.Enqueue(work);
                Volatile.Write(ref signals->Waiting, 1);
            }
        }
    }

    /// <summary>Each generation of code has its own, so that old continuations can be told from new.</summary>
    sealed class GameContext(Awaits awaits) : SynchronizationContext
    {
        int callsUnderWay;

        public int CallsUnderWay => Volatile.Read(ref callsUnderWay);

        public override SynchronizationContext CreateCopy() => this;

        public override void OperationCompleted() => Interlocked.Decrement(ref callsUnderWay);

        public override void OperationStarted()
        {
            Interlocked.Increment(ref callsUnderWay);
            if (GameThread.World?.RunningScript is { } script)
            {
                Starter.Value = new WeakReference<Script>(script);
            }
        }

        public override void Post(SendOrPostCallback d, object? state) => awaits.Post(this, d, state);

        public override void Send(SendOrPostCallback d, object? state)
        {
            if (GameThread.World != awaits.world)
            {
                throw new NotSupportedException("another thread cannot wait for the game thread; use Post");
            }
            d(state);
        }
    }
}
