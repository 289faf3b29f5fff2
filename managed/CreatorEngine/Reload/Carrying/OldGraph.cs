using System.Reflection;

namespace CreatorEngine.Reload.Carrying;

/// <summary>
/// Everything that the scripts and the static fields lead to, read into items without changing any of it.
/// It uses lists and no recursion, so a chain of any length is fine.
/// </summary>
internal sealed class OldGraph(TypeMap types, Catalog catalog)
{
    readonly Dictionary<object, Item> known = new(ReferenceEqualityComparer.Instance);
    readonly Dictionary<Shape, Type?> targets = [];
    readonly Dictionary<Shape, FieldPlan> plans = [];
    readonly Dictionary<MethodInfo, MethodName> methods = [];
    readonly Dictionary<Type, Catalog.Entry> statics = [];

    /// <summary>In the order found.</summary>
    public List<Item> Items { get; } = [];

    /// <summary>Iterators and timers of the old code. Nothing will use them again, so they are to be disposed.</summary>
    public List<IDisposable> Abandoned { get; } = [];

    /// <summary>Null if the value is kept as it is.</summary>
    public Item? AddRoot(object value) => ItemOf(value, "a script") as Item;

    public Item AddStatics(Type type)
    {
        statics[type] = Catalog.Describe(type, Form.Statics);
        Items.Add(new Item(type, statics[type].Shape, type.Name) { IsChanged = true });
        return Items[^1];
    }

    /// <summary>Reads all that the roots lead to, and decides what becomes of each item.</summary>
    public void Explore()
    {
        for (int i = 0; i < Items.Count; i++)
        {
            Explore(Items[i]);
        }
        new Fates(types, catalog).Decide(Items);
    }

    /// <summary>For an item that has a target.</summary>
    public FieldPlan PlanOf(Item item)
    {
        if (!plans.TryGetValue(item.Shape, out FieldPlan? plan))
        {
            plans[item.Shape] = plan = new FieldPlan(item.Shape, item.Target!, types);
        }
        return plan;
    }

    public IEnumerable<FieldInfo> NewFieldsOf(Type type) =>
        plans.Where(plan => plan.Key.Form != Form.Statics && plan.Value.Target == type).SelectMany(plan => plan.Value.Newcomers);

    static unsafe object? ReadField(FieldInfo field, object? holder) =>
        field.GetValue(holder) is var value && value is Pointer ? (nint)Pointer.Unbox(value) : value;

    object? ItemOf(object? value, string label)
    {
        if (value is null or int or float or bool or string)
        {
            return value;
        }
        value = ScriptParts.RemnantOf(value) ?? value;
        Shape shape = (value as Remnant)?.Shape ?? catalog.Of(value.GetType()).Shape;
        if (shape.Form == Form.Kept && !IsTiedToOldCode(value))
        {
            return value;
        }
        if (!known.TryGetValue(value, out Item? item))
        {
            shape = value is Type ? Catalog.Describe(typeof(Type), Form.Type).Shape : shape;
            bool isOld = value is Remnant || shape.Form is Form.Kept or Form.Type || types.IsOld(value.GetType());
            known[value] = item = new Item(value, shape, label) { IsChanged = isOld };
            Items.Add(item);
        }
        return item;
    }

    /// <summary>For an object of a lasting type, which is not looked into.</summary>
    bool IsTiedToOldCode(object value) => value switch
    {
        Type type => types.IsOld(type),
        MemberInfo member => member.DeclaringType is { } owner && types.IsOld(owner),
        Assembly assembly => types.OldAssemblies.Contains(assembly),
        Exception thrown => thrown.StackTrace is not null,
        Timer or System.ComponentModel.Component => CallsOldCode(value),
        _ => false,
    };

    /// <summary>The framework's timers wrap one another, each in a field of this name.</summary>
    bool CallsOldCode(object timer) => Reflect.InstanceFields(timer.GetType()).Any(field => field.GetValue(timer) switch
    {
        Delegate call => call.GetInvocationList().Any(part => IsOld(part.Method)),
        { } inner => field.Name == "_timer" && CallsOldCode(inner),
        _ => false,
    });

    Type? TargetOf(Shape shape)
    {
        if (!targets.TryGetValue(shape, out Type? type))
        {
            type = types.Find(shape.Type);
            targets[shape] = type = type is null || shape.Form is Form.Statics or Form.Type || types.HasInstances(type) ? type : null;
        }
        return type;
    }

