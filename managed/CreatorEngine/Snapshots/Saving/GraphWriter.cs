using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Snapshots.Code;

namespace CreatorEngine.Snapshots.Saving;

/// <summary>The shapes of the objects that have a number in place of a record. Any other is the number of the object's own type.</summary>
internal static class Shapes
{
    public const int Type = -1;
    public const int DefaultComparer = -2;

    /// <summary>It comes back as the singleton of that number, or as null.</summary>
    public const int Singleton = -3;
}

/// <summary>
/// Writes all that some roots lead to. Each object is its shape and its record, in the order of their numbers. Then come
/// the caller's own numbers, the <see cref="TypeTable"/>, and the sizes of these parts.
/// </summary>
internal sealed class GraphWriter(GameCode code, object[] singletons) : ObjectWalker
{
    /// <summary>Finding an object's label can take long, and a crowd fails alike.</summary>
    const int MostRefusals = 1000;

    readonly Dictionary<(Type, Type?, nint, nint), int> methods = [];
    readonly List<int> subscriptions = [];
    readonly Joins joins = new();
    byte[] buffer = new byte[4096];
    int used;
    int refused;

    public TypeTable Table { get; } = new(code);

    /// <summary>What cannot be held. It is written as null.</summary>
    public HashSet<(string Cause, string Remedy)> Refusals { get; } = [];

    public IEnumerable<object> Objects => Enumerable.Range(1, Numbers.Count).Select(number => Numbers[number]);

    /// <summary>The numbers of those whose handler no saved event holds, so that it must be one of the framework or the host.</summary>
    public List<int> OutsideSubscriptions => subscriptions;

    /// <summary>Has <paramref name="addRoots"/> write a graph: twice, if the collector moves objects meanwhile.</summary>
    public void Walk(Action addRoots)
    {
        int collections = GC.CollectionCount(0);
        Walk(addRoots, byAddress: true);
        if (GC.CollectionCount(0) != collections)
        {
            Clear();
            Walk(addRoots, byAddress: false);
        }
        foreach ((int number, string what) in joins.Incomplete)
        {
            Refuse(number, label => ($"{label} holds {what} of work outside the game, such as Task.Delay or Task.Run", "wait with Scope.Delay, or save when that work is done"));
        }
    }

    /// <summary>Lets go of the game's objects. Call it after each walk.</summary>
    public void Clear()
    {
        Restart([]);
        subscriptions.Clear();
        joins.Clear();
        Refusals.Clear();
        used = refused = 0;
    }

    /// <summary>Gives its number, which is 0 for null.</summary>
    public int AddRoot(object? value, string label)
    {
        int number = NumberRoot(value, label);
        Explore();
        return number;
    }

    /// <summary>Valid until <see cref="Clear"/>.</summary>
    public ReadOnlySpan<byte> Finish(List<int> ownNumbers)
    {
        byte[] table = Table.Bytes;
        Append(MemoryMarshal.AsBytes(CollectionsMarshal.AsSpan(ownNumbers)));
        Append(table);
        Append(MemoryMarshal.AsBytes<int>([singletons.Length, Numbers.Count, ownNumbers.Count, table.Length]));
        return buffer.AsSpan(0, used);
    }

    public bool CanHold(object value) => ((WritePlan)LayoutOf(value)!).Refusal is null || value is Type || singletons.Contains(value);

    public static (string Cause, string Remedy) RefusalOf(Type type, string label, string? why = null) => ($"{label} holds {Loss.A(Reflect.NameOf(type))}{why}", RemedyFor(type, label));

