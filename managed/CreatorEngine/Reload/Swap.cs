using System.Runtime.CompilerServices;
using CreatorEngine.Generated;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Initializing;

namespace CreatorEngine.Reload;

/// <summary>Moves a world from one generation of code to the next, in two steps: all that can fail, then the rest.</summary>
internal sealed class Swap(ScriptWorld world, Generation old, Generation next, List<Remnant> sleepingStatics, List<Report> reports)
{
    /// <summary>Code that is being ended can start more. What is left after so many rounds is reported as lost.</summary>
    const int MostEndingRounds = 8;

    readonly TypeMap types = new(old, next);
    readonly ConstructorSlices constructors = new();
    readonly Dictionary<Type, bool> restarting = [];
    readonly List<Scope> scopes = [];
    OldGraph graph = null!;
    NewGraph made = null!;
    List<Item> outsideSubscriptions = [];
    /// <summary>By file. An asset that the swap leaves as it is has no item.</summary>
    Dictionary<string, Item?> dataAssets = [];

    /// <summary>The static fields of the classes that the new code lacks.</summary>
    public List<Remnant> SleepingStatics => [.. graph.Special.Where(item => item.Conversion.Form == Form.Statics).Select(item => item.Result).OfType<Remnant>()];

    /// <summary>The world's scripts as they were before, placeholders included.</summary>
    List<Item> Scripts { get; } = [];

    public static List<Script> LiveScripts(ScriptWorld world)
    {
        List<Script> all = [];
        world.VisitScripts([MethodImpl(MethodImplOptions.AggressiveOptimization)] (script) =>
        {
            all.Add(script);
            return script;
        });
        return all;
    }

    /// <summary>Puts the game's state into the new code. If this throws, the old code goes on with it.</summary>
    public void Prepare()
    {
        world.Awaits.Flush();
        world.Faults.ReportFailedTasks();
        var conversions = new Conversions(types, constructors);
        var endings = new Endings(world, script => types.Find(script.GetType()) is { } type && Restarts(type));
        int round = 0;
        do
        {
            Capture(conversions, endings);
        }
        while (++round < MostEndingRounds && endings.Run(graph));
        reports.AddRange(endings.Reports);

        if (world.Awaits.HasWorkElsewhere)
        {
            graph.Losses.Warn("scripts have work under way on other threads, where it goes on in the old code and with the old objects", "what it changes in them is lost");
        }
        WarnOfRenumberedFields();
        outsideSubscriptions = Subscriptions.Outside(graph);
        Resubscribe(item => ((Cleanup)item.Source).Run());
        try
        {
            Build();
        }
        catch
        {
            Resubscribe(item => ((Cleanup)item.Source).Renew());
            throw;
        }
    }

    /// <summary>Lets go of the old code. Gives what starts the new.</summary>
    public Action Commit()
    {
        made.Commit();
        Resubscribe(item => ((Cleanup)item.Result!).Renew());
        graph.Special.ForEach(LetGo);
        List<Script> reloaded = RetireScripts();
        reports.AddRange(graph.Losses.Reports);
        FileValues.Apply(world, Scripts);
        return () =>
        {
            RenewScopes();
            world.Data.Reload(dataAssets.Keys);
            Action dropRepeats = reloaded.Count > 0 ? Subscriptions.WatchForRepeats(graph, Restarts) : () => { };
            Revival.Resume(world, reloaded);
            dropRepeats();
        };
    }

    /// <summary>After <see cref="Commit"/>. Null unless the overlay has taken more classes from the whole assembly.</summary>
    public Remains? LeaveRemains() => Remains.Of(old, next, types, graph);

    static string Count(int count, string noun) => count == 1 ? $"1 {noun}" : $"{count} {noun}s";

