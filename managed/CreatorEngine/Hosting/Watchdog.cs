using System.Diagnostics;
using System.Runtime.CompilerServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>Notices, from another thread, that one call into a script has not returned for seconds.</summary>
internal sealed unsafe class Watchdog(ScriptWorld world)
{
    public static readonly TimeSpan Interval = TimeSpan.FromSeconds(0.25);

    readonly double patience = WorldCalls.StuckSeconds(world.Native);
    (long Calls, uint Turn, int Script) seen;
    /// <summary>Checks are counted, not timed, so that a suspended process is not taken for a stuck one.</summary>
    int unchanged;

    public ScriptWorld World => world;

    public void Check()
    {
        object? culprit = world.IsInside ? world.FirstCaller ?? world.RunningScript ?? world.Constructing ?? world.Awaits.Resuming : null;
        string? name = culprit is null ? null : NameOf(culprit);
        var now = (world.CallsServed, world.Turn, RuntimeHelpers.GetHashCode(culprit));
        unchanged = name is not null && now == seen && !Debugger.IsAttached ? unchanged + 1 : 0;
        seen = now;
        if (patience > 0 && unchanged == (int)Math.Ceiling(patience / Interval.TotalSeconds))
        {
            world.ReportStuck($"the frame has been stuck in the script {name} for {patience} seconds",
                "look there for an endless loop or a blocking wait; the game cannot go on until it returns");
        }
    }

    static string NameOf(object culprit) => culprit switch
    {
        Script script => script.GetType().Name,
        ScriptClass type => type.Name,
        Delegate { Target: AsyncCall { Machine: { } machine } } => machine.GetType().DeclaringType!.Name,
        // The continuation of a library's async method is boxed with its state machine, a class nested in the method's own.
        _ => ((culprit as Delegate)?.Target ?? culprit).GetType().GenericTypeArguments.LastOrDefault()?.DeclaringType?.Name ?? "that was resumed last",
    };
}
