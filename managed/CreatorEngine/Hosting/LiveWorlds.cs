using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

namespace CreatorEngine.Hosting;

/// <summary>The worlds of the process, for what happens on other threads: stray exceptions, log lines and the watchdog.</summary>
internal static class LiveWorlds
{
    static readonly Lock Gate = new();
    static readonly List<Watchdog> Watched = [];
    /// <summary>Flows into the tasks and threads that a world's scripts start.</summary>
    static readonly AsyncLocal<ScriptWorld?> Origin = new(CountThread);
    static Thread? watcher;

    /// <summary>The world that counts this thread as working for it.</summary>
    [ThreadStatic]
    static ScriptWorld? employer;

    /// <summary>The world whose scripts started the work that this thread is doing, if any did.</summary>
    public static ScriptWorld? Starter => Origin.Value;

    /// <summary>Gives the execution context in which the world's scripts must run.</summary>
    public static ExecutionContext? Add(ScriptWorld world)
    {
        lock (Gate)
        {
            Watched.Add(new Watchdog(world));
            if (watcher is null)
            {
                watcher = new Thread(Watch) { IsBackground = true, Name = "Script watchdog" };
                watcher.UnsafeStart();
            }
        }
        Origin.Value = world;
        GameFolders.StartFlow(world);
        return ExecutionContext.Capture();
    }

    public static void Remove(ScriptWorld world)
    {
        lock (Gate)
        {
            Watched.RemoveAll(each => each.World == world);
        }
    }

    /// <summary>From another thread: has the world that started this work, else the newest, run an action in its next frame.</summary>
    public static void Post(Action<ScriptWorld> action) => Post(Origin.Value, action);

    /// <summary>Keeps an exception on a script's thread, or in a task that nobody awaits, from ending the process.</summary>
    public static void CatchStrayExceptions()
    {
        ExceptionHandling.SetUnhandledExceptionHandler(problem =>
        {
            Blame(problem, "a script's thread");
            return true;
        });
        AbandonedTasks.Watch();
        TaskScheduler.UnobservedTaskException += (_, unobserved) => Blame(unobserved.Exception, "a task that nothing awaited");
    }

    static void CountThread(AsyncLocalValueChangedArgs<ScriptWorld?> change)
    {
        employer?.Awaits.CountWorkElsewhere(-1);
        employer = GameThread.World is null ? change.CurrentValue : null;
        employer?.Awaits.CountWorkElsewhere(1);
    }

    static void Blame(Exception problem, string culprit) =>
        Post(Origin.Value ?? (RuntimeFeature.IsDynamicCodeSupported ? ThrownIn(problem.GetBaseException()) : null),
            world => world.Faults.Report(problem, null, culprit));

    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Not reached in code compiled ahead of time.")]
    static ScriptWorld? ThrownIn(Exception problem)
    {
        var assemblies = new StackTrace(problem).GetFrames().Select(frame => frame.GetMethod()?.Module.Assembly).ToList();
        lock (Gate)
        {
            return Watched.FindLast(each => assemblies.Exists(assembly => assembly is not null && each.World.Runs(assembly)))?.World;
        }
    }

    static void Post(ScriptWorld? world, Action<ScriptWorld> action)
    {
        lock (Gate)
        {
            world ??= Watched.LastOrDefault()?.World;
        }
        world?.Awaits.PostFromEngine(() => action(world));
    }

    static void Watch()
    {
        while (true)
        {
            Thread.Sleep(Watchdog.Interval);
            AbandonedTasks.Check();
            lock (Gate)
            {
                Watched.ForEach(each => each.Check());
            }
        }
    }
}