    /// <summary>Whether a class of the new code overrides <c>OnReloaded</c>.</summary>
    bool Restarts(Type type) => restarting.TryGetValue(type, out bool known) ? known : restarting[type] =
        CodeContext.Holds(type.Assembly) && type.IsAssignableTo(typeof(Script))
        && type.GetMethod(nameof(Script.OnReloaded), [])!.DeclaringType != typeof(Script);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Capture(Conversions conversions, Endings endings)
    {
        List<Script> live = LiveScripts(world);
        graph = new OldGraph(types, conversions, live.Count + 256) { Ended = endings.Disposed };
        Scripts.Clear();
        Scripts.EnsureCapacity(live.Count);
        scopes.Clear();
        foreach (Script script in live)
        {
            if (graph.AddRoot(script) is { } item)
            {
                Scripts.Add(item);
            }
            if (script.OwnScope is { } scope)
            {
                scopes.Add(scope);
            }
        }
        foreach (object root in world.Awaits.Pending.Concat(scopes).Concat(sleepingStatics).Concat(world.Components.StatefulViews()))
        {
            graph.AddRoot(root);
        }
        dataAssets = world.Data.Loaded.ToDictionary(each => each.Key, each => graph.AddRoot(each.Value.Asset));
        graph.Capture();
    }

    /// <summary>An enum is carried by name, but a number that was cast from one stays what it is.</summary>
    void WarnOfRenumberedFields()
    {
        foreach ((ScriptAssembly holder, NumberedField numbered) in old.Assemblies.SelectMany(each => each.Outline?.NumberedFields ?? [], (each, found) => (each, found)))
        {
            // An enum in an overlay has all its users there.
            if (old.Find(numbered.Enum) is { ContainsGenericParameters: false } before && (holder == old.Newest || before.Assembly == holder.Assembly)
                && types.IsOld(before) && types.Find(before) is { IsEnum: true } after
                && !new EnumMembers(before).AreKeptIn(new(after)))
            {
                graph.Losses.Warn(
                    $"{numbered.Field} goes by the numbers of {before.Name}, which have changed, and still has the old ones",
                    $"mend it in OnReloaded, or store the {before.Name} itself");
            }
        }
    }

    /// <summary>The new scripts are in the world before any initializer runs, so that one finds them there.</summary>
    void Build()
    {
        using var initialization = new Initialization(types, constructors, graph.Losses);
        made = new NewGraph(graph, types, initialization);
        bool isInstalled = false;
        try
        {
            made.Build();
            isInstalled = true;
            Install(next.Table!, item => item.Result, [MethodImpl(MethodImplOptions.AggressiveOptimization)] (script) =>
                graph.ItemOf(script)?.Result is { } result ? ScriptParts.ScriptOf(result)! : script);
            made.Tables.Finish(initialization.Run());
        }
        catch
        {
            made.Undo();
            if (isInstalled)
            {
                Uninstall();
            }
            throw;
        }
    }

    void Install(ScriptTable table, Func<Item, object?> viewOf, Func<Script, Script> replace)
    {
        List<NativeComponent> views = [.. graph.Special
            .Where(item => item is { Source: NativeComponent view, Result: NativeComponent } && world.Components.At(view.Ref.Index) is { } held && (held == view || held == item.Result))
            .Select(viewOf).Cast<NativeComponent>()];
        world.Install(table);
        views.ForEach(view => world.Components.Set(view.Ref.Index, view));
        world.VisitScripts(replace);
        foreach ((string file, LoadedData data) in world.Data.Loaded)
        {
            if (dataAssets.TryGetValue(file, out Item? item) && (item is null ? data.Asset : viewOf(item)) is { } asset)
            {
                data.Asset = asset;
            }
            else
            {
                world.Data.Loaded.Remove(file);
            }
        }
    }

    void Uninstall()
    {
        Dictionary<object, Script> before = Scripts.ToDictionary(
            object (item) => ScriptParts.ScriptOf(item.Result!)!, item => ScriptParts.ScriptOf(item.Source)!, ReferenceEqualityComparer.Instance);
        List<Behaviour> strays = [];
        Install(old.Table!, item => item.Source, script =>
        {
            if (before.TryGetValue(script, out Script? original) || script.GetType().Assembly != next.Newest.Assembly)
            {
                return original ?? script;
            }
            // An initializer made it before one threw.
            Script placeholder = script.CreatePlaceholder(script.GetType().Name);
            placeholder.TakePlaceOf(script);
            strays.AddRange(placeholder is Behaviour behaviour ? [behaviour] : []);
            return placeholder;
        });
        strays.ForEach(stray => stray.RemoveFromEntity());
    }

