using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Snapshots.Code;

namespace CreatorEngine.Snapshots.Saving;

/// <summary>The shapes of the objects that stand for a type. Any other is the number of the object's own type.</summary>
internal static class Shapes
{
    public const int Type = -1;
    public const int DefaultComparer = -2;
}

/// <summary>
/// Writes all that some roots lead to, and changes none of it. Each object is its shape and its record, in the order of
/// their numbers. Then come the caller's own numbers, the <see cref="TypeTable"/>, and the sizes of these parts.
/// </summary>
internal sealed class GraphWriter(GameCode code, object[] singletons)
{
    /// <summary>So far, an object is written when it is met, while it is in the cache. The rest wait in a list.</summary>
    const int DeepestCall = 16;

    readonly ObjectNumbers numbers = new();
    readonly Dictionary<Type, WritePlan> plans = [];
    readonly (nint Handle, WritePlan Plan)[] recentPlans = new (nint, WritePlan)[256];
    readonly Dictionary<(Type, Type?, nint, nint), int> methods = [];
    readonly Stack<(object Value, WritePlan Plan, int At, string Label)> waiting = [];
    readonly HashSet<object> sharedDelegates = new(ReferenceEqualityComparer.Instance);
    readonly List<int> subscriptions = [];
    readonly Joins joins = new();
    byte[] buffer = new byte[4096];
    int used;

    public TypeTable Table { get; } = new(code);

    /// <summary>What cannot be held. It is written as null.</summary>
    public HashSet<(string Cause, string Remedy)> Refusals { get; } = [];

    public IEnumerable<object> Objects => Enumerable.Range(1, numbers.Count).Select(number => numbers[number]);

    /// <summary>The numbers of those whose handler no saved event holds, so that it must be one of the framework or the host.</summary>
    public List<int> OutsideSubscriptions => subscriptions.FindAll(number => !sharedDelegates.Contains(((Cleanup)numbers[number]).Handler!));

    /// <summary>Has <paramref name="addRoots"/> write a graph: twice, if the collector moves objects meanwhile.</summary>
    public void Walk(Action addRoots)
    {
        int collections = GC.CollectionCount(0);
        Start(byAddress: true);
        addRoots();
        if (GC.CollectionCount(0) != collections)
        {
            Clear();
            Start(byAddress: false);
            addRoots();
        }
        foreach (string label in joins.Incomplete)
        {
            Refusals.Add(($"{label} holds a Task.WhenAll of work outside the game, such as Task.Delay or Task.Run", "wait with Scope.Delay, or save when that work is done"));
        }
    }

    /// <summary>Lets go of the game's objects. Call it after each walk.</summary>
    public void Clear()
    {
        numbers.Clear();
        waiting.Clear();
        sharedDelegates.Clear();
        subscriptions.Clear();
        joins.Clear();
        Refusals.Clear();
        used = 0;
    }

    /// <summary>Gives its number, which is 0 for null.</summary>
    public int AddRoot(object? value, string label)
    {
        int number = value is null ? 0 : Number(value, label, 0);
        while (waiting.TryPop(out var next))
        {
            Write(next.Value, next.Plan, next.At, next.Label, 0);
        }
        return number;
    }

    /// <summary>Valid until <see cref="Clear"/>.</summary>
    public ReadOnlySpan<byte> Finish(List<int> ownNumbers)
    {
        byte[] table = Table.Bytes;
        Append(MemoryMarshal.AsBytes(CollectionsMarshal.AsSpan(ownNumbers)));
        Append(table);
        Append(MemoryMarshal.AsBytes<int>([singletons.Length, numbers.Count, ownNumbers.Count, table.Length]));
        return buffer.AsSpan(0, used);
    }

    public bool CanHold(object value) => PlanOf(value).Refusal is null || value is Type || singletons.Contains(value);

    static string RemedyFor(Type type, string label) => Reflect.NameOf(type) switch
    {
        "TimerQueueTimer" => "Task.Delay, CancelAfter and timeouts follow the wall clock, so wait with Scope.Delay or Scope.DelayUnscaled",
        "Timer" or "PeriodicTimer" => "it follows the wall clock, so loop over Scope.Delay, or keep it in a field that is marked [NotSaved]",
        "Stopwatch" => "it follows the wall clock, so measure with Time.Elapsed, or keep it in a field that is marked [NotSaved]",
        "ContinueWithTaskContinuation" => "await the task instead",
        _ when label.Contains(' ', StringComparison.Ordinal) => "keep it in a field that is marked [NotSaved], or save when that work is done",
        _ => "mark the field [NotSaved], and set it again in OnRestored",
    };

    void Start(bool byAddress)
    {
        numbers.GoesByAddress = byAddress;
        foreach (object singleton in singletons)
        {
            numbers.Find(singleton, out int hash, out int place);
            numbers.Add(singleton, hash, place);
        }
    }

