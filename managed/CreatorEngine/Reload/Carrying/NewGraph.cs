using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Makes the objects that take the place of an old graph's. The old objects are left as they are.</summary>
/// <param name="old">An explored graph.</param>
/// <param name="types">The new code's types.</param>
/// <param name="earlier">The same carry, made before old code changed some fields. Its initializers are not run again.</param>
internal sealed class NewGraph(OldGraph old, TypeMap types, NewGraph? earlier)
{
    readonly List<Item> items = old.Items.FindAll(item => item.IsChanged && item.Loss is null);
    readonly Dictionary<object, Item> earlierItems = earlier?.Reusable() ?? [];
    readonly Dictionary<Item, IReadOnlyCollection<FieldInfo>> uninitialized = [];
    readonly Dictionary<Type, CollectionFiller> fillers = [];
    readonly HashSet<Shape> shapesSeen = [];
    Initialization? initialization;

    public Losses Losses { get; } = new(earlier?.Losses);

    /// <summary>Those that have a result.</summary>
    public IReadOnlyList<Item> Items => items;

    Initialization Initialization => initialization ??= new(Losses);

    /// <exception cref="CarryException">The new code threw.</exception>
    public void Build()
    {
        List<Item> statics = items.FindAll(item => item is { Shape.Form: Form.Statics, Target: not null });
        statics.ForEach(item => Initialization.RunStatic(item.Target!));
        items.ForEach(item => Allocate(item));
        items.ForEach(Fill);
        // A key's hash may need its new fields; the other initializers may need the tables. Inner tables go first.
        foreach (Item table in Enumerable.Reverse(items).Where(item => item is { Shape.Collection.HasKeys: true, Target: not null }))
        {
            KeysAndComparerOf(table).ForEach(Initialize);
            FillCollection(table);
        }
        items.ForEach(Initialize);
    }

    static List<Item> KeysAndComparerOf(Item table) =>
    [
        .. table.Values.Skip(table.Shape.Fields.Length)
            .Where((_, index) => index == 0 || (index - 1) % table.Shape.Collection!.Width == table.Shape.Collection.KeyPosition)
            .OfType<Item>(),
    ];

    static bool Fits(object? value, Type type) => value is null
        ? !type.IsValueType || Nullable.GetUnderlyingType(type) is not null
        : type.IsInstanceOfType(value) || (value is nint && (type.IsPointer || type.IsFunctionPointer));

    static unsafe void CopyBits(Array from, Array to)
    {
        long size = from.LongLength * Reflect.SizeOf(to.GetType().GetElementType()!);
        fixed (byte* source = &MemoryMarshal.GetArrayDataReference(from), destination = &MemoryMarshal.GetArrayDataReference(to))
        {
            Buffer.MemoryCopy(source, destination, size, size);
        }
    }

    Dictionary<object, Item> Reusable() => items
        .Where(item => item.Shape.Form is Form.Fields or Form.Statics or Form.Collection or Form.Array)
        .ToDictionary(item => item.Source, ReferenceEqualityComparer.Instance);

    object? Allocate(Item item) => item.Result ??= item switch
    {
        { Target: null } => ScriptParts.CreateRemnant(item),
        { Shape.Form: Form.Statics } => null,
        _ when earlierItems.TryGetValue(item.Source, out Item? made) => made.Result,
        _ => Create(item, item.Target),
    };

    object? Create(Item item, Type type) => item.Shape.Form switch
    {
        Form.Array => Array.CreateInstanceFromArrayType(type, (int[])item.Detail!),
        Form.Enum => Enum.ToObject(type, (ulong)item.Detail!),
        Form.Delegate => Bind(item, type),
        Form.Type => types.Find((TypeName)item.Detail!),
        Form.DefaultComparer => DefaultComparer(types.Find((TypeName)item.Detail!)),
        Form.Weak => WeakReferences.Create(type, Fates.LossOf(item.Values[0]) is null ? Successor(item.Values[0]) : null),
        Form.Scope => (Successor(item.Values[0]) as Script)?.Scope,
        _ => CreateBlank(item, type),
    };

    static object? DefaultComparer(Type? family) => family?.GetProperty(nameof(Comparer<>.Default))!.GetValue(null);

    object CreateBlank(Item item, Type type)
    {
        // Static fields that the old code never needed may not be ready to be set up.
        Type before = item.Source.GetType();
        if (shapesSeen.Add(item.Shape) && (item.Source is Remnant || before.TypeInitializer is null || ClassState.IsInitialized(before)))
        {
            Initialization.RunStatic(type);
        }
        object blank = RuntimeHelpers.GetUninitializedObject(type);
        if (blank is Script script)
        {
            ScriptParts.SetUp(script, item.Source);
        }
        return blank;
    }

    Delegate? Bind(Item item, Type type)
    {
        Delegate? all = null;
        var methods = (MethodName[])item.Detail!;
        for (int index = 0; index < methods.Length; index++)
        {
            Loss? loss = Fates.LossOfCall(item, index, types);
            Delegate? call = loss is null
                ? Delegate.CreateDelegate(type, Successor(item.Values[index]), methods[index].FindIn(types)!, throwOnBindFailure: false)
                : null;
            if (call is null)
            {
                Losses.Add(item.PartLabel, loss ?? Loss.Method(methods[index]));
            }
            all = Delegate.Combine(all, call);
        }
        return all;
    }

    /// <summary>For a value that is not lost. A script whose class is gone is known by its placeholder.</summary>
    object? Successor(object? value)
    {
        object? successor = value is Item item ? (item.IsChanged ? Allocate(item) : item.Source) : value;
        return (successor as Remnant)?.Placeholder ?? successor;
    }

