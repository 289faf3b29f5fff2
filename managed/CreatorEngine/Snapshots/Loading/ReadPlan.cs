using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>How the records of one saved type become objects of the running code, or why they cannot.</summary>
internal sealed class ReadPlan
{
    readonly SavedTypeMap types;
    readonly Dictionary<int, ReadPlan>? byState;
    readonly int stateInRecord;

    /// <param name="state">For a state machine of rebuilt code: where it waits.</param>
    public ReadPlan(SavedType source, SavedTypeMap types, int? state = null)
    {
        (Source, Storage, this.types) = (source, source.Storage, types);
        SavedCode.Require((Storage == Storage.Array) == source.IsArray, "an array has no elements");
        Size = Storage switch
        {
            Storage.Text or Storage.Delegate => 0,
            Storage.Array => types.Saved.SizeInField(source.Outer!),
            _ => types.Saved.SizeOf(source),
        };
        var filling = new RecordFilling(types);
        Type? target = types.Find(source);
        if (target is null || Holdable.StorageOf(target) != Storage || (!target.IsValueType && source.IsValueType && !Reflect.IsCompilerMade(target)))
        {
            SavedCode.Require(target is null || !Reflect.IsFrameworks(target) || Reflect.HasPart(target, Reflect.IsGames), $"they ask for {Loss.A(Reflect.NameOf(source))}, which no snapshot holds");
            Loss = Reflect.IsCompilerMade(source) ? Loss.Call(source, types.Code.WhyUnmatched(source)) : Loss.MissingType(Reflect.NameOf(source));
        }
        else if (types.IsRebuilt(source) && Reflect.IsStateMachine(source) && state is null)
        {
            stateInRecord = Array.Find(source.Fields, field => field is { Name: MachineMatch.StateField, IsStored: true })!.InRecord;
            byState = [];
        }
        else
        {
            Loss = state is null ? Plan(target, filling) : PlanMachine(target, state.Value, filling);
        }
        if (Loss is null && byState is null)
        {
            Target = target;
            Describe(target!);
        }
        Filling = Target is null ? new(types) : filling;
        IsExact = Filling is { Losses: [], Enums: [] };
        Decimals = [.. filling.Decimals];
        IsOrdinary = Decimals.Length == 0 && Blanks is not null && Storage != Storage.StandIn;
    }

    public SavedType Source { get; }

    public Storage Storage { get; }

    /// <summary>Null if its objects are lost.</summary>
    public Type? Target { get; }

    public Loss? Loss { get; }

    /// <summary>Of a record.</summary>
    public int Size { get; }

    /// <summary>Of an element in memory, or at least of an object.</summary>
    public int Stride { get; private set; }

    /// <summary>Whether each object is a blank and one record.</summary>
    public bool IsOrdinary { get; }

    public Blanks? Blanks { get; private set; }

    /// <summary>For the class of the lambdas that capture nothing. Delegates are equal only if they have this one.</summary>
    public object? Singleton { get; private set; }

    public RecordFilling Filling { get; }

    /// <summary>Whether nothing in its records is lost or renumbered.</summary>
    public bool IsExact { get; }

    /// <inheritdoc cref="RecordFilling.Decimals"/>
    public int[] Decimals { get; }

    /// <summary>The game's fields that the record has no value for.</summary>
    public FieldInfo[] Newcomers { get; private set; } = [];

    /// <summary>Those, and the ones that are never saved.</summary>
    public FieldInfo[] Unset { get; private set; } = [];

    /// <summary>Null if it has none.</summary>
    public Ports? Ports { get; private set; }

    /// <summary>Whether its objects are of no use if a part is lost. See <see cref="LossSpread"/>.</summary>
    public bool IsFragile { get; private set; }

    public bool IsReconnected { get; private set; }

    public bool HasFinalizer { get; private set; }

    public Func<object, bool>? Invariant { get; private set; }

    public HashedTable? Table { get; private set; }

    public MachineMatch? Machine { get; private set; }