    void Append(ReadOnlySpan<byte> bytes)
    {
        int at = Reserve(bytes.Length);
        bytes.CopyTo(buffer.AsSpan(at));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    int Reserve(long size)
    {
        if (size > buffer.Length - used)
        {
            Grow(size);
        }
        return (used += (int)size) - (int)size;
    }

    void Grow(long size)
    {
        if (used + size > 1 << 30)
        {
            throw new InsufficientMemoryException("their objects take more than 1 GiB");
        }
        Array.Resize(ref buffer, (int)Math.Min(Math.Max(used + size, 2L * buffer.Length), 1 << 30));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    ref byte At(int position) => ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(buffer), position);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void Put(int position, int value) => Unsafe.WriteUnaligned(ref At(position), value);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    WritePlan PlanOf(object value)
    {
        nint handle = FieldOffsets.ClassOf(value);
        ref var recent = ref recentPlans[(byte)((handle >> 3) ^ (handle >> 11))];
        if (recent.Handle != handle)
        {
            recent = (handle, PlanOf(value.GetType()));
        }
        return recent.Plan;
    }

    WritePlan PlanOf(Type type)
    {
        if (!plans.TryGetValue(type, out WritePlan? plan))
        {
            string? refusal = Holdable.StorageOf(type) == Storage.None ? "" : Reflect.HasPart(type, part => !code.CanFind(part)) ? ", which is not of this game's code" : null;
            plans[type] = plan = new(type, Table, refusal);
            plan.DeadVariables = DeadVariables.Of(type, code);
            plan.IsOrdinary = plan.DeadVariables is null && plan.Storage is Storage.Plain or Storage.Enum or Storage.Fields && !plan.IsDefaultComparer
                && !type.IsAssignableTo(typeof(Task)) && !type.IsAssignableTo(typeof(Cleanup)) && type != typeof(AsyncCall);
        }
        return plan;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    int Number(object value, string label, int depth)
    {
        int number = numbers.Find(value, out int hash, out int place);
        if (number != 0)
        {
            if (PlanOf(value).Storage == Storage.Delegate)
            {
                sharedDelegates.Add(value);
            }
            return number;
        }
        WritePlan plan = PlanOf(value);
        long size = plan.Size;
        if (!plan.IsOrdinary && (size = SizeOfUnusual(ref value, ref plan, label, ref number, hash, place)) < 0)
        {
            return number;
        }
        number = number != 0 ? number : numbers.Add(value, hash, place);
        int at = Reserve(sizeof(int) + size);
        Put(at, plan.Shape);
        if (depth >= DeepestCall)
        {
            waiting.Push((value, plan, at + sizeof(int), label));
        }
        else if (plan.IsOrdinary)
        {
            WriteRecord(ref Reflect.DataOf(value), plan, at + sizeof(int), label, depth + 1);
        }
        else
        {
            Write(value, plan, at + sizeof(int), label, depth + 1);
        }
        return number;
    }

    /// <summary>Gives -1 if nothing is left to write. It may number the object, and have another written for it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    long SizeOfUnusual(ref object value, ref WritePlan plan, string label, ref int number, int hash, int place)
    {
        switch (value)
        {
            case string text:
                return sizeof(int) + (sizeof(char) * (long)text.Length);
            case var _ when plan.Storage == Storage.Array && Unsafe.As<Array>(value) is var array && (array.Rank == 1 || StartsAtZero(array)):
                return (sizeof(int) * array.Rank) + (array.LongLength * plan.Size);
            case Delegate { HasSingleTarget: false } parts when plan.Refusal is null:
                return sizeof(int) * (1 + parts.GetInvocationList().Length);
            case Delegate call when plan.Refusal is null:
                return MethodOf(call, label) < 0 ? -1 : 3 * sizeof(int);
            case Task { IsCompleted: true }:
                // What made it no longer matters.
                plan = plan.OfFinishedTask ??= PlanOf(Reflect.Lineage(plan.Type).First(level => level == typeof(Task) || Reflect.DefinitionOf(level) == typeof(Task<>)));
                break;
            case Task task when Tasks.IsOnThread(task):
            case AsyncCall { IsAway: true, Machine: not null }:
                Refusals.Add(($"{label} holds work that another thread is doing", "save when it is done, or keep its task in a field that is marked [NotSaved]"));
                return -1;
            case Task task:
                joins.Add(task, label);
                break;
            case var _ when plan.DeadVariables is { } dead:
                (number, value) = (numbers.Add(value, hash, place), dead.Without(value, CanHold));
                break;
            case OwnedResource { Resource: { } resource } when !CanHold(resource):
                (number, value) = (numbers.Add(value, hash, place), new OwnedResource(null));
                break;
            case Cleanup { Handler: not null }:
                subscriptions.Add(numbers.Count + 1);
                break;
            case ExecutionContext:
                number = 1;
                return -1;
            case Type type when Holdable.MayBeNamed(type):
                number = AddTypeObject(value, Shapes.Type, type, hash, place);
                return -1;
            case var _ when plan.IsDefaultComparer:
                number = AddTypeObject(value, Shapes.DefaultComparer, plan.Type.BaseType!, hash, place);
                return -1;
        }
        if (plan.Refusal is null && value is not Array)
        {
            return plan.Size;
        }
        Refuse(plan.Type, label, plan.Refusal);
        return -1;
    }

    static bool StartsAtZero(Array array) => Enumerable.Range(0, array.Rank).All(axis => array.GetLowerBound(axis) == 0);

    int AddTypeObject(object value, int shape, Type type, int hash, int place)
    {
        Append(MemoryMarshal.AsBytes<int>([shape, Table.Name(type)]));
        return numbers.Add(value, hash, place);
    }

    public void Refuse(Type type, string label, string? why = null) => Refusals.Add(($"{label} holds {Reload.Carrying.Loss.A(Reflect.NameOf(type))}{why}", RemedyFor(type, label)));

    /// <summary>Asking a delegate for its method is slow, so it is known by the addresses in it. Gives -1 if it is refused.</summary>
    int MethodOf(Delegate call, string label)
    {
        var key = (call.GetType(), call.Target?.GetType(), FieldOffsets.At<nint>(call, 2 * nint.Size), FieldOffsets.At<nint>(call, 3 * nint.Size));
        if (methods.TryGetValue(key, out int number))
        {
            return number;
        }
        MethodInfo method = call.Method;
        if (method.DeclaringType is null || (!method.IsStatic && call.Target is null) || !code.Delegates.MayBeSaved(method, key.Item2))
        {
            Refusals.Add(($"{label} holds a delegate of {Reflect.Describe(method)}, which a snapshot cannot bind again", "call it from a lambda of your own"));
            return -1;
        }
        return methods[key] = Table.Name(method);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Write(object value, WritePlan plan, int at, string label, int depth)
    {
        switch (plan.Storage)
        {
            case Storage.Text:
                Put(at, ((string)value).Length);
                MemoryMarshal.AsBytes(((string)value).AsSpan()).CopyTo(buffer.AsSpan(at + sizeof(int)));
                break;
            case Storage.Array:
                WriteArray(Unsafe.As<Array>(value), plan, at, label, depth);
                break;
            case Storage.Delegate:
                WriteDelegate((Delegate)value, at, label, depth);
                break;
            default:
                WriteRecord(ref Reflect.DataOf(value), plan, at, label, depth);
                if (plan.Storage == Storage.StandIn)
                {
                    Put(at + plan.Size - sizeof(int), Number(StandIns.PartsOf(value), label, depth));
                }
                break;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void WriteArray(Array array, WritePlan plan, int at, string label, int depth)
    {
        for (int axis = 0; axis < array.Rank; axis++, at += sizeof(int))
        {
            Put(at, array.Rank == 1 ? array.Length : array.GetLength(axis));
        }
        ref byte element = ref MemoryMarshal.GetArrayDataReference(array);
        if (plan.Runs is [var all] && all.Size == plan.Stride)
        {
            Unsafe.CopyBlockUnaligned(ref At(at), ref element, (uint)(array.Length * plan.Size));
            return;
        }
        for (int left = array.Length; left > 0; left--, at += plan.Size, element = ref Unsafe.Add(ref element, plan.Stride))
        {
            WriteRecord(ref element, plan, at, label, depth);
        }
    }

    void WriteDelegate(Delegate call, int at, string label, int depth)
    {
        if (call.HasSingleTarget)
        {
            Put(at, 1);
            Put(at + sizeof(int), MethodOf(call, label));
            Put(at + (2 * sizeof(int)), call.Target is { } target ? Number(target, label, depth) : 0);
            return;
        }
        Delegate[] parts = call.GetInvocationList();
        Put(at, parts.Length);
        foreach (Delegate part in parts)
        {
            Put(at += sizeof(int), Number(part, label, depth));
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void WriteRecord(ref byte fields, WritePlan plan, int at, string label, int depth)
    {
        foreach (Run run in plan.Runs)
        {
            FieldOffsets.Copy(ref At(at + run.InRecord), ref Unsafe.Add(ref fields, run.InObject), run.Size);
        }
        foreach (ref readonly WritePlan.Link link in plan.Links.AsSpan())
        {
            object? held = Unsafe.As<byte, object?>(ref Unsafe.Add(ref fields, link.InObject));
            Put(at + link.InRecord, held is null ? 0 : Number(held, link.Label ?? label, depth));
        }
        if (plan.Gaps.Length > 0)
        {
            CheckGaps(ref fields, plan, label);
        }
    }

    void CheckGaps(ref byte fields, WritePlan plan, string label)
    {
        foreach (WritePlan.Gap gap in plan.Gaps)
        {
            if (MemoryMarshal.CreateReadOnlySpan(ref Unsafe.Add(ref fields, gap.InObject), gap.Size).ContainsAnyExcept((byte)0))
            {
                Refuse(gap.Type, gap.Label ?? label);
            }
        }
    }
}
