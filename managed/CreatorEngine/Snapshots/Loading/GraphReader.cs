using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Matching;
using CreatorEngine.Snapshots.Saving;
using static CreatorEngine.Snapshots.Loading.SavedCode;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>
/// Makes the objects of a saved graph. It changes nothing else and runs none of the game's code, so that damaged bytes
/// can be refused at no cost. Every length is checked against what is left, and every reference against its field.
/// </summary>
internal sealed unsafe partial class GraphReader : IDisposable
{
    readonly Plans plans;
    readonly byte* records;
    readonly int size;
    readonly bool isTrusted;
    /// <summary>Rented, since an array of this size would bring on a full collection.</summary>
    readonly Entry[] rented;
    readonly int end;
    readonly int first;
    readonly List<int> delegates = [];
    readonly List<int> unfinished = [];

    /// <summary>Of memory, for what takes more than its record does.</summary>
    long allowance;

    /// <param name="graph">Its bytes must stay in place while it is read.</param>
    /// <param name="isTrusted">Whether the bytes have never left this process.</param>
    public GraphReader(SavedGraph graph, Plans plans, object[] singletons, bool isTrusted)
    {
        Require(graph.Singletons <= singletons.Length, "a later version of the engine wrote them");
        (this.plans, this.isTrusted, size, first) = (plans, isTrusted, graph.Records.Length, graph.Singletons + 1);
        records = (byte*)Unsafe.AsPointer(ref MemoryMarshal.GetReference(graph.Records));
        allowance = (16L * size) + (16 << 20);
        rented = ArrayPool<Entry>.Shared.Rent(end = graph.Count + 1);
        for (int number = 1; number < first; number++)
        {
            Entries[number].Value = singletons[number - 1];
        }
    }

    /// <summary>What is left to do to the objects once they are the game's.</summary>
    public Finishing Finishing { get; } = new();

    Span<Entry> Entries => rented.AsSpan(0, end);

    public void Dispose()
    {
        Entries.Clear();
        ArrayPool<Entry>.Shared.Return(rented);
    }

    /// <summary>Null if it is lost.</summary>
    public object? this[int number] => Entries[number].Value;

    /// <param name="roots">The numbers that the caller will ask for, and what it calls each.</param>
    public void Read(Func<IEnumerable<(int Number, string Label)>> roots)
    {
        Allocate();
        delegates.ForEach(PlanCall);
        SpreadLosses();
        delegates.ForEach(number => Bind(number, 0));
        Fill();
        unfinished.ForEach(Finish);
        ListLosses(roots);
    }

