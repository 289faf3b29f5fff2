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
        var leaver = new Leaver(new WeakReference(context, trackResurrection: true), name);
        context.Unload();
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
        for (int round = 0; round < RoundsBeforeWarning * 2 && Remaining().Count > 0; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Aggressive, blocking: true, compacting: true);
        return permanent + Remaining().Count;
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

    List<Leaver> Remaining()
    {
        lock (gate)
        {
            leavers.RemoveAll(leaver => !leaver.Context.IsAlive);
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
                if (++leaver.Rounds == RoundsBeforeWarning)
                {
                    WarnIfHeld(leaver);
                }
            }
        }
    }

    bool HasWork()
    {
        lock (gate)
        {
            return isWatching = Remaining().Exists(leaver => leaver.Rounds < RoundsBeforeWarning);
        }
    }

    /// <summary>Not inlined, so that the context is not left on this thread's stack.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    void WarnIfHeld(Leaver leaver)
    {
        if (leaver.Context.Target is not AssemblyLoadContext context)
        {
            return;
        }
        (string holder, string remedy) = FindPath(context) is { } path
            ? (path, "subscribe through Scope, or let go when Scope.Token is cancelled")
            : ("something other than a field", "look for a thread that still runs it, or a GCHandle");
        lock (gate)
        {
            warnings.Add(new(ReportLevel.Warning, $"{leaver.Name} cannot be unloaded: it is still held by {holder}", remedy));
        }
    }

    static string? FindPath(AssemblyLoadContext context)
    {
        try
        {
            return new HolderSearch(context).FindPath();
        }
        catch (Exception problem) when (problem is TypeLoadException or IOException or InvalidOperationException or BadImageFormatException)
        {
            return null;
        }
    }

    sealed class Leaver(WeakReference context, string name)
    {
        public WeakReference Context => context;

        public string Name => name;

        public int Rounds { get; set; }
    }
}
