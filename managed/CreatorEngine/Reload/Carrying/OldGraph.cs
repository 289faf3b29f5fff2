using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload.Carrying;

/// <summary>The game's state as a swap sees it: all that may lead to the old code, and which of that cannot be carried.</summary>
internal sealed class OldGraph(TypeMap types, Conversions conversions, int expected) : ObjectGraph<Item>(expected)
{
    readonly Dictionary<(MethodInfo, Type?), Rebinding> rebindings = [];
    readonly Dictionary<object, object> reordered = new(ReferenceEqualityComparer.Instance);
    readonly HashSet<Type> staticOwners = [];
    bool hasLosses;

    /// <summary>What is said about things that are not carried and are no field's value.</summary>
    public Losses Losses { get; } = new();

    /// <summary>Objects that have been ended, and must not be carried as if they had finished.</summary>
    public Dictionary<object, Loss> Ended { get; init; } = [];

    /// <summary>The items that are no plain objects of the game, which is what most steps of a swap look for.</summary>
    public List<Item> Special { get; } = [];

    /// <summary>Reads the roots that were added and the static fields, and decides what is lost.</summary>
    public void Capture()
    {
        IEnumerable<Type> owners = StaticOwners.In(types);
        do
        {
            // Reading an object can set up its class.
            Nodes.AddRange([.. owners.Where(staticOwners.Add).Select(type => Note(new Item(type, conversions.OfStatics(type))))]);
            Explore();
        }
        while (!owners.All(staticOwners.Contains));
        if (hasLosses)
        {
            LossSpread.Run(Nodes);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected override Item? CreateNode(object value)
    {
        Conversion? conversion = conversions.Of(value);
        if (conversion is { SetUp: not null, Loss: null })
        {
            return new Item(value, conversion);
        }
        if ((ScriptParts.RemnantOf(value) ?? value as Remnant) is { } remnant)
        {
            return Note(new Item(remnant, conversions.OfRemnant(remnant.Shape)));
        }
        if (((Ended.Count > 0 ? Ended.GetValueOrDefault(value) : null) ?? TieToOldCode(value)) is { } loss)
        {
            conversion = Conversions.Lost(value.GetType(), loss);
        }
        else if (value is Type type)
        {
            conversion = types.IsOld(type) ? new(new(typeof(Type), Form.Type), typeof(Type)) : null;
        }
        else if (value is AsyncCall { IsAway: true } || (value is Task task && Tasks.IsOnThread(task)))
        {
            conversion = null;
        }
        return conversion is null ? null : Note(new Item(value, conversion));
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected override object?[] Read(Item item) => item switch
    {
        { Loss: not null } => [],
        { Source: Remnant remnant } => [.. remnant.Values.Select((value, slot) =>
            slot < item.Conversion.Successors.Length && item.Conversion.Successors[slot] is null ? null : value)],
        { Detail: Rebinding[] calls } => [.. ((Delegate)item.Source).GetInvocationList().Zip(calls, (part, call) => call.TargetOf(part))],
        _ => base.Read(item),
    };

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected override object? ReadField(Item item, int slot)
    {
        Conversion conversion = item.Conversion;
        if (conversion.Offsets[slot].Old >= 0)
        {
            return FieldOffsets.ReferenceAt(item.Source, conversion.Offsets[slot].Old);
        }
        object? value = base.ReadField(item, slot);
        // Nothing tells whose code an address is in.
        return conversion.Fields[slot].FieldType.IsFunctionPointer && value is not (nint)0 ? StandIn(Loss.Bound("function pointer"))
            : conversion.Orders[slot] is { } order ? Reorder(order, value, item, slot)
            : value;
    }

    /// <summary>For a value that is lost and is no object of its own.</summary>
    Item StandIn(Loss loss)
    {
        Nodes.Add(Note(new Item(loss, Conversions.Lost(typeof(object), loss))));
        return Nodes[^1];
    }

    object? Reorder(TupleOrder order, object? value, Item holder, int slot)
    {
        try
        {
            if (order.Drops && value is not null)
            {
                Losses.Add($"part of {holder.Shape.Fields[slot].Label}", Loss.Tuples);
            }
            return order.Apply(value, reordered);
        }
        catch (NotSupportedException)
        {
            return StandIn(Loss.Tuples);
        }
    }

    /// <summary>Works out what an item needs beside its values, and whether it is lost for a reason of its own.</summary>
    Item Note(Item item)
    {
        Conversion conversion = item.Conversion;
        item.Detail = item.Source is Remnant remnant ? remnant.Detail : conversion.Form switch
        {
            Form.Array when item.Source is Array array => Enumerable.Range(0, array.Rank).Select(array.GetLength).ToArray(),
            Form.Enum => EnumMembers.NumberOf(item.Source),
            Form.Type or Form.DefaultComparer => TypeName.Of(item.Source as Type ?? item.Source.GetType().BaseType!),
            Form.Delegate => Array.ConvertAll(((Delegate)item.Source).GetInvocationList(), RebindingOf),
            _ => null,
        };
        item.Loss = conversion.Loss ?? conversion.Form switch
        {
            Form.Delegate when conversion.Target is null => Loss.MissingType(item.Shape.Name),
            Form.Type when types.Find((TypeName)item.Detail!) is null => Loss.MissingType(Reflect.NameOf((Type)item.Source)),
            Form.Enum when conversion.Target is not null => Renumber(item),
            _ => null,
        };
        hasLosses |= item.Loss is not null || conversion.Target is null || (item.Detail is Rebinding[] calls && Array.Exists(calls, call => call.Loss is not null));
        if (item.Loss is not null || conversion.Target is null || !(item.Shape.IsGames && conversion.Form == Form.Fields && item.Source is not NativeComponent))
        {
            Special.Add(item);
        }
        return item;
    }

    Rebinding RebindingOf(Delegate part)
    {
        (MethodInfo Method, Type? Target) key = (part.Method, part.Target?.GetType());
        return rebindings.TryGetValue(key, out Rebinding? known) ? known : rebindings[key] = new(key.Method, key.Target, types);
    }

    static Loss? Renumber(Item item)
    {
        item.Detail = item.Shape.Members!.Translate((ulong)item.Detail!, item.Conversion.NewMembers ??= new(item.Conversion.Target!));
        return item.Detail is null ? Loss.MissingMember(item.Shape.Name) : null;
    }

    Loss? TieToOldCode(object value) => value switch
    {
        Type => null,
        MemberInfo { DeclaringType: { } owner } when types.IsOld(owner) => Loss.Bound(value is MethodBase ? nameof(MethodInfo) : nameof(MemberInfo)),
        Assembly assembly when types.OldAssemblies.Contains(assembly) => Loss.Bound(nameof(Assembly)),
        Exception { StackTrace: not null } => Loss.Thrown(Reflect.NameOf(value.GetType())),
        Task task when Tasks.KeepsException(task) => Loss.Thrown("exception of a task"),
        Task task when Tasks.IsOnThread(task) && types.IsOld(task.GetType()) => Loss.OnThread,
        Timer or System.ComponentModel.Component when CallsOldCode(value) => Loss.Bound(value.GetType().Name),
        _ => null,
    };

    /// <summary>The framework's timers wrap one another, each in a field of this name.</summary>
    bool CallsOldCode(object timer) => Reflect.InstanceFields(timer.GetType()).Any(field => field.GetValue(timer) switch
    {
        Delegate call => call.GetInvocationList().Any(part => types.IsOld(part.Method)),
        { } inner => field.Name == "_timer" && CallsOldCode(inner),
        _ => false,
    });
}
