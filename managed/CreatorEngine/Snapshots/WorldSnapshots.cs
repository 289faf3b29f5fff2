using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Hosting;
using CreatorEngine.Snapshots.Code;
using CreatorEngine.Snapshots.Loading;
using CreatorEngine.Snapshots.Saving;

namespace CreatorEngine.Snapshots;

/// <summary>The native visit that is under way: see src/scripting/script_state.cpp.</summary>
internal static unsafe class StateCalls
{
    [HostFunction] public static delegate* unmanaged<nint, NativeText, void> Put;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, void> Lose;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, NativeText, void> Fail;
}

internal enum SnapshotStep : uint { Save, Check, Begin, Read, Commit, Resume }

[HostRecord]
[StructLayout(LayoutKind.Sequential)]
internal struct SnapshotExchange
{
    public nint Visitor;

    /// <summary>For the check. Empty if the snapshot has no scripts.</summary>
    public NativeText Bytes;
    public SnapshotStep Step;

    /// <summary>Whether the snapshot has never left this process.</summary>
    public bool IsTrusted;

    /// <summary>Whether the world may use other threads.</summary>
    public bool HasThreads;
}

/// <summary>
/// Saves and restores the managed half of one world. A restore makes its objects aside, and they take the place of the
/// running ones only when all else has succeeded. It knows one build of the scripts, and a swap drops it.
/// </summary>
internal sealed unsafe class WorldSnapshots
{
    /// <summary>The bytes from which another thread is quicker at making objects than this one is at asking it to.</summary>
    const int WorthAThread = 64 << 10;

    /// <summary>Tells this build's patches from those of another process.</summary>
    readonly int session = Random.Shared.Next();

    readonly ScriptWorld world;
    readonly GameCode code;
    readonly StaticState statics;
    readonly GraphWriter writer;
    readonly object[] singletons;
    readonly Part[] parts;
    Plans? plans;

    /// <summary>From the start of a restore to its end.</summary>
    Running? running;
    Restored? restored;

    /// <summary>The objects of the snapshot that was checked last. Another thread may be making them.</summary>
    Lazy<Restored>? reading;
    byte[] copy = [];

    public WorldSnapshots(ScriptWorld world)
    {
        if (!Objects.FieldOffsets.AreKnown)
        {
            throw new NotSupportedException("snapshots do not know this version of .NET");
        }
        this.world = world;
        code = RuntimeFeature.IsDynamicCodeSupported ? new LoadedCode(world.Reloader, world.Tables) : new CompiledCode(Entries.CompiledTables![^1], world.Tables);
        (statics, singletons) = (new(code), FrameworkTypes.Singletons(world));
        writer = new(code, singletons);
        parts =
        [
            .. world.Modules.Select(module => new Part(module.GetType().FullName!, "a script", () => module.State, state => module.State = state, IsModule: true)),
            new("Awaits", "a pending await", () => world.Awaits.State, state => world.Awaits.State = state as PendingWork),
            new("Views", "a component's handler", () => world.Components.StatefulViews().ToArray(), _ => { }),
            new("Data", "a data asset", () => world.Data.State, state => world.Data.State = state as LoadedData?[]),
            new("Test", "the running test", () => world.TestResult, state => world.TestResult = state as Task),
            new("Last result", "a result", () => world.LastSnapshotResult, state => world.LastSnapshotResult = state as SnapshotResult),
            new("Prefabs", "a prefab", () => world.Prefabs.Values.ToArray(), state => world.KeepPrefabs(state as Prefab[] ?? [])),
        ];
    }

    /// <summary>Whether the last restore failed, and only gave the running objects their world back.</summary>
    public bool WasUndone { get; private set; }

    /// <summary>Which code ran, as far as its stamp does not tell.</summary>
    int Patches => RuntimeFeature.IsDynamicCodeSupported && code.HasReloaded ? session + world.Reloader.Loads : 0;

    public void NotePatch()
    {
        DropReading();
        code.Delegates.Forget();
    }

    public void Perform(in SnapshotExchange exchange)
    {
        switch (exchange.Step)
        {
            case SnapshotStep.Save:
                Save(exchange.Visitor);
                break;
            case SnapshotStep.Begin:
                Begin();
                break;
            case SnapshotStep.Check when running is null:
                StartReading(exchange);
                break;
            case SnapshotStep.Read when !WasUndone:
                foreach (string loss in (restored = FinishReading(exchange.Visitor))?.Finishing.Losses ?? [])
                {
                    using var text = new Utf8(loss, []);
                    StateCalls.Lose(exchange.Visitor, text.Text);
                }
                reading = null;
                break;
            case SnapshotStep.Commit when WasUndone:
                Undo();
                break;
            case SnapshotStep.Commit:
                Commit(running!, restored ??= new(new(), [], [], [], IsSameCode: false));
                break;
            case SnapshotStep.Resume:
                (Running before, Restored? after, running, restored) = (running!, restored, null, null);
                if (WasUndone)
                {
                    Renew(before.Subscriptions);
                }
                else
                {
                    Resume(after!);
                }
                break;
        }
    }

