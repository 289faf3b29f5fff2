using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>
/// How the tuples in a field's type were reordered. Their names exist only on the field, so its value is put into the new
/// order as it is read, still in the old code's types, and is then carried like any other.
/// </summary>
/// <param name="Type">The field's type in that order.</param>
/// <param name="Sources">For a tuple: the old position of each element, or -1.</param>
/// <param name="Parts">For each old element or type argument. Null where nothing moves.</param>
internal sealed record TupleOrder(Type Type, int[]? Sources, TupleOrder?[] Parts)
{
    const int MostElements = 7;

    /// <summary>Whether an element has no place in the new order.</summary>
    public bool Drops => (Sources is not null && Sources.Count(source => source >= 0) < Parts.Length) || Array.Exists(Parts, part => part?.Drops == true);

    /// <summary>Null if nothing moves.</summary>
    public static TupleOrder? Between(FieldInfo old, FieldInfo next) =>
        old.FieldType.IsGenericType || old.FieldType.IsArray ? Between(NamesOf(old, old.FieldType), NamesOf(next, next.FieldType)) : null;

    /// <summary>Whether a field's value, once in order, is of the type that another has.</summary>
    public static bool Fits(FieldInfo old, FieldInfo next, TypeMap types) => types.Find(Between(old, next)?.Type ?? old.FieldType) == next.FieldType;

    /// <summary>As in <c>class Bag : List&lt;(int A, int B)&gt;</c>.</summary>
    public static bool HasReorderedBase(Type old, Type next) =>
        old.BaseType is { IsGenericType: true } && Between(NamesOf(old, old.BaseType), NamesOf(next, next.BaseType!)) is not null;

    /// <param name="value">It is left as it is.</param>
    /// <param name="copies">Of the objects met so far, so that what was shared stays so.</param>
    /// <exception cref="NotSupportedException">It holds something that cannot be copied.</exception>
    public object? Apply(object? value, Dictionary<object, object> copies)
    {
        if (value is null || copies.ContainsKey(value))
        {
            return value is null ? null : copies[value];
        }
        if (Sources is not null)
        {
            return CreateTuple(Type, [.. Sources.Select(source => source < 0 ? null : Apply(source, ((ITuple)value)[source], copies))]);
        }
        Type type = value.GetType();
        return value switch
        {
            _ when Nullable.GetUnderlyingType(Type) is not null => Apply(0, value, copies),
            Delegate => value,
            Array array => CopyArray(array, copies),
            _ when value is Task or Script || type.GenericTypeArguments.Length != Parts.Length || !RuntimeHelpers.TryEnsureSufficientExecutionStack() =>
                throw new NotSupportedException(),
            _ => CopyObject(value, WithParts(type, Parts), copies),
        };
    }

    static bool IsTuple(Type type) => type is { IsValueType: true, IsConstructedGenericType: true } && type.IsAssignableTo(typeof(ITuple));

    static Named NamesOf(MemberInfo declaration, Type type)
    {
        var names = new Queue<string?>(declaration.GetCustomAttribute<TupleElementNamesAttribute>()?.TransformNames ?? []);
        int CountOf(Type tuple) => tuple.GenericTypeArguments is { Length: > MostElements } all ? MostElements + CountOf(all[^1]) : tuple.GenericTypeArguments.Length;
        Named Read(Type part)
        {
            string?[]? own = IsTuple(part) ? [.. Enumerable.Range(0, CountOf(part)).Select(_ => names.TryDequeue(out string? name) ? name : null)] : null;
            Named[] inner = [.. (part.IsArray ? [part.GetElementType()!] : part.GenericTypeArguments).Select(Read)];
            return new(part, own, own is not null && inner.Length > MostElements ? [.. inner[..^1], .. inner[^1].Parts] : inner);
        }
        return Read(type);
    }

    static TupleOrder? Between(Named old, Named next)
    {
        if (old.Names is null || next.Names is null)
        {
            TupleOrder?[] inner = old.Names is null && next.Names is null && old.Parts.Length == next.Parts.Length ? [.. old.Parts.Zip(next.Parts, Between)] : [];
            return Of(old.Type, inner);
        }
        // A new name in the place of one that went is that element, renamed.
        int[] sources = [.. next.Names.Select((name, place) => name is not null && Array.IndexOf(old.Names, name) is >= 0 and int found ? found
            : place < old.Names.Length && (old.Names[place] is null || !next.Names.Contains(old.Names[place])) ? place : -1)];
        TupleOrder?[] parts = [.. old.Parts.Select((part, place) => Array.IndexOf(sources, place) is >= 0 and int to ? Between(part, next.Parts[to]) : null)];
        return sources.SequenceEqual(Enumerable.Range(0, parts.Length)) && Array.TrueForAll(parts, part => part is null)
            ? null
            : new(TupleOf([.. sources.Select((source, place) => source < 0 ? next.Parts[place].Type : parts[source]?.Type ?? old.Parts[source].Type)]), sources, parts);
    }