    /// <summary>Whether its objects need more than their fields set.</summary>
    public bool NeedsFinishing { get; private set; }

    /// <summary>The last link that was found to take its objects, for those that take many kinds in turn.</summary>
    public Link? AcceptedBy { get; set; }

    /// <summary>For an array of one axis. The runtime's own way takes several times as long as the allocation.</summary>
    public Func<int, Array> CreateArray => field ??= RuntimeFeature.IsDynamicCodeSupported
        ? ((Func<int, Array>)NewArray<object>).Method.GetGenericMethodDefinition().MakeGenericMethod(Target!.GetElementType()!).CreateDelegate<Func<int, Array>>()
        : length => Array.CreateInstanceFromArrayType(Target!, length);

    /// <summary>The plan for one record, which for a state machine depends on where it waits.</summary>
    public ReadPlan For(ReadOnlySpan<byte> record)
    {
        if (byState is null)
        {
            return this;
        }
        int state = BitConverter.ToInt32(record[stateInRecord..]);
        return byState.GetValueOrDefault(state) ?? (byState[state] = new(Source, types, state));
    }

    Loss? Plan(Type target, Filling filling)
    {
        if (Storage == Storage.Array)
        {
            Stride = Reflect.SizeOf(target.GetElementType()!);
            return filling.AddValue(Source.Outer!, 0, target.GetElementType()!, 0, null);
        }
        if (Storage is Storage.Plain or Storage.Enum)
        {
            return filling.AddValue(Source, 0, target, 0, null);
        }
        if (Storage is Storage.Fields or Storage.StandIn)
        {
            FieldInfo[] unset = filling.AddFields(Source, 0, target, 0);
            Newcomers = target.IsValueType ? [] : Array.FindAll(unset, field => RecordFilling.IsWritten(field.DeclaringType!));
        }
        return null;
    }

    /// <summary>A variable that has moved into a closure is read where that has it, and put there later.</summary>
    Loss? PlanMachine(Type target, int state, Filling filling)
    {
        Machine = new MachineMatch(Source, target, state, types);
        Loss? loss = Machine.Problem is { } problem ? Loss.Call(Source, problem) : null;
        foreach ((FieldInfo old, FieldInfo next) in Machine.Fields.Where(pair => pair.New.DeclaringType == target && ((SavedField)pair.Old).IsStored))
        {
            loss ??= filling.AddField(old, 0, next, 0, null);
        }
        return loss;
    }

    void Describe(Type target)
    {
        if (Storage is Storage.Array or Storage.Text or Storage.Delegate)
        {
            return;
        }
        Singleton = Closures.IsStateless(target) ? target.GetField("<>9", Reflect.OwnStatic)?.GetValue(null) : null;
        Blanks = Singleton is null ? new(target) : null;
        Stride = Holdable.FieldsOf(target) is [.., var last] ? FieldOffsets.Of(last) + Reflect.SizeOf(last.FieldType) : 0;
        Unset = target.IsValueType ? [] : [.. Newcomers, .. Holdable.UnsavedFieldsOf(target)];
        Ports = target.IsAssignableTo(typeof(Script)) && new Ports(target) is { Count: > 0 } ports ? ports : null;
        (IsReconnected, HasFinalizer) = (target.IsAssignableTo(typeof(Hosting.IReconnected)), Reflect.Lineage(target).Any(Reflect.DeclaresFinalizer));
        (Invariant, Table) = (FrameworkTypes.InvariantOf(target), HashedTable.Of(target));
        IsFragile = !(Array.Exists([typeof(Script), typeof(Task), typeof(CancellationTokenSource), typeof(Hosting.IInterruptible), typeof(NativeComponent)], target.IsAssignableTo)
            || Reflect.Lineage(target).Any(level => level.Namespace?.StartsWith("System.Collections", StringComparison.Ordinal) == true));
        NeedsFinishing = Unset.Length > 0 || Ports is not null || Invariant is not null || Table is not null || Machine is not null || Storage == Storage.StandIn;
    }

    static T[] NewArray<T>(int length) => new T[length];
}
