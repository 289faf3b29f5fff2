using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using CreatorEngine.Generated;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Initializing;

namespace CreatorEngine.Reload;

/// <summary>Loads, patches and swaps the scripts of one world.</summary>
internal sealed class Reloader(ScriptWorld world)
{
    Generation? running;
    List<Remnant> sleepingStatics = [];
    int generation;

    public Generation? Running => running;

    /// <summary>How often code has been loaded, patched or swapped.</summary>
    public int Loads => generation;

    public UnloadWatch Unloading { get; } = new();

    /// <summary>Makes an assembly the running one. False if the world stays as it was: after saying why, unless a whole build would do.</summary>
    public bool Load(AssemblyImage image, List<Report> reports)
    {
        // A class whose static initializer threw stays broken for as long as it is loaded.
        if (image.Replaced is not null && world.Faults.HasBrokenType)
        {
            return false;
        }
        bool isLoaded = TryLoad(image, reports, out List<AssemblyLoadContext> leaving, out Remains? remains);
        string name = isLoaded ? $"generation {generation++} of the scripts" : "a refused build of the scripts";
        if (image.IsCollectible && running is not null)
        {
            WarmUp.Start(running);
            AbandonedTasks.LooksWhilePlaying = true;
        }
        if (remains is not null)
        {
            Unloading.Retire(remains, name);
        }
        if (leaving.Count > 0 || remains is not null)
        {
            FrameworkCaches.Clear(running?.Libraries.Assemblies ?? []);
            leaving.ForEach(context => Unloading.Retire(context, context is LibraryContext ? $"a library of {name}" : name));
        }
        return isLoaded;
    }

    /// <summary>False if the runtime refuses it, holds a type that only a swap can mend, or has a debugger, which would not learn of it.</summary>
    public bool Apply(Patch[] patches)
    {
        if (world.Faults.HasBrokenType || Debugger.IsAttached)
        {
            return false;
        }
        try
        {
            Array.ForEach(patches, running!.Apply);
        }
        catch (Exception problem) when (problem is InvalidOperationException or NotSupportedException or ArgumentException)
        {
            return false;
        }
        generation++;
        world.NotePatch();
        // A fault ended what these had under way, as a swap would have.
        Revival.Resume(world, Swap.LiveScripts(world).FindAll(script => script is { Faulted: true, OwnScope: not null }));
        return true;
    }

    public SourcePlace? Locate(StackFrame frame) => running?.Locate(frame);

    public void Close()
    {
        if (running?.Newest.Context.IsCollectible == true)
        {
            FrameworkCaches.Clear(running.Libraries.Assemblies);
        }
        foreach (AssemblyLoadContext context in running?.Contexts.Where(each => each.IsCollectible) ?? [])
        {
            context.Unload();
        }
        (running, sleepingStatics) = (null, []);
    }

    static Report Refusal(Exception problem, AssemblyImage image, Generation? next) => problem switch
    {
        CarryException carry when PlaceOf(carry, next!) is var place =>
            new(ReportLevel.Error, carry.Message, "mend it, and save again", place.File ?? image.File, place.Line, place.Column),
        BadImageFormatException => new(ReportLevel.Error, "this is not a .NET assembly, or only part of one", "build it again", image.File),
        _ => new(ReportLevel.Error, $"the scripts cannot be loaded: {problem.GetBaseException().Message.ReplaceLineEndings(" ").Trim()}",
            "check that they were built for this engine, and that the assemblies they reference are there", image.File),
    };

    static SourcePlace PlaceOf(CarryException problem, Generation next) =>
        new StackTrace(problem.InnerException!).GetFrames()
            .Select(frame => frame.GetMethod() is { } method ? next.Locate(method, frame.GetILOffset()) : null)
            .FirstOrDefault(place => place is not null)
        ?? (problem.Place is { } part ? next.Locate(part.Method, part.Offset) : null)
        ?? default;

    /// <summary>Not inlined, so that no old object is left on the stack of its caller.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    bool TryLoad(AssemblyImage image, List<Report> reports, out List<AssemblyLoadContext> leaving, out Remains? remains)
    {
        remains = null;
        Generation? old = running, next = null;
        LibraryContext libraries = old?.Libraries.Stamp == image.LibrariesStamp
            ? old.Libraries
            : new(image.LibrariesStamp, image.Libraries, image.IsCollectible);
        try
        {
            image.CheckWhole();
            next = new Generation(image, libraries, old);
            if ((next.Newest.Table = ReadTable(next.Newest.Assembly, image, reports)) is not null)
            {
                remains = Replace(old, next, reports);
            }
        }
        catch (Exception problem)
        {
            reports.Add(Refusal(problem, image, next));
        }
        leaving = [.. (old?.Contexts ?? []).Concat(next?.Contexts ?? [libraries]).Except(running?.Contexts ?? [])];
        return next is not null && running == next;
    }

    ScriptTable? ReadTable(Assembly assembly, AssemblyImage image, List<Report> reports)
    {
        if (!world.HasModulesOf(assembly, image.File))
        {
            return null;
        }
        ScriptTable? table = ScriptTable.Of(assembly);
        if (table is not null && world.Validate(table))
        {
            return table;
        }
        reports.Add(table is null
            ? new(ReportLevel.Error, "the assembly was built without the engine's source generator",
                "add CreatorEngine.Generator.dll to its project as an Analyzer", image.File)
            : new(ReportLevel.Error, "the scripts declare something that the host does not offer", "see the errors above", image.File));
        return null;
    }

    Remains? Replace(Generation? old, Generation next, List<Report> reports)
    {
        if (old is null)
        {
            running = next;
            world.Install(next.Table);
            return null;
        }
        WarmUp.Finish();
        var swap = new Swap(world, old, next, sleepingStatics, reports);
        Action start;
        lock (world.Awaits.Pause)
        {
            swap.Prepare();
            running = next;
            sleepingStatics = swap.SleepingStatics;
            start = swap.Commit();
        }
        world.Faults.HasBrokenType = false;
        world.Awaits.IsStale = IsStale;
        Remains? remains = swap.LeaveRemains();
        start();
        return remains;
    }

    /// <summary>An async method that the engine's builders do not run, such as an async iterator, is known to a swap only through what awaits it.</summary>
    bool IsStale(Posted work)
    {
        Type? type = ((work.State as Delegate)?.Target ?? work.State)?.GetType();
        bool isStale = type is not null && running?.IsForeign(type) == true;
        if (isStale)
        {
            world.Report(Severity.Warning, default, $"a {Reflect.NameOf(type!.GenericTypeArguments.LastOrDefault(type))} was dropped: it is of replaced code",
                "await it from an async Task method, which a swap carries");
        }
        return isStale;
    }
}
