using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace CreatorEngine.Reload;

/// <summary>
/// Sees to it that replaced code leaves. A thread of its own asks for background collections, which pause the game
/// only briefly, and looks for the holder of whatever survives them.
/// </summary>
internal sealed class UnloadWatch
{
    /// <summary>Unloading takes two or three collections, with finalizers between them.</summary>
    const int RoundsBeforeWarning = 6;

    static readonly TimeSpan RoundInterval = TimeSpan.FromMilliseconds(200);

    readonly Lock gate = new();

    /// <summary>A search holds all that it has seen, so nothing is counted meanwhile.</summary>
    readonly Lock searching = new();
    readonly List<Leaver> leavers = [];
    readonly List<Report> warnings = [];
    bool isWatching;
    int permanent;

    /// <summary>Whether a warning may yet come.</summary>
    public bool IsBusy
    {
        get
        {
            lock (gate)
            {
                return isWatching || warnings.Count > 0;
            }
        }
    }

    /// <summary>Starts unloading a context that nothing of ours refers to any more.</summary>
    /// <param name="context">If it is not collectible, it is only counted.</param>
    /// <param name="name">What to call it in a warning.</param>
    public void Retire(AssemblyLoadContext context, string name)
    {
        if (!context.IsCollectible)
        {
            permanent++;
            return;
        }
        var leaver = new Leaver(name, new(context, trackResurrection: true));
        context.Unload();
        Add(leaver);
    }

    /// <summary>Starts waiting for the objects of replaced classes that stay loaded.</summary>
    public void Retire(Remains remains, string name) =>
        Add(new Leaver(name, new(null)) { Classes = [.. remains.Types.Select(type => new WeakReference(type))], Objects = remains.Objects });

    public List<Report> TakeWarnings()
    {
        lock (gate)
        {
            List<Report> taken = [.. warnings];
            warnings.Clear();
            return taken;
        }
    }

    /// <summary>Forces collections, gives the freed heap back to the system, and counts the contexts that survive.</summary>
    public int CountSurvivors()
    {
        using Lock.Scope alone = searching.EnterScope();
        for (int round = 0; round < RoundsBeforeWarning * 2 && Remaining().Exists(leaver => leaver.IsAlive); round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Aggressive, blocking: true, compacting: true);
        return permanent + Remaining().Count(leaver => leaver.IsAlive);
    }

    static void CollectInBackground()
    {
        static long LatestFull() => Math.Max(GC.GetGCMemoryInfo(GCKind.Background).Index, GC.GetGCMemoryInfo(GCKind.FullBlocking).Index);
        long before = LatestFull();
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Forced, blocking: false);
        for (int waits = 0; waits < 500 && LatestFull() == before; waits++)
        {
            Thread.Sleep(10);
        }
        GC.WaitForPendingFinalizers();
    }

    void Add(Leaver leaver)
    {
        lock (gate)
        {
            leavers.Add(leaver);
            if (!isWatching)
            {
                isWatching = true;
                new Thread(Watch) { IsBackground = true, Name = "Script unloading" }.UnsafeStart();
            }
        }
    }

    /// <summary>Asking about a leaver can take long, and the game takes the gate in every frame.</summary>
    List<Leaver> Remaining()
    {
        List<Leaver> gone;
        lock (gate)
        {
            gone = [.. leavers];
        }
        gone.RemoveAll(leaver => leaver.IsAlive || leaver.Classes.Count > 0);
        lock (gate)
        {
            leavers.RemoveAll(gone.Contains);
            return [.. leavers];
        }
    }

    void Watch()
    {
        while (HasWork())
        {
            Thread.Sleep(RoundInterval);
            List<Leaver> waiting = Remaining().FindAll(leaver => leaver.Rounds < RoundsBeforeWarning);
            CollectInBackground();
            foreach (Leaver leaver in waiting)
            {
                // Nothing tells of a closure that only the framework holds, so replaced classes are looked for in any case.
                if (++leaver.Rounds == RoundsBeforeWarning || !leaver.IsAlive)
                {
                    using Lock.Scope alone = searching.EnterScope();
                    WarnIfHeld(leaver);
                }
            }
        }
    }

    bool HasWork()
    {
        Remaining();
        lock (gate)
        {
            return isWatching = leavers.Exists(leaver => leaver.Rounds < RoundsBeforeWarning);
        }
    }

    /// <summary>Not inlined, so that the context is not left on this thread's stack.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    void WarnIfHeld(Leaver leaver)
    {
        HashSet<Type> classes = [.. leaver.Classes.Select(each => each.Target).OfType<Type>()];
        string? path = leaver.IsAlive || classes.Count > 0 ? FindPath(new([.. (leaver.Context.Target as AssemblyLoadContext)?.Assemblies ?? []], classes)) : null;
        leaver.Classes = [];
        if (path is null && !leaver.IsAlive)
        {
            return;
        }
        (string holder, string remedy) = path is not null
            ? (path, "subscribe through Scope, or let go when Scope.Token is cancelled")
            : ("something other than a field", "look for a thread that still runs it, or a GCHandle");
        lock (gate)
        {
            warnings.Add(new(ReportLevel.Warning, $"{leaver.Name} cannot be unloaded: it is still held by {holder}", remedy));
        }
    }

    static string? FindPath(HolderSearch search)
    {
        try
        {
            return search.FindPath();
        }
        catch (Exception problem) when (problem is TypeLoadException or IOException or InvalidOperationException or BadImageFormatException)
        {
            return null;
        }
    }

    sealed class Leaver(string name, WeakReference context)
    {
        readonly Stack<WeakReference> objects = [];

        public string Name => name;

        public WeakReference Context => context;

        /// <summary>Replaced classes that stay loaded, until they have been looked for.</summary>
        public List<WeakReference> Classes { get; set; } = [];

        /// <summary>Theirs. They are held until first asked about, since making many weak references would lengthen the swap's pause.</summary>
        public List<object> Objects { private get; init; } = [];

        public bool IsAlive
        {
            get
            {
                lock (Objects)
                {
                    Objects.ForEach(each => objects.Push(new(each)));
                    Objects.Clear();
                    while (objects.TryPeek(out WeakReference? next) && !next.IsAlive)
                    {
                        objects.Pop();
                    }
                    return context.IsAlive || objects.Count > 0;
                }
            }
        }

        public int Rounds { get; set; }
    }
}