    static void Fail(nint visitor, string cause, string remedy)
    {
        using var texts = new NativeTexts();
        StateCalls.Fail(visitor, texts.Add(cause), texts.Add(remedy));
    }

    /// <summary>Its own numbers are the patches, each part's name and state, the subscriptions to renew, and the static fields.</summary>
    void Save(nint visitor)
    {
        try
        {
            WaitForReading();
            (string, string)? elsewhere = OtherThreads.Refusal(world, code);
            List<int> numbers = [], fields = [];
            object?[] states = Array.ConvertAll(parts, part => part.Get());
            writer.Walk(() =>
            {
                (numbers, fields) = ([Patches, parts.Length], []);
                // Static fields go first, as errors are named after the field through which an object is first found.
                statics.Save(writer, fields);
                foreach ((Part part, object? state) in parts.Zip(states))
                {
                    numbers.AddRange(writer.AddRoot(part.Name, ""), writer.AddRoot(state, part.Label));
                }
            });
            List<int> outside = writer.OutsideSubscriptions;
            ReadOnlySpan<byte> bytes = writer.Finish([.. numbers, outside.Count, .. outside, .. fields]);
            fixed (byte* first = bytes)
            {
                StateCalls.Put(visitor, new() { Data = first, Size = (nuint)bytes.Length });
            }
            // Work that the game holds is refused by its field.
            foreach ((string cause, string remedy) in writer.Refusals.Count == 0 && elsewhere is { } unheld ? [unheld] : writer.Refusals)
            {
                Fail(visitor, cause, remedy);
            }
        }
        catch (Exception problem)
        {
            Fail(visitor, $"the scripts' objects cannot be read: {problem.Message}", "");
        }
        writer.Clear();
    }

    /// <summary>A file is read at once, so that it can be refused. This process's own snapshot is read while the native world is rebuilt.</summary>
    void StartReading(in SnapshotExchange exchange)
    {
        DropReading();
        if (exchange.Bytes.Size == 0)
        {
            return;
        }
        (NativeText saved, bool isTrusted) = (exchange.Bytes, exchange.IsTrusted);
        if (!isTrusted || !exchange.HasThreads || saved.Size < WorthAThread)
        {
            reading = new(() => Read(new(saved.Bytes), isTrusted));
            FinishReading(exchange.Visitor);
            return;
        }
        // The snapshot may be gone before the thread is done, if the restore fails.
        int size = (int)saved.Size;
        byte[] own = copy = copy.Length >= size ? copy : GC.AllocateUninitializedArray<byte>(size + (size / 8), pinned: true);
        saved.Bytes.CopyTo(own);
        reading = new(() => Read(new(own.AsSpan(0, size)), isTrusted));
        ThreadPool.UnsafeQueueUserWorkItem(static objects => TryGet(objects, out _), reading, preferLocal: false);
    }

    static Restored? TryGet(Lazy<Restored>? objects, out Exception? problem)
    {
        try
        {
            problem = null;
            return objects?.Value;
        }
        catch (Exception thrown)
        {
            problem = thrown;
            return null;
        }
    }

    /// <summary>Reading shares what is known of the code with saving.</summary>
    void WaitForReading() => TryGet(reading, out _);

    void DropReading()
    {
        WaitForReading();
        reading = null;
    }

    Restored? FinishReading(nint visitor)
    {
        Restored? objects = TryGet(reading, out Exception? problem);
        if (problem is not null)
        {
            // Whatever a forged table has led to, none of it is kept.
            (plans, reading) = (null, null);
            Fail(visitor, $"its scripts' objects are damaged: {(problem is InvalidDataException ? problem.Message : $"reading them threw {problem.GetType().Name}")}", "");
        }
        return objects;
    }

    Restored Read(SavedGraph saved, bool isTrusted)
    {
        if (plans is null || !saved.Table.SequenceEqual(plans.Types.Saved.Bytes))
        {
            plans = new(new(new(saved.Table.ToArray()), code));
        }
        var numbers = new Queue<int>(saved.OwnNumbers.ToArray());
        int[] Take(int count)
        {
            SavedCode.Require((uint)count <= numbers.Count, "they are cut short");
            return [.. Enumerable.Range(0, count).Select(_ => numbers.Dequeue())];
        }
        bool isSameCode = numbers.Dequeue() == Patches && plans.Types.IsSameBuild;
        int[][] states = [.. Take(2 * numbers.Dequeue()).Chunk(2)];
        int[] outside = Take(numbers.Dequeue());
        List<SavedStatics> classes = [];
        while (numbers.TryDequeue(out int type))
        {
            classes.Add(new(plans.Types.Saved.Types[type], Take(plans.Types.Saved.Types[type].Statics.Length)));
        }
        using var graph = new GraphReader(saved, plans, singletons, isTrusted);
        graph.Read(() => classes.SelectMany(each => each.Values.Zip(each.Type.Statics, (number, field) => (number, field.AsName.Label)))
            .Concat(states.Select(state => (state[1], Array.Find(parts, part => part.Name.Equals(graph[state[0]]))?.Label ?? "a module's state"))));
        return new(
            graph.Finishing,
            states.ToDictionary(state => (string)graph[state[0]]!, state => graph[state[1]]),
            [.. classes.Select(each => statics.Read(each, graph, plans.Types)).OfType<RestoredStatics>()],
            [.. outside.Select(number => graph[number]).OfType<Cleanup>()],
            isSameCode);
    }

