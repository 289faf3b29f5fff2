using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Generated;
using CreatorEngine.Objects;

namespace CreatorEngine.Hosting;

/// <summary>Reports what scripts throw, and switches them off. It keeps text only, which pins no code.</summary>
internal sealed unsafe class Faults(ScriptWorld world)
{
    /// <summary>When a crowd fails alike, the rest are counted.</summary>
    const int ReportsPerSite = 20;
    const int CallersShown = 8;

    readonly Dictionary<(SourcePlace Where, string Exception), int> sites = [];

    readonly HashSet<(string Class, SourcePlace Where)> sharedFaults = [];
    readonly ConditionalWeakTable<Exception, Script> throwers = [];

    /// <summary>Weak, because the collector reports those that nothing holds.</summary>
    readonly ConditionalWeakTable<Task, string> failedTasks = [];

    /// <summary>Finds the source of a frame whose symbols the runtime has lost, as it does after a patch.</summary>
    public Func<StackFrame, SourcePlace?>? Locate { get; set; }

    /// <summary>Whether a static initializer has thrown since the last swap. The runtime never runs it again.</summary>
    public bool HasBrokenType { get; set; }

    /// <summary>Reports an exception, and switches off the script whose code threw it, unless that has failed before.</summary>
    /// <param name="script">The script that was called.</param>
    /// <param name="doing">The hook that was called, if it has a name.</param>
    public void Report(Exception problem, Script? script, string? doing)
    {
        if (script is null)
        {
            Report(problem, doing ?? "a script", "catch it there");
            return;
        }
        Script called = script;
        script = throwers.TryGetValue(problem, out Script? thrower) ? thrower : script;
        if (OtherClassIn(problem, script) is { } other)
        {
            ReportOfClass(problem, other, script);
            return;
        }
        doing = script == called ? doing : null;
        if (script.Faulted)
        {
            return;
        }
        script.Faulted = true;
        if (script is Behaviour behaviour)
        {
            ComponentCalls.SwitchOff(world.Native, behaviour.Ref);
        }
        Report(problem, Describe(script, doing), "the script is switched off until the next reload");
        script.OwnScope?.End(world);
    }

    /// <summary>Remembers whose code made a task fail: for whoever awaits it, and for the case that nothing does.</summary>
    public void NoteFailure(Task task, Exception problem, Script? script)
    {
        failedTasks.AddOrUpdate(task, script is null ? "" : $", of {Describe(script)}");
        if (script is not null)
        {
            throwers.TryAdd(problem, script);
        }
    }

    /// <summary>Reports the tasks that have failed, are still held, and have not been awaited.</summary>
    public void ReportFailedTasks()
    {
        foreach ((Task task, string whose) in failedTasks)
        {
            ReportIfUnobserved(task, whose);
        }
        failedTasks.Clear();
    }

    public void ReportIfUnobserved(Task task, string whose = "")
    {
        if (task.IsFaulted && !Tasks.IsObserved(task))
        {
            Report(task.Exception, script: null, $"a task that nothing awaited{whose}");
        }
    }

    public void ReportConstructor(Exception problem, ScriptClass type, Entity entity) =>
        Report(problem, $"the constructor of {type.Name}{On(entity)}", "the script does not run");

    public void ReportTest(Exception problem, string test) => Report(problem, $"the test {test}", "");

    /// <summary>For an exception that reached the boundary without a script to blame.</summary>
    public void ReportInternal(Exception problem) => Report(problem, "the script runtime", "the call was abandoned");

    /// <summary>Such as "Guard.Update on entity 'North gate'".</summary>
    public string Describe(Script script, string? doing = null) =>
        $"{script.GetType().Name}{(doing is null ? "" : ".")}{doing}{On(script.Owner)}";

    /// <summary>Where the script that called the engine is.</summary>
    public SourcePlace LocateCaller() => Places(new StackTrace(fNeedFileInfo: true)).FirstOrDefault().Where;

    /// <summary>Tells how many failures were not shown, and starts counting afresh.</summary>
    public void Summarise()
    {
        foreach (((SourcePlace where, string exception), int count) in sites)
        {
            if (count > ReportsPerSite)
            {
                world.Report(Severity.Note, where, $"{count - ReportsPerSite} more scripts threw {exception} here", "");
            }
        }
        sites.Clear();
        sharedFaults.Clear();
    }

    static Exception Unwrap(Exception problem) => problem switch
    {
        TypeInitializationException or TargetInvocationException when problem.InnerException is { } inner => Unwrap(inner),
        AggregateException { InnerExceptions: [var only] } => Unwrap(only),
        _ => problem,
    };

    /// <summary>In optimised code, all of a method's checks of an index or of an overflow throw from one place, which counts as its start.</summary>
    static bool HasOnlyItsMethod(Exception problem) => problem is IndexOutOfRangeException or OverflowException
        && new StackTrace(problem).GetFrames() is [var thrower, var frame, ..] && DiagnosticMethodInfo.Create(thrower)?.DeclaringTypeName is "Internal.Runtime.CompilerHelpers.ThrowHelpers"
        && frame.GetILOffset() == 0 && DiagnosticMethodInfo.Create(frame) is { } method && !IsLibrary(method);

    /// <summary>A script's own exception class may throw from <see cref="Exception.Message"/>.</summary>
    static string Summary(Exception problem)
    {
        try
        {
            string inner = problem.InnerException is { } cause and not AggregateException ? $" (after {Summary(cause)})" : "";
            return $"{problem.GetType().Name}: {problem.Message.ReplaceLineEndings(" ").TrimEnd('.', ' ')}{inner}";
        }
        catch (Exception)
        {
            return problem.GetType().Name;
        }
    }

