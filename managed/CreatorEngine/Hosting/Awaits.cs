using System.Runtime.ExceptionServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Hosting;

/// <summary>One await of a <see cref="Scope"/>.</summary>
[Saved]
internal sealed class Wait(Scope scope) : TaskCompletionSource, IReconnected, IInterruptible
{
    public Scope Scope => scope;

    /// <summary>The first frame in which it may end.</summary>
    public ulong Frame { get; init; }

    /// <summary>For a delay: the game time at which it ends.</summary>
    public double Due { get; set; }

    public Func<bool>? Condition { get; init; }

    public Tween? Tween { get; init; }

    [field: Bookkeeping]
    public LinkedListNode<Wait>? PlaceInScope { get; set; }

    /// <summary>Rises from one wait of a world to the next.</summary>
    public long Order { get; set; }

    public void Reconnect(WorldBridge world) => PlaceInScope ??= new(this);

    public void Interrupt() => Scope.Cancel(this);
}

/// <summary>Work that is to run on the game thread in the next frame.</summary>
/// <param name="IsEngines">Whether the engine posted it, and not a script's await.</param>
[Saved]
internal sealed record Posted(SendOrPostCallback Callback, object? State, Script? Owner, bool IsEngines);

/// <summary>Resumes a world's awaits on the game thread: those of scopes in game time, and those that other threads post.</summary>
internal sealed unsafe partial class Awaits
{
    /// <summary>Absorbs the rounding of a delay given as a float, so that 0.1 s is six frames of 1/60 s.</summary>
    public const double RelativeTolerance = 1e-6;

    readonly ScriptWorld world;
    readonly Signals* signals;
    readonly Lock gate = new();
    readonly Queue<Posted> posted = [];
    readonly PriorityQueue<Wait, (double Due, long Order)> timers = new();
    readonly List<Wait> polled = [];
    readonly List<Wait> due = [];
    readonly LinkedList<AsyncCall> calls = [];
    long order;
    int cancelled;
    int workElsewhere;
    bool closed;
    /// <summary>Set while a scope ends: what it posts runs at once.</summary>
    Queue<Posted>? releasing;

    public Awaits(ScriptWorld owner, Signals* shared)
    {
        world = owner;
        signals = shared;
        Context = new GameContext(this);
    }

    public SynchronizationContext Context { get; }

    /// <summary>While it is held, no call resumes on another thread.</summary>
    public Lock Pause { get; } = new();

    /// <summary>The async calls that are waiting, the latest to wait last. So a callee comes before its caller.</summary>
    public IReadOnlyCollection<AsyncCall> Calls => calls;

    /// <summary>All that will run later: calls, waits and posted work.</summary>
    public IEnumerable<object> Pending
    {
        get
        {
            DropCancelled();
            lock (gate)
            {
                return [.. calls, .. timers.UnorderedItems.Select(timer => timer.Element), .. polled, .. posted];
            }
        }
    }

    /// <summary>Whether scripts have a thread running, or an async call under way on other threads.</summary>
    public bool HasWorkElsewhere => Volatile.Read(ref workElsewhere) > 0;

    /// <summary>Tells of posted work whether it is of replaced code, and so must not run.</summary>
    public Func<Posted, bool>? IsStale { get; set; }

    /// <summary>Whether a scope is ending, and the code that waited for it is running.</summary>
    public bool IsReleasing => releasing is not null;

    /// <summary>The state of the posted work that is running, for the watchdog.</summary>
    public object? Resuming { get; private set; }

    public void AddTimer(Wait wait, float seconds)
    {
        wait.Due = world.Memory->Time->Elapsed + (seconds * (1 - RelativeTolerance));
        Add(wait, isTimer: true);
    }

    public void AddPolled(Wait wait) => Add(wait, isTimer: false);

    public void CountWorkElsewhere(int change) => Interlocked.Add(ref workElsewhere, change);

    public void Enlist(AsyncCall call)
    {
        call.Delist();
        calls.AddLast(call.PlaceInWorld);
        call.Scope?.Enlist(call);
    }

    /// <summary>Runs an action in the next frame, whatever is reloaded meanwhile. Any thread may call it.</summary>
    public void PostFromEngine(Action action) => Enqueue(new Posted(static state => ((Action)state!)(), action, null, IsEngines: true));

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
        Run(new Posted(static state => ((Action)state!)(), cancel, null, IsEngines: true), owner);
        while (releasing.TryDequeue(out Posted? next))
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

    /// <summary>Runs now what the engine has posted, which may hold an exception of code that is about to be replaced.</summary>
    public void Flush()
    {
        Posted[] all;
        lock (gate)
        {
            all = [.. posted];
            posted.Clear();
            Array.ForEach(Array.FindAll(all, work => !work.IsEngines), posted.Enqueue);
        }
        Array.ForEach(Array.FindAll(all, work => work.IsEngines), work => Run(work, null));
    }

    public void Close()
    {
        Flush();
        lock (gate)
        {
            closed = true;
            posted.Clear();
        }
        calls.Clear();
        DropCancelled();
    }

    void Add(Wait wait, bool isTimer)
    {
        wait.Order = order++;
        if (isTimer)
        {
            timers.Enqueue(wait, (wait.Due, wait.Order));
        }
        else
        {
            polled.Add(wait);
        }
        signals->Waiting = 1;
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
            if (frame < wait.Frame || wait.Condition?.Invoke() == false || wait.Tween?.Advance(world) == false)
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
            if (next.IsEngines || IsStale?.Invoke(next) != true)
            {
                Run(next, next.Owner);
            }
        }
        Resuming = null;
    }

    void Run(Posted work, Script? owner)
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

    void Post(SendOrPostCallback callback, object? state)
    {
        bool onGameThread = GameThread.World == world;
        Script? running = onGameThread ? world.AnswerableScript : null;
        if (state is ExceptionDispatchInfo thrown)
        {
            // An async void method of a library ends like this.
            PostFromEngine(() => Fail(thrown.SourceException, running));
        }
        else if (onGameThread && releasing is not null)
        {
            releasing.Enqueue(new Posted(callback, state, null, IsEngines: false));
        }
        else
        {
            Enqueue(new Posted(callback, state, running, IsEngines: false));
        }
    }

    void Enqueue(Posted work)
    {
        lock (gate)
        {
            if (!closed)
            {
                posted.Enqueue(work);
                Volatile.Write(ref signals->Waiting, 1);
            }
        }
    }

    sealed class GameContext(Awaits awaits) : SynchronizationContext
    {
        public override SynchronizationContext CreateCopy() => this;

        public override void Post(SendOrPostCallback d, object? state) => awaits.Post(d, state);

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