    protected override Layout Plan(Type type)
    {
        if (StandIns.IsGenerated(type))
        {
            return LayoutOf(type.BaseType!)!;
        }
        string? refusal = Holdable.StorageOf(type) == Storage.None ? "" : Reflect.HasPart(type, part => !code.CanFind(part)) ? ", which is not of this game's code" : null;
        var plan = new WritePlan(type, Table, refusal) { DeadVariables = DeadVariables.Of(type, code) };
        plan.IsOrdinary = plan is { DeadVariables: null, Storage: Storage.Plain or Storage.Enum or Storage.Fields, IsDefaultComparer: false, Gaps: [] }
            && !type.IsAssignableTo(typeof(Task)) && !type.IsAssignableTo(typeof(Cleanup)) && type != typeof(AsyncCall) && !Joins.IsQueue(type);
        return plan;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected override void Visit(int number)
    {
        object? value = Numbers[number];
        var plan = Unsafe.As<WritePlan>(LayoutOf(value)!);
        if (plan.IsOrdinary || (value = WriteUnusual(number, Numbers[number], ref plan)) is not null)
        {
            Recorder record = Begin(number, plan.Shape, plan.Size);
            TakeApart(value, plan, ref record);
        }
    }

    static string RemedyFor(Type type, string label) => Reflect.NameOf(type) switch
    {
        "TimerQueueTimer" => "Task.Delay, CancelAfter and timeouts follow the wall clock, so wait with Scope.Delay or Scope.DelayUnscaled",
        "Timer" or "PeriodicTimer" => "it follows the wall clock, so loop over Scope.Delay, or keep it in a field that is marked [NotSaved]",
        "Stopwatch" => "it follows the wall clock, so measure with Time.Elapsed, or keep it in a field that is marked [NotSaved]",
        "ContinueWithTaskContinuation" => "await the task instead",
        _ when label.Contains(' ', StringComparison.Ordinal) => "keep it in a field that is marked [NotSaved], or save when that work is done",
        _ => "mark the field [NotSaved], and set it again in OnRestored",
    };

    static bool StartsAtZero(Array array) => Enumerable.Range(0, array.Rank).All(axis => array.GetLowerBound(axis) == 0);

    void Walk(Action addRoots, bool byAddress)
    {
        Numbers.GoesByAddress = byAddress;
        Restart(singletons);
        addRoots();
        subscriptions.RemoveAll(number => Numbers.IsShared(Numbers.Find(((Cleanup)Numbers[number]).Handler!)));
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

    /// <summary>Writes an object's shape, and makes room for so many bytes after it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    Recorder Begin(int number, int shape, long size)
    {
        int at = Reserve(sizeof(int) + size);
        var record = new Recorder(Numbers, number, buffer, at);
        record.Put(shape);
        return record;
    }

    /// <summary>Gives the object whose record is still to be written for it, if any.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    object? WriteUnusual(int number, object value, ref WritePlan plan)
    {
        switch (value)
        {
            case string text:
                Recorder record = Begin(number, plan.Shape, sizeof(int) + (sizeof(char) * (long)text.Length));
                record.Put(text.Length);
                record.TakeBytes(ref Unsafe.As<char, byte>(ref MemoryMarshal.GetReference(text.AsSpan())), sizeof(char) * text.Length);
                return null;
            case var _ when plan.Storage == Storage.Array && Unsafe.As<Array>(value) is var array && (array.Rank == 1 || StartsAtZero(array)):
                WriteArray(number, array, plan);
                return null;
            case Delegate call when plan.Refusal is null:
                WriteDelegate(number, call, plan);
                return null;
            case Task { IsCompleted: true }:
                // What made it no longer matters.
                plan = plan.OfFinishedTask ??= (WritePlan)LayoutOf(Tasks.PlainClassOf(plan.Type))!;
                break;
            case Task task when Tasks.IsOnThread(task):
            case AsyncCall { IsAway: true, Machine: not null }:
                return Omit(number, static label => ($"{label} holds work that another thread is doing", "save when it is done, or keep its task in a field that is marked [NotSaved]"));
            case Task:
            case var _ when Joins.IsQueue(plan.Type):
                joins.Add(value, number);
                break;
            case var _ when plan.DeadVariables is { } dead:
                value = dead.Without(value, CanHold);
                break;
            case OwnedResource { Resource: { } resource } when !CanHold(resource):
                return new OwnedResource(null);
            case Cleanup { Handler: not null }:
                subscriptions.Add(number);
                break;
            case ExecutionContext:
                Begin(number, Shapes.Singleton, sizeof(int)).Put(1);
                return null;
            case Type type when Holdable.MayBeNamed(type):
                Begin(number, Shapes.Type, sizeof(int)).Put(Table.Name(type));
                return null;
            case var _ when plan.IsDefaultComparer:
                Begin(number, Shapes.DefaultComparer, sizeof(int)).Put(Table.Name(plan.Type.BaseType!));
                return null;
        }
        if (plan.Refusal is not null || plan.Storage == Storage.Array)
        {
            return Omit(number, plan);
        }
        CheckGaps(number, ref Reflect.DataOf(value), 1, plan);
        return value;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void WriteArray(int number, Array array, WritePlan plan)
    {
        Recorder record = Begin(number, plan.Shape, (sizeof(int) * array.Rank) + (array.LongLength * plan.Size));
        for (int axis = 0; axis < array.Rank; axis++)
        {
            record.Put(array.Rank == 1 ? array.Length : array.GetLength(axis));
        }
        TakeApart(array, plan, ref record);
        CheckGaps(number, ref MemoryMarshal.GetArrayDataReference(array), array.Length, plan);
    }

    void WriteDelegate(int number, Delegate call, WritePlan plan)
    {
        if (!call.HasSingleTarget)
        {
            Delegate[] parts = call.GetInvocationList();
            Recorder record = Begin(number, plan.Shape, sizeof(int) * (1 + parts.Length));
            record.Put(parts.Length);
            foreach (Delegate part in parts)
            {
                record.TakeValue(part);
            }
        }
        else if (MethodOf(call) is >= 0 and int method)
        {
            Recorder record = Begin(number, plan.Shape, 3 * sizeof(int));
            record.Put(1);
            record.Put(method);
            record.TakeValue(call.Target);
        }
        else
        {
            Omit(number, call.Method);
        }
    }

    /// <summary>Asking a delegate for its method is slow, so it is known by the addresses in it. Gives -1 if it cannot be bound again.</summary>
    int MethodOf(Delegate call)
    {
        var key = (call.GetType(), call.Target?.GetType(), FieldOffsets.At<nint>(call, 2 * nint.Size), FieldOffsets.At<nint>(call, 3 * nint.Size));
        if (methods.TryGetValue(key, out int number))
        {
            return number;
        }
        MethodInfo method = call.Method;
        return method.DeclaringType is null || (!method.IsStatic && call.Target is null) || !code.Delegates.MayBeSaved(method, key.Item2) ? -1 : methods[key] = Table.Name(method);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void CheckGaps(int number, ref byte first, int count, WritePlan plan)
    {
        foreach (Part gap in CollectionsMarshal.AsSpan(plan.Gaps))
        {
            for (nint index = 0; index < count; index++)
            {
                if (MemoryMarshal.CreateReadOnlySpan(ref Unsafe.Add(ref first, (index * plan.Stride) + gap.Offset), gap.Size).ContainsAnyExcept((byte)0))
                {
                    Refuse(number, gap);
                    break;
                }
            }
        }
    }

    // Their lambdas would cost each caller an allocation.

    void Refuse(int number, Part gap) => Refuse(number, label => RefusalOf(gap.Box!, FieldName.SourceLabelOf(gap.Field) ?? label));

    object? Omit(int number, WritePlan plan) => Omit(number, label => RefusalOf(plan.Type, label, plan.Refusal));

    void Omit(int number, MethodInfo method) =>
        Omit(number, label => ($"{label} holds a delegate of {Reflect.Describe(method)}, which a snapshot cannot bind again", "call it from a lambda of your own"));

    object? Omit(int number, Func<string, (string, string)> describe)
    {
        Begin(number, Shapes.Singleton, sizeof(int)).Put(0);
        Refuse(number, describe);
        return null;
    }

    /// <param name="describe">Is given the nearest field of the game that leads to the object.</param>
    void Refuse(int number, Func<string, (string, string)> describe)
    {
        if (refused++ < MostRefusals)
        {
            Refusals.Add(describe(StepsBackFrom(number).Select(step => FieldName.SourceLabelOf(step.Field)).FirstOrDefault(label => label is not null) ?? RootLabelOf(number)));
        }
    }

    /// <summary>Writes one object's record, for which there is room.</summary>
    struct Recorder(ObjectNumbers numbers, int holder, byte[] buffer, int at) : IPartTaker
    {
        int slot;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Put(int value) => Unsafe.WriteUnaligned(ref Next(sizeof(int)), value);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void TakeBytes(ref byte first, int size) => FieldOffsets.Copy(ref Next(size), ref first, size);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void TakeValue(object? value)
        {
            Put(value is null ? 0 : numbers.Number(value, holder, slot));
            slot++;
        }

        public void TakeContents(IEnumerable<object?> contents) => TakeValue(contents.ToArray());

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        ref byte Next(int size) => ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(buffer), (at += size) - size);
    }
}
