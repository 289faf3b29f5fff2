using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload.Carrying;

/// <summary>The game's state as a swap sees it: all that may lead to the old code, and which of that cannot be carried.</summary>
internal sealed class OldGraph(TypeMap types, Conversions conversions, int expected) : ObjectWalker(expected)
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

    /// <summary>In the order of their numbers.</summary>
    public List<Item> Items { get; } = new(expected);

    /// <summary>Null if the walk did not enter it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public Item? ItemOf(object value) => Numbers.Find(value) is > 0 and int number ? Items[number - 1] : null;

    /// <summary>Null if the value is not entered.</summary>
    public Item? AddRoot(object? value) => Add(value, null, 0) as Item;

    /// <summary>Reads the roots that were added and the static fields, and decides what is lost.</summary>
    public void Capture()
    {
        IEnumerable<Type> owners = StaticOwners.In(types);
        do
        {
            // Reading an object can set up its class.
            owners.Where(staticOwners.Add).ToList().ForEach(type => Append(new(type, conversions.OfStatics(type))));
            Explore();
        }
        while (!owners.All(staticOwners.Contains));
        if (hasLosses)
        {
            LossSpread.Run(Items);
        }
    }

    protected override Layout? Plan(Type type) => conversions.Of(type);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected override void Visit(int number)
    {
        Item item = Items[number - 1];
        var reader = new Reader(this, item);
        switch (item)
        {
            case { Loss: not null }:
                break;
            case { Source: Remnant remnant }:
                reader.TakeContents(ValuesOf(remnant, item.Conversion.Successors));
                break;
            case { Detail: Rebinding[] calls }:
                reader.TakeContents(((Delegate)item.Source).GetInvocationList().Zip(calls, (part, call) => call.TargetOf(part)));
                break;
            default:
                int count = item.Conversion.Parts.Length * (item.Conversion.Form == Form.Array ? ((Array)item.Source).Length : 1);
                item.Values = count == 0 ? item.Values : new object?[count];
                TakeApart(item.Source, item.Conversion, ref reader);
                break;
        }
    }

    static IEnumerable<object?> ValuesOf(Remnant remnant, FieldInfo?[] successors) =>
        remnant.Values.Select((value, slot) => slot < successors.Length && successors[slot] is null ? null : value);

    /// <summary>Gives its item, or the value itself if that is not entered.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    object? Add(object? value, Item? holder, int slot)
    {
        if (value is null or int or float or bool or string or Item)
        {
            return value;
        }
        if (ItemOf(value) is { } met)
        {
            return met;
        }
        if (CreateItem(value) is not { } item)
        {
            return value;
        }
        (item.Holder, item.Slot) = (holder, slot);
        Numbers.Number(value, 0, 0);
        Items.Add(item);
        return item;
    }

    /// <summary>For what is no object of its own.</summary>
    Item Append(Item item)
    {
        Numbers.Append(item, 0, 0);
        Items.Add(Note(item));
        return item;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    Item? CreateItem(object value)
    {
        var conversion = Unsafe.As<Conversion?>(LayoutOf(value));
        if (conversion is { Machine: not null })
        {
            conversion = conversions.OfMachine(conversion, MachineMatch.StateOf(value));
        }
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

    Item StandIn(Loss loss) => Append(new(loss, Conversions.Lost(typeof(object), loss)));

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

    /// <summary>Gives an item its values.</summary>
    struct Reader(OldGraph graph, Item item) : IPartTaker
    {
        int slot;

        public readonly void TakeBytes(ref byte first, int size) { }

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public void TakeValue(object? value)
        {
            Conversion conversion = item.Conversion;
            if (slot < conversion.Fields.Length && conversion.Offsets[slot] < 0)
            {
                // Nothing tells whose code an address is in.
                value = conversion.Fields[slot].FieldType.IsFunctionPointer && value is not (nint)0 ? graph.StandIn(Loss.Bound("function pointer"))
                    : conversion.Orders[slot] is { } order ? graph.Reorder(order, value, item, slot)
                    : value;
            }
            item.Values[slot] = graph.Add(value, item, slot);
            slot++;
        }

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public readonly void TakeContents(IEnumerable<object?> contents)
        {
            List<object?> values = [.. item.Values];
            foreach (object? each in contents)
            {
                values.Add(graph.Add(each, item, values.Count));
                if (!item.Conversion.ReadsItems && values[slot] is not Item)
                {
                    break;
                }
            }
            item.Values = [.. values];
        }
    }
}