    /// <summary>False, with the loss listed, if it is lost or of another type.</summary>
    public bool TryGet(int number, Type wanted, string label, out object? value)
    {
        value = Entries[number].Value;
        Loss? loss = lost.GetValueOrDefault(number);
        if (loss is null && (value is null ? wanted.IsValueType && Nullable.GetUnderlyingType(wanted) is null : !wanted.IsInstanceOfType(value)))
        {
            loss = Mismatch(value, wanted);
        }
        if (loss is not null)
        {
            Finishing.Lose(label, loss);
            value = null;
        }
        return loss is null;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    int IntAt(int position)
    {
        Require(position <= size - sizeof(int), "they are cut short");
        return Unsafe.ReadUnaligned<int>(records + position);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    int Skip(int position, long length)
    {
        Require((ulong)length <= (ulong)(size - position), "they are cut short");
        return position + (int)length;
    }

    void Spend(long bytes) => Require((allowance -= bytes) >= 0, "they ask for too much memory");

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Allocate()
    {
        int at = 0;
        for (int number = first; number < end; number++)
        {
            int shape = IntAt(at);
            ref Entry entry = ref Entries[number];
            entry.Record = at += sizeof(int);
            if (shape < 0)
            {
                entry.Value = shape == Shapes.Singleton ? Entries[..first][IntAt(at)].Value : FindTypeObject(number, shape, plans.Types.Saved.Types[IntAt(at)]);
                at += sizeof(int);
                continue;
            }
            ReadPlan plan = plans.Of(shape);
            entry.Plan = plan;
            if (plan is { IsOrdinary: true, HasFinalizer: false, Stride: <= 256 })
            {
                at = Skip(at, plan.Size);
                entry.Value = plan.Blanks!.Create();
            }
            else
            {
                at = AllocateUnusual(number, ref entry);
            }
        }
        Require(at == size, "there are bytes left over");
    }

    /// <summary>Gives where the next object starts.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    int AllocateUnusual(int number, ref Entry entry)
    {
        (ReadPlan plan, int at) = (entry.Plan!, entry.Record);
        switch (plan.Storage)
        {
            case Storage.Text:
                at = Skip(at + sizeof(int), sizeof(char) * (long)IntAt(at));
                entry.Value = new string((char*)(records + entry.Record + sizeof(int)), 0, IntAt(entry.Record));
                break;
            case Storage.Delegate:
                int count = IntAt(at);
                at = Skip(at + sizeof(int), sizeof(int) * (count == 1 ? 2L : count));
                delegates.Add(number);
                break;
            case Storage.Array:
                at = AllocateArray(ref entry);
                break;
            default:
                at = Skip(at, plan.Size);
                entry.Plan = plan = plan.For(new(records + entry.Record, plan.Size));
                Spend(plan.Stride);
                CheckDecimals(plan, entry.Record, 1);
                entry.Value = plan.Singleton ?? plan.Blanks?.Create();
                if (plan.HasFinalizer)
                {
                    Finishing.HoldFinalizer(entry.Value!);
                }
                break;
        }
        if (plan.Loss is { } loss)
        {
            Lose(number, loss);
        }
        return at;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    int AllocateArray(ref Entry entry)
    {
        (ReadPlan plan, int start) = (entry.Plan!, entry.Record);
        long count = 1;
        for (int axis = 0; axis < plan.Source.Rank; axis++, entry.Record += sizeof(int))
        {
            count *= (uint)IntAt(entry.Record);
            Require(count <= Array.MaxLength, "an array is too long");
        }
        int next = Skip(entry.Record, count * plan.Size);
        if (plan.Target is { } type)
        {
            Spend(count * plan.Stride);
            CheckDecimals(plan, entry.Record, count);
            entry.Value = plan.Source.Rank == 1
                ? plan.CreateArray((int)count)
                : Array.CreateInstanceFromArrayType(type, new ReadOnlySpan<int>(records + start, plan.Source.Rank).ToArray());
        }
        return next;
    }

    void CheckDecimals(ReadPlan plan, int at, long count)
    {
        for (long index = 0; plan.Decimals.Length > 0 && index < count; index++, at += plan.Size)
        {
            foreach (int place in plan.Decimals)
            {
                Require((IntAt(at + place) & int.MaxValue) is var scale && (scale & ~0xff0000) == 0 && scale >> 16 <= 28, "a decimal has no such scale");
            }
        }
    }

    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicProperties, typeof(EqualityComparer<>))]
    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicProperties, typeof(Comparer<>))]
    object? FindTypeObject(int number, int shape, SavedType saved)
    {
        if (plans.Types.Find(saved) is not { } type)
        {
            Lose(number, Loss.MissingType(Reflect.NameOf(saved)));
            return null;
        }
        bool isComparer = Reflect.DefinitionOf(type) == typeof(EqualityComparer<>) || Reflect.DefinitionOf(type) == typeof(Comparer<>);
        Require(shape == Shapes.Type ? Holdable.MayBeNamed(type) : shape == Shapes.DefaultComparer && isComparer, "they name a type that no snapshot holds");
        return shape == Shapes.Type ? type : type.GetProperty(nameof(Comparer<>.Default))!.GetValue(null);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Fill()
    {
        for (int number = first; number < end; number++)
        {
            if (Entries[number] is not { Value: { } value, Plan: { } plan, Record: var at })
            {
                continue;
            }
            var held = new HeldObjects(this, number);
            if (plan.Storage != Storage.Array)
            {
                plan.Filling.Fill(ref records[at], ref Reflect.DataOf(value), ref held, 0);
            }
            else if (Unsafe.As<Array>(value).Length > 0)
            {
                plan.Filling.Fill(ref records[at], plan.Size, Unsafe.As<Array>(value), plan.Stride, ref held);
            }
            else
            {
                continue;
            }
            if (plan.IsReconnected)
            {
                Finishing.AddReconnected(Unsafe.As<IReconnected>(value));
            }
            if (plan.NeedsFinishing)
            {
                unfinished.Add(number);
            }
            if (!plan.IsExact)
            {
                Finishing.HasRenumbered |= plan.Filling.Enums.Count > 0;
                inexactPlans.TryAdd(plan, number);
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    object? Accept(SavedLink link, int held, int number, int index)
    {
        if (Entries[held].Value is { } value && link.Type.IsInstanceOfType(value) && link.Expectation?.Invoke(value) != false)
        {
            link.Accepted = Entries[held].Plan;
            link.Accepted?.AcceptedBy = link;
            return value;
        }
        NoteHole(number, index, link.Label, link.Field, Entries[held].Value is { } other ? Mismatch(other, link.Type) : lost.GetValueOrDefault(held));
        return null;
    }

    void Finish(int number)
    {
        (object value, ReadPlan plan, int at) = (Entries[number].Value!, Entries[number].Plan!, Entries[number].Record);
        Require(plan.Invariant?.Invoke(value) != false, "the fields of an object disagree");
        plan.Ports?.Connect(value);
        if (plan.Machine is { } machine)
        {
            machine.Complete(value, (old, next) => ReadMoved(number, (SavedField)old, next));
        }
        if (plan.Table is { } table)
        {
            table.Prepare(value);
            Finishing.AddTable(value, table);
        }
        if (plan.Storage == Storage.StandIn)
        {
            Finishing.AddItems(value, StandIns.Construct(value, (object?[])Entries[IntAt(at + plan.Size - sizeof(int))].Value!));
        }
        Finishing.AddUnset(value, plan.Unset);
        Finishing.AddNewcomers(value, plan.Newcomers);
    }

    /// <summary>The value of a call's variable that a closure has now.</summary>
    object? ReadMoved(int number, SavedField old, FieldInfo next)
    {
        var filling = new RecordFilling(plans.Types);
        var held = new HeldObjects(this, number);
        object closure = new Blanks(next.DeclaringType!).Create();
        if (old.IsStored && filling.AddField(old, 0, next, 0, null) is null)
        {
            filling.Fill(ref records[Entries[number].Record], ref Reflect.DataOf(closure), ref held, 0);
        }
        return next.GetValue(closure);
    }

    /// <param name="number">Of the object that is being filled, to tell where something is lost.</param>
    readonly struct HeldObjects(GraphReader graph, int number) : IHeldObjects
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public object? Find(Link link, ref byte old, int index)
        {
            int held = Unsafe.ReadUnaligned<int>(ref old);
            if (held == 0)
            {
                return null;
            }
            var saved = Unsafe.As<SavedLink>(link);
            return graph.Entries[held] is { Value: { } value, Plan: { } plan } && (plan == saved.Accepted || plan.AcceptedBy == link) ? value : graph.Accept(saved, held, number, index);
        }

        public void Lose(Renumbering member, int index) => graph.NoteHole(number, index, member.Label, member.Field, Loss.MissingMember(member.Name));
    }

    struct Entry
    {
        /// <summary>Null if it is lost.</summary>
        public object? Value;

        /// <summary>Null if it has no record.</summary>
        public ReadPlan? Plan;

        /// <summary>Where its record starts, or that of its first element.</summary>
        public int Record;
    }
}
