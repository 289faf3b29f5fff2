using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Generated;
using CreatorEngine.Objects;
using CreatorEngine.Reload;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Initializing;
using CreatorEngine.Snapshots.Code;
using CreatorEngine.Snapshots.Loading;
using CreatorEngine.Snapshots.Saving;

namespace CreatorEngine.Snapshots;

/// <summary>The static fields of one class in a snapshot, as the numbers of their values.</summary>
internal sealed record SavedStatics(SavedType Type, int[] Values);

/// <summary>The same for the running code.</summary>
/// <param name="Plan">Null if the code has not been rebuilt.</param>
internal sealed record RestoredStatics(Type Type, Dictionary<FieldInfo, object?> Values, StaticPlan? Plan);

/// <summary>Saves and restores static fields, and which classes have been set up, so that no initializer has a second effect.</summary>
internal sealed unsafe class StaticState(GameCode code)
{
    readonly Dictionary<Type, Fields> known = [];

    public void Save(GraphWriter writer, List<int> numbers)
    {
        foreach (Type type in code.StaticClasses.ToList())
        {
            Fields fields = FieldsOf(type);
            numbers.Add(writer.Table.DescribeStatics(type, fields.Saved));
            numbers.AddRange(fields.Saved.Zip(fields.Labels, (field, label) => writer.AddRoot(field.GetValue(null), label)));
            foreach (FieldInfo field in fields.MustBeEmpty.Where(field => !IsEmpty(field.GetValue(null))))
            {
                writer.Refusals.Add(GraphWriter.RefusalOf(field.FieldType, FieldName.LabelOf(field)));
            }
        }
    }

    /// <summary>Null if the class is gone. It changes nothing.</summary>
    public RestoredStatics? Read(SavedStatics saved, GraphReader graph, SavedTypeMap types)
    {
        SavedField[] old = saved.Type.Statics;
        if (types.Find(saved.Type) is not { ContainsGenericParameters: false } type || !code.HasStaticState(type))
        {
            Array.ForEach(old, field => graph.Finishing.Lose(field.AsName.Label, Loss.RemovedField));
            return null;
        }
        Fields fields = FieldsOf(type);
        FieldInfo?[] successors = fields.SuccessorsOf(old);
        StaticPlan? plan = null;
        if (types.IsRebuilt(saved.Type) && code.Knows(type))
        {
            var remarks = new Losses();
            (plan = new(saved.Type, type, [.. old.Zip(successors).Where(pair => pair.Second is not null).Select(pair => ((FieldInfo)pair.First, pair.Second!))], types.Code)).Report(remarks);
            remarks.Reports.FindAll(report => report.Level == ReportLevel.Warning).ForEach(report => graph.Finishing.Lose(report.Cause));
        }
        Dictionary<FieldInfo, object?> values = [];
        foreach ((SavedField was, FieldInfo? now, int number) in old.Zip(successors, saved.Values))
        {
            if (now is null ? !Array.Exists(fields.LeftAlone, field => field.Name == was.Name) : SavedTypeMap.HasMovedTuples(was, now))
            {
                graph.Finishing.Lose(was.AsName.Label, now is null ? Loss.RemovedField : Loss.Tuples);
            }
            else if (now is not null && plan?.Restarts(now) != true && graph.TryGet(number, now.FieldType, FieldName.LabelOf(now), out object? value))
            {
                values[now] = value;
            }
        }
        return new(type, values, plan);
    }

    /// <summary>Sets the fields. Gives what runs the initializers that are due, which may use all that was restored.</summary>
    public Action[] Restore(List<RestoredStatics> classes, Action<string> lose)
    {
        HashSet<Type> restored = [.. classes.Select(each => each.Type)];
        List<Type> later = [.. code.StaticClasses.Where(type => !restored.Contains(type))];
        HashSet<Type> fresh = [.. restored.Where(type => !ClassState.IsInitialized(type))];
        StaticGuard.Filter = (owner, _) => !restored.Contains(owner);
        try
        {
            foreach (Type type in fresh)
            {
                RuntimeHelpers.RunClassConstructor(type.TypeHandle);
            }
        }
        finally
        {
            StaticGuard.Filter = null;
        }
        List<InitializerStep> steps = [];
        foreach (RestoredStatics each in classes)
        {
            Fields fields = FieldsOf(each.Type);
            FieldInfo[] unset = Array.FindAll(fields.Saved, field => !each.Values.ContainsKey(field));
            foreach ((FieldInfo field, object? value) in each.Values)
            {
                Set(field, value, fresh.Contains(each.Type) ? null : lose);
            }
            HashSet<string> names = [.. (fresh.Contains(each.Type) ? [.. unset, .. fields.LeftAlone, .. fields.MustBeEmpty] : unset).Select(Reflect.PlainName)];
            if ((names.Count > 0 || each.Plan is not null) && code.Knows(each.Type))
            {
                Clear(unset);
                steps.AddRange(StepsOf(each.Type, part => each.Plan?.Runs(part, names.Contains) ?? part.Writes.Any(names.Contains), each.Values));
            }
        }
        later.ForEach(type => StartAgain(type, steps));
        return [.. InitializerStep.InOrder(steps)];
    }