    static TupleOrder? Of(Type type, TupleOrder?[] parts) => Array.TrueForAll(parts, part => part is null) ? null : new(WithParts(type, parts), null, parts);

    static Type WithParts(Type type, TupleOrder?[] parts) => type switch
    {
        { IsSZArray: true } => parts[0]!.Type.MakeArrayType(),
        { IsArray: true } => parts[0]!.Type.MakeArrayType(type.GetArrayRank()),
        _ => type.GetGenericTypeDefinition().MakeGenericType([.. type.GenericTypeArguments.Zip(parts, (argument, part) => part?.Type ?? argument)]),
    };

    static Type TupleOf(Type[] elements) => Type.GetType($"System.ValueTuple`{Math.Min(elements.Length, MostElements + 1)}")!
        .MakeGenericType(elements.Length > MostElements ? [.. elements[..MostElements], TupleOf(elements[MostElements..])] : elements);

    static object CreateTuple(Type type, object?[] elements) => type.GetConstructors()[0].Invoke(
        elements.Length > MostElements ? [.. elements[..MostElements], CreateTuple(type.GenericTypeArguments[^1], elements[MostElements..])] : elements);

    object? Apply(int part, object? value, Dictionary<object, object> copies) => Parts[part] is { } order ? order.Apply(value, copies) : value;

    Array CopyArray(Array array, Dictionary<object, object> copies)
    {
        var copy = Array.CreateInstance(Parts[0]!.Type, [.. Enumerable.Range(0, array.Rank).Select(array.GetLength)]);
        copies[array] = copy;
        ArrayCursor cursor = new(copy);
        foreach (object? element in array)
        {
            cursor.Put(Apply(0, element, copies));
        }
        return copy;
    }

    object CopyObject(object value, Type type, Dictionary<object, object> copies)
    {
        object copy = copies[value] = Reflect.CreateBlank(type);
        if (CollectionKind.AnyOf(type) is { } kind && kind.Definition == type.GetGenericTypeDefinition())
        {
            CopyItems(value, copy, kind, copies);
            return copy;
        }
        foreach (FieldInfo open in Reflect.InstanceFields(type.GetGenericTypeDefinition()))
        {
            FieldInfo On(Type closed) => Reflect.InstanceFields(closed).First(open.HasSameMetadataDefinitionAs);
            object? part = On(value.GetType()).GetValue(value);
            part = OrderOf(open.FieldType, On(value.GetType()).FieldType) is { } order ? order.Apply(part, copies) : part;
            On(type).SetValue(copy, part is null || On(type).FieldType.IsInstanceOfType(part) ? part : throw new NotSupportedException());
        }
        return copy;
    }

    /// <summary>For a field of a generic type, by how its definition spells the field's type.</summary>
    TupleOrder? OrderOf(Type open, Type closed) => open switch
    {
        { IsGenericParameter: true } => Parts[open.GenericParameterPosition],
        { IsArray: true } => Of(closed, [OrderOf(open.GetElementType()!, closed.GetElementType()!)]),
        _ => Of(closed, [.. open.GetGenericArguments().Zip(closed.GenericTypeArguments, OrderOf)]),
    };

    void CopyItems(object value, object copy, CollectionKind kind, Dictionary<object, object> copies)
    {
        var filler = new CollectionFiller(kind, copy.GetType());
        object? comparer = kind.ComparerOf(value);
        bool isDefault = comparer is null || Layout.FormOf(comparer.GetType()) == Form.DefaultComparer;
        filler.Construct(copy, isDefault ? null : Parts[kind.KeyPosition] is null ? comparer : throw new NotSupportedException());
        filler.Add(copy, kind.ItemsOf(value).Select((part, place) => Apply(place % kind.Width, part, copies)).ToArray());
    }

    /// <summary>A type with the names of its elements, if it is a tuple, and the same for its parts.</summary>
    sealed record Named(Type Type, string?[]? Names, Named[] Parts);
}
