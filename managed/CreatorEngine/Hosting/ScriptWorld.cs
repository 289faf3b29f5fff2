using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

/// <summary>The managed half of one world: it serves native calls, and owns all that the world's scripts share.</summary>
internal sealed unsafe partial class ScriptWorld
{
    readonly Signals* signals;
    readonly int thrownAtStart = AbandonedTasks.Thrown;
    /// <summary>In the order of their operations. The reloader has the place of the core's, and serves one of them.</summary>
    ScriptModule?[] modules = [];
    ExecutionContext? flow;
    int depth;
    long allocatedAtEntry;
    NameHashes hashes;

    public ScriptWorld(nint context)
    {
        Native = context;
        Address = WorldCalls.Address(context);
        Memory = (SharedMemory*)NativeMemory.Alloc((nuint)sizeof(SharedMemory));
        signals = WorldCalls.Share(context, Memory);
        Random = new SeededRandom();
        Faults = new Faults(this);
        Awaits = new Awaits(this, signals);
        Components = new Components(this);
        Bindings = new Bindings(this);
        Behaviours = new BehaviourModule(this);
        Data = new DataAssets(this);
    }

    /// <summary>The world that this thread is running. It throws on any other thread.</summary>
    public static ScriptWorld Current
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            ScriptWorld? world = GameThread.World;
            if (world is null)
            {
                GameThread.ThrowOutside();
            }
            return world;
        }
    }

    /// <summary>The native context, which most native functions take first.</summary>
    public nint Native { get; }

    /// <summary>The native world.</summary>
    public nint Address { get; }

    /// <summary>Null once the world has ended.</summary>
    public SharedMemory* Memory { get; private set; }

    public StringCache Strings { get; } = new();
    public Random Random { get; }
    public Faults Faults { get; }
    public Awaits Awaits { get; }
    public Components Components { get; }
    public Bindings Bindings { get; }
    public BehaviourModule Behaviours { get; }
    public DataAssets Data { get; }
    public Dictionary<string, Prefab> Prefabs { get; } = [];

    /// <summary>The script whose code was called last. It is restored when a native call or a queue of hooks ends.</summary>
    public Script? Running { get; set; }

    /// <summary>While hooks run that a script has caused, the outermost such script.</summary>
    public Script? FirstCaller { get; private set; }

    /// <summary>Counts the calls that no script caused, so that the watchdog can tell a stuck script from a busy frame.</summary>
    public long CallsServed { get; private set; }

    public bool IsInside => Volatile.Read(ref depth) != 0;

    /// <summary>Whether this thread is running this world. It throws if the thread runs none.</summary>
    public bool IsCurrent
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => GameThread.IsWithin(ClaimedStack) || GameThread.IsInside(this);
    }

    /// <summary>The claim of <see cref="GameThread"/> while that is for this world, else 0.</summary>
    public nuint ClaimedStack { get; set; }

    /// <summary>The script that is running now, if any. Any thread may ask.</summary>
    public Script? RunningScript
    {
        get
        {
            Script? script = Running;
            for (int i = 0; script is null && i < modules.Length; i++)
            {
                script = modules[i]?.RunningScript;
            }
            return script;
        }
    }

    /// <summary><see cref="RunningScript"/>, as an object that may be kept, be given a scope, or be switched off.</summary>
    public Script? AnswerableScript
    {
        get
        {
            Script? script = Running;
            for (int i = 0; script is null && i < modules.Length; i++)
            {
                script = modules[i]?.AnswerableScript;
            }
            return script;
        }
    }

    /// <inheritdoc cref="ScriptModule.Turn"/>
    public uint Turn => modules.Aggregate(0u, static (sum, module) => sum + (module?.Turn ?? 0));

    /// <summary><see cref="Current"/>, after checking that the entity is alive.</summary>
    public static ScriptWorld Of(Entity entity)
    {
        ScriptWorld world = Current;
        if (!world.Memory->IsAlive(entity))
        {
            DeadEntityException.Throw(entity);
        }
        return world;
    }

    /// <inheritdoc cref="Utf8.Hash"/>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ulong HashOf(string name) => hashes.Of(name);

    /// <inheritdoc cref="NameHashes.Known"/>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ref readonly KnownString<ulong> KnownHash(string name) => ref hashes.Known(name);

    public bool Open()
    {
        using (new Visit(this))
        {
            try
            {
                flow = LiveWorlds.Add(this);
                modules = [Behaviours, RuntimeFeature.IsDynamicCodeSupported ? new Reload.ReloadModule(this) : null];
                return true;
            }
            catch (Exception problem)
            {
                Report(Severity.Error, default, $"the script API does not fit this program: {problem.GetBaseException().Message}",
                    "use files from one version of Creator Runtime");
                LiveWorlds.Remove(this);
                return false;
            }
        }
    }

    /// <summary>Performs a call, then all that a native queue yields, if one is given.</summary>
    public void Run(nint queue, in ScriptCall first)
    {
        using (new Visit(this))
        {
            Perform(first);
            Drain(queue);
        }
    }

    /// <summary>Performs what a native queue yields. 0 is no queue.</summary>
    public void Drain(nint queue)
    {
        if (queue == 0)
        {
            return;
        }
        (Script? running, Script? first) = (Running, FirstCaller);
        FirstCaller ??= RunningScript;
        ScriptCall call;
        while (WorldCalls.NextCall(queue, &call) != 0)
        {
            Perform(call);
        }
        (Running, FirstCaller) = (running, first);
    }

    /// <summary>Makes the objects of behaviours that native code has created, and drops those it has released.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void CatchUp()
    {
        if (signals->Changed != 0)
        {
            Behaviours.TakeChanges();
        }
    }

    public void Close()
    {
        using (new Visit(this))
        {
            try
            {
                CatchUp();
                Faults.ReportFailedTasks();
                if (AbandonedTasks.Thrown != thrownAtStart)
                {
                    KeptTasks.In(this).ForEach(task => Faults.ReportIfUnobserved(task));
                }
                VisitScripts(script =>
                {
                    Retire(script);
                    return script;
                });
                AbandonedTasks.FindSince(thrownAtStart);
                Awaits.Close();
                foreach (ScriptModule? module in modules)
                {
                    module?.Close();
                }
                Faults.Summarise();
            }
            catch (Exception problem)
            {
                Faults.ReportInternal(problem);
            }
            LiveWorlds.Remove(this);
        }
        NativeMemory.Free(Memory);
        Memory = null;
    }

    public void Print(string line)
    {
        using var text = new Utf8(line, stackalloc byte[Utf8.StackSize]);
        WorldCalls.Print(Native, text.Text);
    }

    public void Report(Severity severity, SourcePlace where, string cause, string remedy) =>
        Report(WorldCalls.Report, severity, where, cause, remedy);

    /// <summary>Reports from another thread, past the world's log.</summary>
    public void ReportStuck(string cause, string remedy) => Report(WorldCalls.ReportStuck, Severity.Warning, default, cause, remedy);

    void Report(delegate* unmanaged<nint, ReportRecord*, void> send, Severity severity, SourcePlace where, string cause, string remedy)
    {
        using var fileText = new Utf8(where.File ?? "", stackalloc byte[Utf8.StackSize]);
        using var causeText = new Utf8(cause, stackalloc byte[Utf8.StackSize]);
        using var remedyText = new Utf8(remedy, stackalloc byte[Utf8.StackSize]);
        var record = new ReportRecord
        {
            File = fileText.Text,
            Cause = causeText.Text,
            Remedy = remedyText.Text,
            Line = (uint)where.Line,
            Column = (uint)where.Column,
            Severity = severity,
        };
        send(Native, &record);
    }

    void Perform(in ScriptCall call)
    {
        CallsServed += FirstCaller is null ? 1 : 0;
        Running = null;
        try
        {
            CatchUp();
            if (call.Operation is >= (uint)CoreOperation.ResumeAwaits and < (uint)CoreOperation.Reload)
            {
                PerformCore(call);
            }
            else
            {
                modules[call.Operation / ScriptModule.Operations]!.Perform(call);
            }
        }
        catch (Exception problem)
        {
            Faults.ReportInternal(problem);
        }
        Running = null;
    }

    void PerformCore(in ScriptCall call)
    {
        switch ((CoreOperation)call.Operation)
        {
            case CoreOperation.ResumeAwaits:
                Awaits.Resume();
                break;
            case CoreOperation.GetField:
                Behaviours.GetField(call.Instance, (FieldAccess*)call.Event.Data);
                break;
            case CoreOperation.SetField:
                Behaviours.SetField(call.Instance, (FieldAccess*)call.Event.Data);
                break;
            case CoreOperation.LoadTables:
                LoadLastingTables();
                break;
            case CoreOperation.Snapshot:
                (snapshots ??= new(this)).Perform(*(Snapshots.SnapshotExchange*)call.Event.Data);
                break;
            case CoreOperation.CatchUp:
                break;
            default:
                Answer((CoreOperation)call.Operation, (NativeText*)call.Event.Data);
                break;
        }
    }

    /// <summary>Makes a world this thread's for one entry from native code, and puts back what the thread had.</summary>
    readonly ref struct Visit
    {
        readonly ScriptWorld world;
        readonly ScriptWorld? outer;
        readonly Script? outerScript;
        readonly SynchronizationContext? outerContext;
        readonly ExecutionContext? outerFlow;

        public Visit(ScriptWorld entered)
        {
            world = entered;
            if (world.depth++ == 0)
            {
                world.allocatedAtEntry = GC.GetAllocatedBytesForCurrentThread();
            }
            outer = GameThread.World;
            outerScript = world.Running;
            outerContext = SynchronizationContext.Current;
            outerFlow = ExecutionContext.Capture();
            Enter(world, world.Awaits.Context, world.flow);
        }

        public void Dispose()
        {
            Enter(outer, outerContext, outerFlow);
            world.Running = outerScript;
            if (--world.depth == 0)
            {
                world.signals->AllocatedBytes += (ulong)(GC.GetAllocatedBytesForCurrentThread() - world.allocatedAtEntry);
            }
        }

        static void Enter(ScriptWorld? world, SynchronizationContext? context, ExecutionContext? flow)
        {
            GameThread.Enter(world);
            SynchronizationContext.SetSynchronizationContext(context);
            if (flow is not null)
            {
                ExecutionContext.Restore(flow);
            }
        }
    }
}
