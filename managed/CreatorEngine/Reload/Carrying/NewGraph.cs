using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Initializing;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload.Carrying;

/// <summary>
/// Makes the objects that take the place of an old graph's. Objects of old types are left as they are. Those of lasting
/// types are changed in place, which <see cref="Undo"/> takes back.
/// </summary>
internal sealed class NewGraph(OldGraph old, TypeMap types, Initialization initialization)
{
    readonly Losses losses = old.Losses;
    readonly UndoLog undo = new();
    readonly List<Item> finalizable = [];

    /// <summary>A handler that an event and its subscription share stays one object, by which the next swap finds it in the event.</summary>
    readonly Dictionary<Delegate, Delegate?> boundCalls = new(ReferenceEqualityComparer.Instance);

    Tables? tables;

    public Tables Tables => tables ??= new(undo, losses);

    /// <exception cref="CarryException">The new code threw.</exception>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Build()
    {
        foreach (Item item in old.Items)
        {
            if (item.Loss is null)
            {
                Fill(item);
            }
        }
        Tables.Fill();
    }

    /// <summary>The new objects own what the old ones did, so the old ones' finalizers must not release it.</summary>
    public void Commit() => finalizable.ForEach(item => Silence(item.Source));

    public void Undo()
    {
        undo.Run();
        finalizable.ForEach(item => Silence(item.Result!));
    }

    [System.Diagnostics.CodeAnalysis.SuppressMessage("Usage", "CA1816", Justification = "What the object owns has passed to another.")]
    static void Silence(object value) => GC.SuppressFinalize(value);

    static bool Fits(object? value, Type type) => value is null
        ? !type.IsValueType || Nullable.GetUnderlyingType(type) is not null
        : type.IsInstanceOfType(value) || (value is nint && (type.IsPointer || type.IsFunctionPointer));

    static object? SourceOf(object? value) => value is Item item ? (item.Source as Remnant)?.Placeholder ?? item.Source : value;