    /// <summary>False, with the loss noted, if the value cannot go where it is wanted.</summary>
    bool TryConvert(Item holder, int slot, Type wanted, out object? value)
    {
        object? before = holder.Values[slot];
        Loss? loss = Fates.LossOf(before);
        if (loss is null && wanted.IsValueType && before is Item { IsChanged: true } inline)
        {
            Fill(inline);
        }
        value = loss is null ? Successor(before) : null;
        if (loss is null && !Fits(value, wanted))
        {
            string held = (before as Item)?.Shape.Name ?? (before is null ? "null" : Reflect.NameOf(before.GetType()));
            loss = before is Item { Target: null } ? Loss.MissingType(held) : Loss.Retyped(held, wanted);
        }
        if (loss is not null)
        {
            Losses.Add(holder.LossLabelOf(slot), loss);
        }
        return loss is null;
    }

    /// <summary>A struct is filled before it is copied into its holder, and any other object in its turn.</summary>
    void Fill(Item item)
    {
        if (item.IsFilled)
        {
            return;
        }
        item.IsFilled = true;
        switch (item.Shape.Form)
        {
            case var _ when item.Result is Remnant remnant:
                FillRemnant(item, remnant);
                break;
            case Form.Fields or Form.Statics:
                FillFields(item);
                break;
            case Form.Collection:
                FillFields(item);
                if (!item.Shape.Collection!.HasKeys)
                {
                    FillCollection(item);
                }
                break;
            case Form.Array:
                FillArray(item, (Array)item.Result!);
                break;
            case Form.Buffer when TryConvert(item, 0, InlineBuffer.ElementOf(item.Target!).MakeArrayType(), out object? elements):
                InlineBuffer.Write(item.Result!, (Array)elements!);
                break;
        }
    }

    void FillRemnant(Item item, Remnant remnant)
    {
        for (int slot = 0; slot < item.Values.Length; slot++)
        {
            if (item.Values[slot] is Item { IsChanged: true, Loss: { } loss })
            {
                Losses.Add(item.LossLabelOf(slot), loss);
            }
            else
            {
                remnant.Values[slot] = Successor(item.Values[slot]);
            }
        }
    }

    void FillFields(Item item)
    {
        FieldPlan plan = old.PlanOf(item);
        List<FieldInfo>? unset = null;
        for (int slot = 0; slot < plan.Successors.Length; slot++)
        {
            if (plan.Successors[slot] is not { } field)
            {
                Losses.Add(item.LossLabelOf(slot), Loss.RemovedField);
            }
            else if ((item.Values[slot] is null && plan.IsRetyped[slot]) || !TryConvert(item, slot, field.FieldType, out object? value))
            {
                (unset ??= [.. plan.Newcomers]).Add(field);
            }
            else if (!field.IsStatic)
            {
                field.SetValue(item.Result, value);
            }
            else if (!(earlierItems.TryGetValue(item.Source, out Item? before) && value is ValueType && value.Equals(before.Values[slot])))
            {
                Initialization.SetStatic(field, value);
            }
        }
        if (item.Shape.Form != Form.Statics && (unset is not null || plan.Newcomers.Length > 0) && !earlierItems.ContainsKey(item.Source))
        {
            uninitialized[item] = unset ?? (IReadOnlyCollection<FieldInfo>)plan.Newcomers;
            if (item.Target!.IsValueType)
            {
                Initialize(item);
            }
        }
    }

    void Initialize(Item item)
    {
        if (uninitialized.Remove(item, out IReadOnlyCollection<FieldInfo>? fields))
        {
            item.Result = Initialization.Run(item.Result!, fields);
        }
    }

    void FillArray(Item item, Array array)
    {
        if (item.Values.Length == 0 && array.Length > 0)
        {
            CopyBits((Array)item.Source, array);
            return;
        }
        Type element = item.Target!.GetElementType()!;
        int[] indices = new int[array.Rank];
        for (int slot = 0; slot < item.Values.Length; slot++)
        {
            if (TryConvert(item, slot, element, out object? value))
            {
                array.SetValue(value, indices);
            }
            for (int axis = array.Rank - 1; axis >= 0 && ++indices[axis] == array.GetLength(axis); axis--)
            {
                indices[axis] = 0;
            }
        }
    }

    void FillCollection(Item item)
    {
        if (!fillers.TryGetValue(item.Target!, out CollectionFiller? filler))
        {
            fillers[item.Target!] = filler = new CollectionFiller(item.Shape.Collection!, item.Target!);
        }
        int slot = item.Shape.Fields.Length;
        if (earlierItems.ContainsKey(item.Source))
        {
            filler.Clear(item.Result!);
        }
        else
        {
            filler.Construct(item.Result!, filler.ComparerType is { } type && TryConvert(item, slot, type, out object? comparer) ? comparer : null);
        }
        object?[] entry = new object?[filler.ItemTypes.Length];
        for (slot++; slot < item.Values.Length; slot += entry.Length)
        {
            bool isWhole = true;
            for (int part = 0; part < entry.Length; part++)
            {
                isWhole &= TryConvert(item, slot + part, filler.ItemTypes[part], out entry[part]);
            }
            if (isWhole && !Add(item, filler, entry))
            {
                Losses.Add(item.PartLabel, Loss.RepeatedKey);
            }
        }
    }

    static bool Add(Item item, CollectionFiller filler, object?[] entry)
    {
        try
        {
            return filler.Add(item.Result!, entry);
        }
        catch (Exception problem)
        {
            throw new CarryException($"comparing the keys of {item.Label}", problem.GetBaseException());
        }
    }
}