    void Explore(Item item)
    {
        item.Target = TargetOf(item.Shape);
        if (item.Source is Remnant remnant)
        {
            (item.Values, item.Detail) = ([.. remnant.Values], remnant.Detail);
        }
        else
        {
            Read(item);
        }
        FieldPlan? plan = item.Target is not null && item.Shape.IsGames ? PlanOf(item) : null;
        for (int slot = 0; slot < item.Values.Length; slot++)
        {
            bool isRemoved = slot < plan?.Successors.Length && plan.Successors[slot] is null;
            item.Values[slot] = isRemoved ? null : item.Values[slot] as Item ?? ItemOf(item.Values[slot], item.LabelOf(slot));
            if (item.Values[slot] is Item part)
            {
                part.Holders = new(item, slot, part.Holders);
            }
        }
    }

    void Read(Item item)
    {
        object source = item.Source;
        switch (item.Shape.Form)
        {
            case Form.Kept or Form.Bound:
            case Form.Fields when source is Exception { StackTrace: not null }:
                Abandon(item);
                break;
            case Form.Statics:
                item.Values = ReadFields(item, statics[(Type)source].Fields, null);
                break;
            case Form.Fields:
                item.Values = ReadFields(item, catalog.Of(source.GetType()).Fields, source);
                break;
            case Form.Collection:
                ReadCollection(item);
                break;
            case Form.Array:
                ReadArray(item, (Array)source);
                break;
            case Form.Buffer:
                item.Values = [InlineBuffer.Read(source)];
                break;
            case Form.Enum:
                item.Detail = EnumMembers.NumberOf(source);
                break;
            case Form.Delegate:
                ReadDelegate(item, ((Delegate)source).GetInvocationList());
                break;
            case Form.Type or Form.DefaultComparer:
                item.Detail = TypeName.Of(source as Type ?? source.GetType().BaseType!);
                break;
            case Form.Scope:
                item.Values = [((Scope)source).Owner];
                break;
            case Form.Weak:
                item.Values = [WeakReferences.TargetOf(source)];
                break;
        }
    }

    void Abandon(Item item)
    {
        item.Loss = item.Source is Exception ? Loss.Thrown(item.Shape.Name) : Loss.Bound(item.Source is Task ? nameof(Task) : item.Shape.Name);
        if (item.Source is IDisposable disposable && (item.Shape.Form == Form.Kept || Reflect.IsCodeInProgress(item.Source.GetType())))
        {
            Abandoned.Add(disposable);
        }
    }

    static object?[] ReadFields(Item item, FieldInfo[] fields, object? holder)
    {
        object?[] values = new object?[fields.Length];
        for (int slot = 0; slot < fields.Length; slot++)
        {
            values[slot] = ReadField(fields[slot], holder);
            // Nothing tells whose code an address is in.
            if (fields[slot].FieldType.IsFunctionPointer && values[slot] is not (nint)0)
            {
                values[slot] = new Item(item, item.Shape, item.Label) { IsChanged = true, Loss = Loss.Bound("function pointer") };
            }
        }
        return values;
    }

    void ReadCollection(Item item)
    {
        CollectionKind kind = item.Shape.Collection!;
        Type type = item.Source.GetType();
        object? comparer = kind.ComparerOf(item.Source);
        bool isPlain = !item.IsChanged
            && kind.LevelIn(type).GenericTypeArguments is { Length: > 0 } arguments && !Array.Exists(arguments, catalog.MayLeadToCode)
            && ItemOf(comparer, item.Label) is not Item;
        item.Values = isPlain ? [] : [.. ReadFields(item, catalog.Of(type).Fields, item.Source), comparer, .. kind.ItemsOf(item.Source)];
    }

    void ReadArray(Item item, Array array)
    {
        item.Detail = Enumerable.Range(0, array.Rank).Select(array.GetLength).ToArray();
        if (item.Target is null || !catalog.HasSameBits(array.GetType().GetElementType()!, item.Target.GetElementType()!))
        {
            item.Values = [.. array.Cast<object?>()];
        }
    }

    void ReadDelegate(Item item, Delegate[] parts)
    {
        MethodName[] names = [.. parts.Select(part => NameOf(part.Method))];
        item.Detail = names;
        item.Values = [.. parts.Select((part, index) => names[index].IsLambda ? null : part.Target)];
        item.IsChanged |= Array.Exists(parts, part => IsOld(part.Method));
    }

    MethodName NameOf(MethodInfo method) => methods.TryGetValue(method, out MethodName? name) ? name : methods[method] = new(method);

    bool IsOld(MethodInfo method) => method.GetGenericArguments().Append(method.DeclaringType).OfType<Type>().Any(types.IsOld);
}