    /// <summary>The class of the innermost script on an exception's stack, unless that is this script's own.</summary>
    string? OtherClassIn(Exception problem, Script script)
    {
        static bool IsNamed(Type type, string name) =>
            Reflect.Lineage(type).Any(level => !Reflect.IsEngines(level) && Reflect.DefinitionOf(level).FullName == name);
        foreach (StackFrame frame in new StackTrace(Unwrap(problem)).GetFrames())
        {
            if (DiagnosticMethodInfo.Create(frame)?.DeclaringTypeName?.Split("+<")[0] is not { } name)
            {
                continue;
            }
            if (IsNamed(script.GetType(), name))
            {
                return null;
            }
            if (world.Classes.Any(each => IsNamed(each.Type, name)) && !IsStatic(frame))
            {
                return name;
            }
        }
        return null;
    }

    /// <summary>A static method is no script's own code, but its caller's. Code compiled ahead of time may not tell.</summary>
    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "A game's assemblies are never trimmed.")]
    static bool IsStatic(StackFrame frame) => frame.GetMethod() is { IsStatic: true };

    /// <summary>A stack names the class, and not which of its objects threw. So none is switched off, and each place is reported once.</summary>
    void ReportOfClass(Exception problem, string type, Script caller)
    {
        if (sharedFaults.Add((type, Places(new StackTrace(Unwrap(problem), fNeedFileInfo: true)).FirstOrDefault().Where)))
        {
            Report(problem, $"{type.Replace('+', '.')}, called by {Describe(caller)}", "the call was abandoned, and the caller goes on");
        }
    }

    void Report(Exception thrown, string culprit, string outcome)
    {
        for (Exception? cause = thrown; cause is not null; cause = cause.InnerException)
        {
            HasBrokenType |= cause is TypeInitializationException;
        }
        Exception problem = Unwrap(thrown);
        var frames = Places(new StackTrace(problem, fNeedFileInfo: true)).Take(1 + CallersShown).ToList();
        SourcePlace where = frames.Find(frame => frame.Where.File is not null).Where;
        var site = (where, problem.GetType().Name);
        int count = sites[site] = sites.GetValueOrDefault(site) + 1;
        if (count > ReportsPerSite && where.File is not null)
        {
            return;
        }
        world.Report(Severity.Error, where, $"{Summary(problem)}, in {culprit}", outcome);
        if (where.File is not null && HasOnlyItsMethod(problem))
        {
            world.Report(Severity.Note, where, $"it may be from any line of {frames[0].Method}, which is optimised", "run with --watch to get the line");
        }
        foreach ((SourcePlace place, string method) in frames.Skip(where.File is null ? 0 : 1))
        {
            world.Report(Severity.Note, place, place.File is null ? $"in {method}" : $"called from {method}", "");
        }
        if (where.File is null)
        {
            sites.Remove(site);
        }
    }

    /// <summary>The frames of scripts, innermost first. Those without a place are given only if none has one.</summary>
    List<(SourcePlace Where, string Method)> Places(StackTrace trace)
    {
        List<(SourcePlace Where, string Method)> frames = [];
        foreach (StackFrame frame in trace.GetFrames())
        {
            if (DiagnosticMethodInfo.Create(frame) is { DeclaringTypeName: { } type } method && !IsLibrary(method))
            {
                SourcePlace? where = Locate?.Invoke(frame);
                where ??= frame.GetFileName() is { } file ? new SourcePlace(file, frame.GetFileLineNumber(), frame.GetFileColumnNumber()) : default;
                if (where.Value.File?.EndsWith(".g.cs", StringComparison.Ordinal) != true)
                {
                    frames.Add((where.Value, AsWritten(type, method.Name)));
                }
            }
        }
        if (frames.Exists(frame => frame.Where.File is not null))
        {
            frames.RemoveAll(frame => frame.Where.File is null);
        }
        return frames;
    }

    /// <summary>Undoes the compiler's renaming of async methods, iterators and lambdas, such as "Guard+&lt;Start&gt;d__0.MoveNext".</summary>
    static string AsWritten(string type, string method)
    {
        string[] parts = [.. type.Split('+'), method];
        string? renamed = Array.FindLast(parts, part => part.StartsWith('<') && !part.StartsWith("<>", StringComparison.Ordinal));
        string name = renamed?.TrimStart('<').Split('>')[0] ?? (method is ".ctor" or ".cctor" ? "constructor" : method);
        return string.Join('.', parts[..^1].Where(part => !part.StartsWith('<')).Append(name));
    }

    static bool IsLibrary(DiagnosticMethodInfo method) =>
        method.DeclaringAssemblyName is not { } assembly
        || method.DeclaringTypeName!.StartsWith("CreatorEngine.Generated.", StringComparison.Ordinal)
        || assembly.StartsWith("System.", StringComparison.Ordinal)
        || assembly.StartsWith("CreatorEngine,", StringComparison.Ordinal)
        || assembly.StartsWith(ScriptWorld.ModulePrefix, StringComparison.Ordinal)
        || assembly == "CreatorEngine";

    string On(Entity entity) =>
        world.Memory->IsAlive(entity) ? $" on entity '{EntityCalls.Name(world.Native, entity)}'" : " on an entity that is gone";
}