    void Resubscribe(Action<Item> step)
    {
        foreach (Item item in outsideSubscriptions)
        {
            try
            {
                step(item);
            }
            catch (Exception problem)
            {
                world.Faults.Report(problem, null, "a subscription that a swap renewed");
            }
        }
    }

    /// <summary>A task of an old type has a successor that new code completes. If old code completes the old one after all, the result is of no use.</summary>
    void LetGo(Item item)
    {
        if (item is not { Source: Task before, Result: Task { IsCompleted: false } after } || before == after)
        {
            return;
        }
        (ScriptWorld owner, string label) = (world, item.Shape.Name);
        if (!before.IsCompleted)
        {
            Tasks.ContinuationsOf(before) = null;
        }
        before.ConfigureAwait(false).GetAwaiter().UnsafeOnCompleted(CancellationOf(owner, after, label));
    }

    /// <summary>Apart from <see cref="LetGo"/>, so that it holds nothing of the swap.</summary>
    static Action CancellationOf(ScriptWorld world, Task task, string name) => () => world.Awaits.PostFromEngine(() =>
    {
        world.Report(Severity.Warning, default, $"a {name} was cancelled, and whatever awaits it: another thread finished it in replaced code", "start it again in OnReloaded");
        Tasks.TryCancel(task);
    });

    /// <summary>Gives the new scripts that override <c>OnReloaded</c>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    List<Script> RetireScripts()
    {
        List<Script> reloaded = [];
        Dictionary<string, int> vanished = [];
        (Conversion? last, bool restarts) = (null, false);
        foreach (Item item in Scripts)
        {
            if (item.Conversion != last)
            {
                (last, restarts) = (item.Conversion, item.Conversion is { IsLasting: false, Target: { } type } && Restarts(type));
            }
            if (item.Source is Script before && item.Result != before)
            {
                (before.Retired, before.OwnScope) = (true, null);
            }
            if (item is { Source: Script, Result: Remnant { Placeholder: IPlaceholder placeholder } })
            {
                vanished[placeholder.ClassName] = vanished.GetValueOrDefault(placeholder.ClassName) + 1;
            }
            else if (restarts)
            {
                reloaded.Add((Script)item.Result!);
            }
        }
        reports.AddRange(vanished.Select(gone => new Report(
            ReportLevel.Warning,
            $"the script {gone.Key} is gone, and {Count(gone.Value, "placeholder")} will keep its data until it returns",
            "if it was renamed, mark the class [FormerlySerializedAs], and rename it in the files that use it")));
        return reloaded;
    }

    /// <summary>Ends what will be started again, in the new code, and stops the threads that run the old.</summary>
    void RenewScopes()
    {
        var notes = new Losses();
        foreach (Scope scope in scopes)
        {
            Type type = scope.Owner.GetType();
            if (Restarts(type))
            {
                if (scope.IsAwaiting || scope.Cleanups.Count > 0)
                {
                    notes.Note($"the swap ended the awaits and subscriptions of {type.Name}, because it overrides OnReloaded");
                }
                scope.End(world);
            }
            else if (scope.HasToken && CodeContext.Holds(type.Assembly) && MayRunThreads(type))
            {
                notes.Warn($"the swap cancelled the token of {type.Name}.Scope, and whatever waits with it, to stop threads that may run the old code", "OnReloaded can start them again");
                scope.CancelToken(world);
            }
            scope.Reopen();
        }
        reports.AddRange(notes.Reports);
    }

    bool MayRunThreads(Type type) => Reflect.Lineage(type).Where(level => CodeContext.Holds(level.Assembly))
        .Any(level => types.Code.OutlineOf(level)?.StartsThreads != false || types.StartedThreads(level));
}
