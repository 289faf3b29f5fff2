using System.ComponentModel;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Generated;

/// <summary>The same values as the native enum.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public enum FieldType : byte
{
    Any, Bool, Int, Float, String, Vector2, Vector3, Vector4, Entity, Quaternion, Color,
    Long, ULong, Double, Decimal, Component, Asset, Struct, List, Map,
}

/// <summary>A member of an enum. An unsigned value is held bit for bit.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed record Choice(string Name, long Value);

/// <summary>The twin of the native <c>DataType</c>, which also moves values of its C# type in and out.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class DataType
{
    private protected DataType(FieldType kind, Type held) => (Kind, Held) = (kind, held);

    public FieldType Kind { get; }
    public Type Held { get; }
    public string Name { get; init; } = "";
    public double Least { get; init; } = double.NegativeInfinity;
    public double Greatest { get; init; } = double.PositiveInfinity;
    public Choice[] Choices { get; init; } = [];
    public bool IsFlags { get; init; }
    public DataType[] Parts { get; private protected init; } = [];
    public virtual Field[] Members => [];
}

[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class DataType<T> : DataType
{
    private protected DataType(FieldType kind) : base(kind, typeof(T)) { }

    internal abstract void Write(ValueWriter writer, T value);

    /// <summary>Reads a value that is given.</summary>
    internal abstract void Read(ref ValueReader reader, ref T value);

    internal void ReadIfGiven(ref ValueReader reader, ref T value)
    {
        if (!reader.SkipAbsent())
        {
            Read(ref reader, ref value);
        }
    }
}

/// <summary>A bool, a real number, a vector or an entity, whose bytes are the same on both sides.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class PlainType<T>(FieldType kind) : DataType<T>(kind) where T : unmanaged
{
    readonly ValueTag tag = kind is FieldType.Quaternion or FieldType.Color ? ValueTag.Vector4
        : kind == FieldType.Double ? ValueTag.Double
        : (ValueTag)kind;

    internal override void Write(ValueWriter writer, T value) => writer.Plain(tag, value);

    internal override void Read(ref ValueReader reader, ref T value) => value = reader.Plain<T>();
}

/// <summary>An integer or an enum.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed unsafe class WholeType<T> : DataType<T> where T : unmanaged
{
    readonly bool signed;

    public WholeType(bool signed) : base((sizeof(T), signed) switch { (8, false) => FieldType.ULong, (8, true) or (4, false) => FieldType.Long, _ => FieldType.Int })
    {
        this.signed = signed;
        if (sizeof(T) < 8)
        {
            long count = 1L << (sizeof(T) * 8);
            // Files also spell flags of 32 bits as the signed number of the same bits.
            Least = signed || (sizeof(T) == 4 && typeof(T).IsEnum) ? -count / 2 : 0;
            Greatest = (signed ? count / 2 : count) - 1;
        }
    }

    static int SpareBits => 64 - (sizeof(T) * 8);

    internal override void Write(ValueWriter writer, T value)
    {
        long bits = 0;
        Unsafe.As<long, T>(ref bits) = value;
        bits = signed ? bits << SpareBits >> SpareBits : bits;
        if (Kind == FieldType.Int)
        {
            writer.Int((int)bits);
        }
        else
        {
            writer.Plain(Kind == FieldType.Long ? ValueTag.Long : ValueTag.ULong, bits);
        }
    }

    internal override void Read(ref ValueReader reader, ref T value)
    {
        long bits = reader.Whole();
        // A host's field may be wider than its property.
        if (sizeof(T) < 4 && (bits < Least || bits > Greatest))
        {
            throw new OverflowException($"{bits} does not fit {typeof(T).Name}");
        }
        value = Unsafe.As<long, T>(ref bits);
    }
}

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class TextType() : DataType<string>(FieldType.String)
{
    internal override void Write(ValueWriter writer, string value) => writer.Text(value);

    internal override void Read(ref ValueReader reader, ref string value) => value = reader.Text();
}

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class DecimalType() : DataType<decimal>(FieldType.Decimal)
{
    internal override void Write(ValueWriter writer, decimal value) => writer.Text(value.ToString(CultureInfo.InvariantCulture));

    // Native code checks the range in a double, which cannot tell the largest decimal from the next number.
    internal override void Read(ref ValueReader reader, ref decimal value)
    {
        string text = reader.Text();
        value = decimal.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out decimal number) ? number
            : text.StartsWith('-') ? decimal.MinValue : decimal.MaxValue;
    }
}

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class PrefabType : DataType<Prefab?>
{
    public PrefabType() : base(FieldType.Asset) => Name = "prefab";

    internal override void Write(ValueWriter writer, Prefab? value) => writer.Text(value?.Name);

    internal override void Read(ref ValueReader reader, ref Prefab? value) => value = reader.Text() is { Length: > 0 } name ? Prefab.Load(name) : null;
}

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class DataAssetType<T> : DataType<T?> where T : DataAsset
{
    public DataAssetType() : base(FieldType.Asset) => Name = "data asset";

    internal override void Write(ValueWriter writer, T? value) => writer.Text(value?.AssetReference);

    // Whoever read the name from its file has reported a wrong one.
    internal override void Read(ref ValueReader reader, ref T? value) =>
        value = reader.Text() is { Length: > 0 } name && DataAsset.TryLoad(name, out T? found) ? found : null;
}

/// <summary>A type that <see cref="RequireComponentAttribute"/> names.</summary>
internal sealed class RequiredType(Type held) : DataType(FieldType.Component, held);

/// <summary>A behaviour, a native component or an interface of theirs, which crosses as its entity.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class ComponentType<T>() : DataType<T?>(FieldType.Component) where T : class
{
    internal override void Write(ValueWriter writer, T? value) => writer.Plain(ValueTag.Entity, EntityOf(value));

    internal override void Read(ref ValueReader reader, ref T? value)
    {
        Entity entity = reader.Plain<Entity>();
        if (!reader.Edits || entity != EntityOf(value))
        {
            value = entity.IsAlive ? entity.GetComponent<T>() : null;
        }
    }

    static Entity EntityOf(T? value) => value is Behaviour script ? script.Owner : value is NativeComponent view ? view.Entity : default;
}
