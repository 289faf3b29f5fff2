using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Generated;

/// <summary>A serialized field of a script or a struct.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class Field
{
    private protected Field(string name, DataType type, string[] formerNames) => (Name, Type, FormerNames) = (name, type, formerNames);

    public string Name { get; }
    public DataType Type { get; }
    public string[] FormerNames { get; }
    public string? Tooltip { get; init; }
    public string? Header { get; init; }

    /// <summary>The least and the greatest number of its slider, or neither.</summary>
    public double[] Slider { get; init; } = [];
}

[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class Field<TOwner> : Field
{
    private protected Field(string name, DataType type, string[] formerNames) : base(name, type, formerNames) { }

    internal abstract void Write(ValueWriter writer, ref TOwner owner);

    internal abstract void Read(ref ValueReader reader, ref TOwner owner);

    internal abstract void Copy(ref TOwner from, ref TOwner to);
}

[EditorBrowsable(EditorBrowsableState.Never)]
public delegate ref T Reach<TOwner, T>(ref TOwner owner);

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class Field<TOwner, T>(string name, DataType<T> type, string[] formerNames, Reach<TOwner, T> reach) : Field<TOwner>(name, type, formerNames)
{
    readonly DataType<T> type = type;

    public Reach<TOwner, T> Reach => reach;

    internal override void Write(ValueWriter writer, ref TOwner owner) => type.Write(writer, reach(ref owner));

    internal override void Read(ref ValueReader reader, ref TOwner owner) => type.ReadIfGiven(ref reader, ref reach(ref owner));

    internal override void Copy(ref TOwner from, ref TOwner to) => reach(ref to) = reach(ref from);
}

/// <summary>A struct or a class of the game's.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class StructType<T>(Func<T> create) : DataType<T>(FieldType.Struct)
{
    /// <summary>Set after construction, since they may lead back to this type.</summary>
    public Field<T>[] Fields { get; set; } = [];

    public override Field[] Members => Fields;

    /// <summary>What a new item of a list or a dictionary starts as: a struct has run its initializers.</summary>
    internal static T BlankItem(DataType<T> type) => typeof(T).IsValueType && type is StructType<T> own ? own.Create() : default!;

    internal override void Write(ValueWriter writer, T value)
    {
        if (value is null)
        {
            writer.Parts(0);
            return;
        }
        if (!typeof(T).IsValueType && !writer.Open(value))
        {
            writer.Absent();
            return;
        }
        writer.Parts(Fields.Length);
        foreach (Field<T> field in Fields)
        {
            field.Write(writer, ref value);
        }
        if (!typeof(T).IsValueType)
        {
            writer.Close();
        }
    }

    internal override void Read(ref ValueReader reader, ref T value)
    {
        if (reader.Parts() == 0)
        {
            value = BlankItem(this);
            return;
        }
        if (!typeof(T).IsValueType)
        {
            value = value is null ? Create() : reader.Edits ? value : (T)Objects.Copy(value);
        }
        foreach (Field<T> field in Fields)
        {
            field.Read(ref reader, ref value);
        }
    }

    T Create() => create();
}

/// <summary>What arrays and lists share. A null one reads as empty.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class SequenceType<TSequence, T> : DataType<TSequence?> where TSequence : class
{
    readonly DataType<T> item;

    private protected SequenceType(DataType<T> item) : base(FieldType.List) => (this.item, Parts) = (item, [item]);

    internal sealed override void Write(ValueWriter writer, TSequence? value)
    {
        if (value is not null && !writer.Open(value))
        {
            writer.Absent();
            return;
        }
        Span<T> items = ItemsOf(value);
        writer.Parts(items.Length);
        foreach (T each in items)
        {
            item.Write(writer, each);
        }
        if (value is not null)
        {
            writer.Close();
        }
    }

    internal sealed override void Read(ref ValueReader reader, ref TSequence? value)
    {
        value = reader.Edits ? value : null;
        int kept = ItemsOf(value).Length;
        Resize(ref value, reader.Parts());
        Span<T> items = ItemsOf(value);
        for (int i = 0; i < items.Length; i++)
        {
            items[i] = i < kept ? items[i] : StructType<T>.BlankItem(item);
            item.ReadIfGiven(ref reader, ref items[i]);
        }
    }

    private protected abstract Span<T> ItemsOf(TSequence? value);

    private protected abstract void Resize(ref TSequence? value, int count);
}

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class ArrayType<T>(DataType<T> item) : SequenceType<T[], T>(item)
{
    // The array may be one of a derived class, which AsSpan refuses.
    private protected override Span<T> ItemsOf(T[]? value) => value is null ? [] : MemoryMarshal.CreateSpan(ref MemoryMarshal.GetArrayDataReference(value), value.Length);

    private protected override void Resize(ref T[]? value, int count)
    {
        value = value?.GetType() == typeof(T[]) ? value : [.. value ?? []];
        Array.Resize(ref value, count);
    }
}

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class ListType<T>(DataType<T> item) : SequenceType<List<T>, T>(item)
{
    private protected override Span<T> ItemsOf(List<T>? value) => CollectionsMarshal.AsSpan(value);

    private protected override void Resize(ref List<T>? value, int count) => CollectionsMarshal.SetCount(value ??= new(count), count);
}

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class DictionaryType<TKey, T> : DataType<Dictionary<TKey, T>?> where TKey : notnull
{
    readonly DataType<TKey> keys;
    readonly DataType<T> items;

    public DictionaryType(DataType<TKey> keys, DataType<T> items) : base(FieldType.Map) => (this.keys, this.items, Parts) = (keys, items, [keys, items]);

    internal override void Write(ValueWriter writer, Dictionary<TKey, T>? value)
    {
        value ??= [];
        if (!writer.Open(value))
        {
            writer.Absent();
            return;
        }
        writer.Parts(value.Count);
        foreach ((TKey key, T item) in value)
        {
            writer.Parts(2);
            keys.Write(writer, key);
            items.Write(writer, item);
        }
        writer.Close();
    }

    internal override void Read(ref ValueReader reader, ref Dictionary<TKey, T>? value)
    {
        int count = reader.Parts();
        Dictionary<TKey, T>? old = reader.Edits && value is not null ? new(value, value.Comparer) : null;
        value = old is null ? new(count, value?.Comparer) : value!;
        value.Clear();
        for (int i = 0; i < count; i++)
        {
            reader.Parts();
            TKey key = default!;
            keys.Read(ref reader, ref key);
            T item = old is not null && old.TryGetValue(key, out T? kept) ? kept : StructType<T>.BlankItem(items);
            items.ReadIfGiven(ref reader, ref item);
            value[key] = item;
        }
    }
}

file static class Objects
{
    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = nameof(MemberwiseClone))]
    public static extern object Copy(object value);
}