    /// <summary>For a value that is not lost. A script whose class is gone is known by its placeholder.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    object? Successor(object? value)
    {
        if (value is not Item item)
        {
            return value;
        }
        // A struct is copied into its holder, so it is filled first. Any other object is filled in its turn.
        if (item.Conversion.Target is { IsValueType: true })
        {
            Fill(item);
        }
        object? successor = item.Result ??= Create(item);
        return (successor as Remnant)?.Placeholder ?? successor;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    object? Create(Item item)
    {
        Conversion conversion = item.Conversion;
        if (conversion.Target is not { } type)
        {
            return ScriptParts.CreateRemnant(item);
        }
        return conversion.Form switch
        {
            Form.Delegate => Bind(item, type),
            Form.Weak => Reweaken(item, type),
            _ when conversion.IsLasting => item.Source,
            Form.Statics => null,
            Form.Array => Array.CreateInstanceFromArrayType(type, (int[])item.Detail!),
            Form.Enum => Enum.ToObject(type, (ulong)item.Detail!),
            Form.Type => types.Find((TypeName)item.Detail!),
            Form.DefaultComparer => types.Find((TypeName)item.Detail!)?.GetProperty(nameof(Comparer<>.Default))!.GetValue(null),
            _ => CreateBlank(item, type),
        };
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    object CreateBlank(Item item, Type type)
    {
        object blank = RuntimeHelpers.GetUninitializedObject(type);
        item.Conversion.SetUp?.Invoke((Script)blank, ScriptParts.ScriptOf(item.Source)!);
        if (item.Conversion.HasFinalizer)
        {
            finalizable.Add(item);
        }
        return blank;
    }

    object Reweaken(Item item, Type type)
    {
        object? target = Item.LossOf(item.Values[0]) is null ? Successor(item.Values[0]) : null;
        return item.Conversion.IsLasting && target == SourceOf(item.Values[0]) ? item.Source : WeakReferences.Create(type, target);
    }

    Delegate? Bind(Item item, Type type)
    {
        Delegate? all = null;
        Delegate[] parts = ((Delegate)item.Source).GetInvocationList();
        var calls = (Rebinding[])item.Detail!;
        bool isSame = true;
        for (int index = 0; index < calls.Length; index++)
        {
            Loss? loss = item.LossOfCall(index);
            object? target = loss is null ? Successor(item.Values[index]) : null;
            Delegate? call = loss is not null ? null
                : item.Conversion.IsLasting && !calls[index].IsChanged && target == parts[index].Target ? parts[index]
                : CollectionsMarshal.GetValueRefOrAddDefault(boundCalls, parts[index], out _) ??= calls[index].Bind(type, target);
            if (call is null)
            {
                losses.Add(item.PartLabel, loss ?? Loss.Method(parts[index].Method));
            }
            isSame &= ReferenceEquals(call, parts[index]);
            all = Delegate.Combine(all, call);
        }
        return isSame ? (Delegate)item.Source : all;
    }

    /// <summary>False, with the loss noted, if the value cannot go where it is wanted.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    bool TryConvert(Item holder, int slot, Type wanted, out object? value)
    {
        object? before = holder.Values[slot];
        Loss? loss = Item.LossOf(before);
        value = loss is null ? AsyncBuilders.Adapt(Successor(before), wanted) : null;
        if (loss is null && !Fits(value, wanted))
        {
            string held = (before as Item)?.Shape.Name ?? (before is null ? "null" : Reflect.NameOf(before.GetType()));
            loss = before is Item { Conversion.Target: null } ? Loss.MissingType(held) : Loss.Retyped(held, wanted);
        }
        if (loss is not null)
        {
            losses.Add(holder.LabelOf(slot), loss);
            value = null;
        }
        return loss is null;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Fill(Item item)
    {
        if (item.IsFilled)
        {
            return;
        }
        item.IsFilled = true;
        Conversion conversion = item.Conversion;
        if (!conversion.IsUsed)
        {
            Introduce(conversion);
        }
        item.Result ??= Create(item);
        switch (conversion.Form)
        {
            case var _ when item.Result is Remnant remnant:
                FillRemnant(item, remnant);
                break;
            case Form.Fields or Form.Statics or Form.Collection:
                FillFields(item);
                break;
            case Form.Array:
                FillArray(item, (Array)item.Result!);
                break;
            case Form.Buffer:
                FillBuffer(item);
                break;
        }
    }

    void FillBuffer(Item item)
    {
        Type element = InlineBuffer.ElementOf(item.Conversion.Target!);
        var elements = Array.CreateInstance(element, item.Values.Length);
        for (int slot = 0; slot < elements.Length; slot++)
        {
            elements.SetValue(TryConvert(item, slot, element, out object? value) ? value : null, slot);
        }
        InlineBuffer.Write(item.Result = RuntimeHelpers.GetObjectValue(item.Result)!, elements);
    }

    void Introduce(Conversion conversion)
    {
        conversion.IsUsed = true;
        foreach (string label in conversion.Removed.Concat(conversion.Plain?.Removed ?? []))
        {
            losses.Add(label, Loss.RemovedField);
        }
        conversion.Statics?.Report(losses);
        Initialization.Introduce(conversion);
    }

    void FillRemnant(Item item, Remnant remnant)
    {
        for (int slot = 0; slot < item.Values.Length; slot++)
        {
            if (item.Values[slot] is Item { Loss: { } loss })
            {
                losses.Add(item.LabelOf(slot), loss);
            }
            else
            {
                remnant.Values[slot] = Successor(item.Values[slot]);
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void FillFields(Item item)
    {
        Conversion conversion = item.Conversion;
        if (conversion.IsLasting)
        {
            ChangeFields(item);
        }
        else if (conversion.Machine is { } machine)
        {
            machine.Fill(item.Result!, Array.ConvertAll(item.Values, Successor));
        }
        else
        {
            conversion.Plain?.Copy(item.Source, item.Result!);
            FieldInfo[] unset = SetFields(item);
            if (unset.Length > 0 || conversion.Form == Form.Statics)
            {
                initialization.Add(item, unset);
            }
        }
        if (!item.Shape.IsGames || conversion.Form == Form.Collection)
        {
            FillContainer(item);
        }
    }

    /// <summary>Gives the fields that got no value.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    FieldInfo[] SetFields(Item item)
    {
        Conversion conversion = item.Conversion;
        FieldInfo[] unset = conversion.Newcomers;
        for (int slot = 0; slot < conversion.Successors.Length; slot++)
        {
            if (conversion.Successors[slot] is not { } field)
            {
                continue;
            }
            bool isSameType = conversion.Offsets[slot] >= 0;
            if ((item.Values[slot] is null && !isSameType && IsRetyped(item, slot)) || !TryConvert(item, slot, field.FieldType, out object? value))
            {
                unset = [.. unset, field];
            }
            else if (isSameType)
            {
                FieldOffsets.ReferenceAt(item.Result!, conversion.Offsets[slot]) = value;
            }
            else if (field.IsStatic)
            {
                initialization.SetStatic(field, value);
            }
            else
            {
                field.SetValue(item.Result, value);
            }
        }
        return unset;
    }

    bool IsRetyped(Item item, int slot) =>
        item.Conversion.Orders.ElementAtOrDefault(slot) is null && types.Find(item.Shape.Fields[slot].Type) != item.Conversion.Successors[slot]!.FieldType;

    /// <summary>A struct is changed in a copy, which its holder then takes.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void ChangeFields(Item item)
    {
        FieldInfo[] fields = item.Conversion.Fields, unset = [];
        for (int slot = 0; slot < fields.Length; slot++)
        {
            if (item.Values[slot] is not Item part)
            {
                continue;
            }
            if (!TryConvert(item, slot, fields[slot].FieldType, out object? value))
            {
                unset = [.. unset, fields[slot]];
            }
            else if (value == part.Source)
            {
                continue;
            }
            if (item.Source is ValueType)
            {
                fields[slot].SetValue(item.Result = item.Result == item.Source ? RuntimeHelpers.GetObjectValue(item.Source) : item.Result, value);
            }
            else
            {
                undo.Set(fields[slot], item.Source, value);
            }
        }
        // As if its class had been replaced too.
        if (unset.Length > 0 && types.Stays(item.Conversion.Target!))
        {
            initialization.Add(item, unset);
        }
    }

    void FillArray(Item item, Array array)
    {
        if (item.Conversion.Plain is { } plain)
        {
            if (plain.CopyElements((Array)item.Source, array) is { } name)
            {
                losses.Add(item.PartLabel, Loss.MissingMember(name));
            }
            return;
        }
        Type element = item.Conversion.Target!.GetElementType()!;
        var cursor = new ArrayCursor(array);
        bool isSaved = !item.Conversion.IsLasting;
        for (int slot = 0; slot < item.Values.Length; slot++)
        {
            bool isKept = TryConvert(item, slot, element, out object? value);
            if (item.Conversion.IsLasting ? isKept && value == SourceOf(item.Values[slot]) : value is null)
            {
                cursor.Skip();
                continue;
            }
            if (!isSaved)
            {
                undo.Save(array);
                isSaved = true;
            }
            cursor.Put(value);
        }
    }

    void FillContainer(Item item)
    {
        if (item.Conversion.Collection is not { } kind)
        {
            Tables.AddOther(item);
            return;
        }
        CollectionFiller filler = Tables.FillerOf(kind, item.Conversion.Target!);
        int first = item.Shape.Fields.Length;
        object? comparer = null;
        bool isChanged = kind.HasKeys ? Tables.IsRefilled(item) : !item.Conversion.IsLasting;
        _ = filler.ComparerType is { } type && TryConvert(item, first, type, out comparer);
        List<object?> values = new(item.Values.Length);
        for (int slot = first + 1; slot < item.Values.Length; slot += kind.Width)
        {
            bool isWhole = true;
            for (int part = 0; part < kind.Width; part++)
            {
                isWhole &= TryConvert(item, slot + part, filler.ItemTypes[part], out object? value);
                isChanged |= !isWhole || value != SourceOf(item.Values[slot + part]);
                values.Add(value);
            }
            values.RemoveRange(values.Count - (isWhole ? 0 : kind.Width), isWhole ? 0 : kind.Width);
        }
        if (isChanged)
        {
            Tables.Add(item, filler, comparer, values);
        }
    }
}
