using CreatorEngine.Generated;
using CreatorEngine.Hosting;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload;

/// <summary>Moves a world from one generation of code to the next, in two steps: all that can fail, then the rest.</summary>
internal sealed class Swap(ScriptWorld world, TypeMap types, List<Remnant> sleepingStatics)
{
    Carry? carry;

    public List<Report> Reports { get; } = [];

    public Carry Carry => carry!;

    /// <summary>Copies the game's state into the new code. If this throws, the world is as it was.</summary>
    public void Prepare()
    {
        List<Script> live = LiveScripts(world);
        carry = new Carry(types, live, sleepingStatics);
        // Ending the old code cannot be undone, so it waits until the copy has worked once; but it runs finally
        // blocks and unsubscribes, and then the copy must be brought up to date.
        List<Script> withScopes = live.FindAll(script => script.OwnScope is not null && CodeContext.Holds(script.GetType().Assembly));
        NoteCancellations(withScopes);
        carry.Abandoned.ForEach(Dispose);
        if (world.EndGeneration() is > 0 and int dropped)
        {
            Reports.Add(new(ReportLevel.Warning,
                $"the swap dropped {Count(dropped, "async void call")} that waited for something other than a Scope, without running finally blocks",
                "tie such a wait to its script with .WaitAsync(Scope.Token)"));
        }
        if (withScopes.Count > 0 || carry.Abandoned.Count > 0)
        {
            Refresh();
        }
    }

    /// <summary>Gives the scripts that now run the new code.</summary>
    public List<Script> Commit(ScriptTable table)
    {
        List<NativeComponent> views = [.. Carry.Pairs
            .Where(pair => pair.Old is NativeComponent view && world.Components.At(view.Ref.Index) == view)
            .Select(pair => (NativeComponent)pair.New)];
        Carry.Commit();
        world.Install(table);
        views.ForEach(view => world.Components.Set(view.Ref.Index, view));

        List<Script> reloaded = [];
        Dictionary<string, int> vanished = [];
        world.VisitScripts(old =>
        {
            Script? next = Carry.SuccessorOf(old);
            if (next is IPlaceholder placeholder && old is not IPlaceholder)
            {
                vanished[placeholder.ClassName] = vanished.GetValueOrDefault(placeholder.ClassName) + 1;
            }
            else if (next is not (null or IPlaceholder))
            {
                reloaded.Add(next);
            }
            return next ?? old;
        });
        Reports.AddRange(vanished.Select(gone => new Report(
            ReportLevel.Warning,
            $"the script {gone.Key} is gone, and {Count(gone.Value, "placeholder")} will keep its data until it returns",
            "if it was renamed, mark the class [FormerlySerializedAs], and rename it in the files that use it")));
        FileValues.Apply(world, reloaded, Carry);
        return reloaded;
    }

    public static List<Script> LiveScripts(ScriptWorld world)
    {
        List<Script> all = [];
        world.VisitScripts(script =>
        {
            all.Add(script);
            return script;
        });
        return all;
    }

    static string Count(int count, string noun) => count == 1 ? $"1 {noun}" : $"{count} {noun}s";

    void NoteCancellations(List<Script> scripts)
    {
        foreach (IGrouping<Type, Script> group in scripts.GroupBy(script => script.GetType()))
        {
            (int Count, string Noun)[] pending =
            [
                (group.Sum(script => script.OwnScope!.WaitCount), "await"),
                (group.Sum(script => script.OwnScope!.CleanupCount), "subscription"),
            ];
            string dropped = string.Join(" and ", pending.Where(each => each.Count > 0).Select(each => Count(each.Count, each.Noun)));
            if (dropped.Length > 0)
            {
                Reports.Add(new(ReportLevel.Note, $"the swap dropped {dropped} of {group.Key.Name}.Scope", "OnReloaded can start them again"));
            }
        }
    }

    void Dispose(IDisposable abandoned)
    {
        try
        {
            abandoned.Dispose();
        }
        catch (Exception problem)
        {
            world.Faults.Report(problem, null, $"an abandoned {Reflect.NameOf(abandoned.GetType())}");
        }
    }

    /// <summary>The old scripts have been retired by now, so even a failure here must end in the new code.</summary>
    void Refresh()
    {
        try
        {
            carry = new Carry(types, LiveScripts(world), sleepingStatics, carry);
        }
        catch (Exception problem)
        {
            Reports.Add(new(ReportLevel.Warning, $"what the old code changed as it ended may not have been carried: {problem.Message}"));
        }
    }
}