    /// <summary>A second beginning before the end is that of the restore which takes a failed one back.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Begin()
    {
        restored = null;
        if (WasUndone = running is not null)
        {
            return;
        }
        List<Scope> scopes = [];
        world.VisitScripts([MethodImpl(MethodImplOptions.AggressiveOptimization)] (script) =>
        {
            if (script.OwnScope is { } scope)
            {
                scopes.Add(scope);
            }
            return script;
        });
        running = new(scopes);
        // An event of the framework or the host would go on calling the old objects.
        foreach (Cleanup subscription in running.Subscriptions)
        {
            Guard("a subscription that a restore ended", subscription.Run);
        }
    }

    /// <summary>The running objects were never touched, but all that they point to in native memory is new.</summary>
    void Undo()
    {
        DropReading();
        object?[] states = Array.ConvertAll(parts, part => part.Get());
        writer.Walk(() =>
        {
            statics.Save(writer, []);
            Array.ForEach([.. states, .. world.Components.Objects], state => writer.AddRoot(state, ""));
        });
        List<IReconnected> objects = [.. writer.Objects.OfType<IReconnected>()];
        writer.Clear();
        objects.ForEach(each => each.Reconnect(new(world)));
        foreach ((Part part, object? state) in parts.Zip(states).Where(each => each.First.IsModule))
        {
            part.Set(state);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Commit(Running before, Restored after)
    {
        foreach (Scope scope in before.Scopes)
        {
            foreach (Cleanup cleanup in scope.Abandon().Where(each => each is OwnedResource { Resource: { } resource } && !writer.CanHold(resource)))
            {
                Guard("a resource that a restore disposed", cleanup.Run);
            }
        }
        world.Components.Abandon();
        after.Finishing.Reconnect(new(world));
        Array.ForEach(parts, part => part.Set(after.States.GetValueOrDefault(part.Name)));
    }

    /// <summary>All that runs the game's code.</summary>
    void Resume(Restored after)
    {
        Finishing finishing = after.Finishing;
        int listed = finishing.Losses.Count;
        Action[] initializers = [];
        Guard("a static initializer", () => initializers = statics.Restore(after.Statics, finishing.Lose));
        finishing.FillCollections(Guard);
        Array.ForEach(initializers, initializer => Guard("a static initializer", initializer));
        if (finishing.Initialize(code, Guard) | initializers.Length > 0)
        {
            finishing.Rehash(Guard);
        }
        finishing.ApplyFileValues(world);
        world.Data.CatchUpWithFiles();
        Renew(after.Subscriptions);
        if (!after.IsSameCode)
        {
            world.SwitchAllOn();
        }
        finishing.Losses[listed..].ForEach(loss => world.Report(Severity.Warning, default, $"not restored: Scripts: {loss}", ""));
        foreach (IInterruptible work in finishing.Interrupted)
        {
            Guard("work that a restore cancelled", work.Interrupt);
        }
        CallOnRestored();
    }

    void Renew(List<Cleanup> subscriptions) => subscriptions.ForEach(subscription => Guard("a subscription that a restore renewed", subscription.Renew));

    /// <summary>The world calls that of behaviours.</summary>
    void CallOnRestored()
    {
        if (world.Classes.Any(type => type.Overrides(nameof(Script.OnRestored)) && !type.Type.IsAssignableTo(typeof(Behaviour))))
        {
            foreach (Script script in Reload.Swap.LiveScripts(world).Where(script => script is not Behaviour).Distinct<Script>(ReferenceEqualityComparer.Instance))
            {
                Reload.Revival.Call(world, script, nameof(Script.OnRestored), script.OnRestored);
            }
        }
    }

    void Guard(string culprit, Action step)
    {
        try
        {
            step();
        }
        catch (Exception problem)
        {
            world.Faults.Report(problem is Reload.Initializing.CarryException carry ? carry.InnerException! : problem, null, culprit);
        }
    }

    /// <param name="Name">What files call it.</param>
    /// <param name="Label">What errors call something in it that no field of the game leads to.</param>
    sealed record Part(string Name, string Label, Func<object?> Get, Action<object?> Set, bool IsModule = false);

    sealed record Running(List<Scope> Scopes)
    {
        public List<Cleanup> Subscriptions { get; } = [.. Scopes.SelectMany(scope => scope.Cleanups).Where(cleanup => cleanup.Handler is not null)];
    }

    /// <param name="Subscriptions">Those to events that the snapshot does not hold.</param>
    sealed record Restored(Finishing Finishing, Dictionary<string, object?> States, List<RestoredStatics> Statics, List<Cleanup> Subscriptions, bool IsSameCode);
}