    static bool IsEmpty(object? value) => value is null
        || (value is Pointer ? Pointer.Unbox(value) is null : !MemoryMarshal.CreateReadOnlySpan(ref Reflect.DataOf(value), Reflect.SizeOf(value.GetType())).ContainsAnyExcept((byte)0));

    Fields FieldsOf(Type type) => known.GetValueOrDefault(type) ?? (known[type] = new(type, code));

    /// <summary>For a class that was first used after the snapshot was taken. Only compiled code can be made to forget that it was.</summary>
    void StartAgain(Type type, List<InitializerStep> steps)
    {
        Fields fields = FieldsOf(type);
        // Setting a field would set the class up again, so that comes first.
        Clear(type.TypeInitializer is null || RuntimeFeature.IsDynamicCodeSupported || code.Knows(type) ? fields.Saved : []);
        if (type.TypeInitializer is not null && !ClassState.TryForget(type) && RuntimeFeature.IsDynamicCodeSupported)
        {
            HashSet<string> kept = [.. fields.LeftAlone.Select(Reflect.PlainName)];
            steps.AddRange(code.Knows(type)
                ? StepsOf(type, part => part.Writes.Length == 0 || !kept.IsSupersetOf(part.Writes), [])
                : [new([], [], type, () => ClassState.InitializeAgain(type))]);
        }
    }

    /// <summary>Optimised code may take it for granted that a readonly field holds an object.</summary>
    void Clear(FieldInfo[] fields)
    {
        foreach (FieldInfo field in fields.Where(field => !field.IsInitOnly))
        {
            code.SetStatic(field, field.FieldType.IsValueType && Nullable.GetUnderlyingType(field.FieldType) is null ? new Blanks(field.FieldType).Create() : null);
        }
    }

    IEnumerable<InitializerStep> StepsOf(Type type, Func<StaticPart, bool> isDue, Dictionary<FieldInfo, object?> values) =>
        code.Describe(Reflect.DefinitionOf(type))!.Statics.Where(isDue).Select(part =>
            InitializerStep.Of(type, part, () =>
            {
                StaticGuard.Filter = (owner, key) => owner != type || key == part.Key;
                try
                {
                    ClassState.InitializeAgain(type);
                }
                finally
                {
                    StaticGuard.Filter = null;
                }
                foreach ((FieldInfo field, object? value) in values.Where(each => part.Writes.Contains(Reflect.PlainName(each.Key))))
                {
                    code.SetStatic(field, value);
                }
            }));

    /// <param name="lose">Null if no code has read the field yet.</param>
    void Set(FieldInfo field, object? value, Action<string>? lose)
    {
        // Optimised code has the value of a readonly number built in, and the class and the length of a readonly object.
        if (lose is not null && field.IsInitOnly && field.Module.Assembly.GetCustomAttribute<DebuggableAttribute>()?.IsJITOptimizerDisabled != true)
        {
            object? before = field.GetValue(null);
            bool isValue = field.FieldType == typeof(string) || !Reflect.ContainsReferences(field.FieldType);
            if (isValue ? !Equals(before, value) : before?.GetType() != value?.GetType() || (before as Array)?.Length != (value as Array)?.Length)
            {
                lose($"{FieldName.LabelOf(field)}, as it is static readonly and this process has given it another value");
                return;
            }
            if (before is Array { Rank: 1 } frozen && GC.GetGeneration(frozen) == int.MaxValue)
            {
                ((Array)value!).CopyTo(frozen, 0);
                return;
            }
        }
        code.SetStatic(field, value);
    }

    sealed class Fields
    {
        (SavedField[]? Old, FieldInfo?[] Successors) last;

        public Fields(Type type, GameCode code)
        {
            FieldInfo[] all = Layout.FieldsOf(type, Form.Statics);
            LeftAlone = Array.FindAll(all, field => Holdable.IsMarkedNotSaved(field) || (code.IsReadOnly(field) && FrameworkTypes.IsConstant(field.FieldType)));
            Saved = [.. all.Except(LeftAlone).Where(field => Holdable.FitsInField(field.FieldType))];
            MustBeEmpty = [.. all.Except(LeftAlone).Except(Saved)];
            Labels = Array.ConvertAll(Saved, FieldName.LabelOf);
        }

        public FieldInfo[] Saved { get; }

        public string[] Labels { get; }

        public FieldInfo[] LeftAlone { get; }

        public FieldInfo[] MustBeEmpty { get; }

        public FieldInfo?[] SuccessorsOf(SavedField[] old) =>
            (last = last.Old == old ? last : (old, new FieldPlan([.. old.Select(field => field.AsName)], Saved).Successors)).Successors;
    }
}
