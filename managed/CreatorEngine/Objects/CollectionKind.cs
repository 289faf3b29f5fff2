using System.Collections;
using System.Collections.Concurrent;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Objects;

/// <summary>
/// A collection that is filled again item by item, because new objects have other hashes and may sort otherwise, and
/// so that an item that is lost leaves no hole. Other collections are copied field by field like any object.
/// </summary>
/// <param name="Definition">The class, or its generic definition.</param>
/// <param name="Adder">The method that takes an item, or a key and a value.</param>
/// <param name="ComparerProperty">Null if it compares nothing.</param>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "A game's assemblies are never trimmed.")]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = "A game's assemblies are never trimmed.")]
internal sealed record CollectionKind(Type Definition, string Adder, string? ComparerProperty = null)
{
    static readonly Dictionary<string, CollectionKind> Known = new CollectionKind[]
    {
        new(typeof(List<>), "Add"),
        new(typeof(Queue<>), "Enqueue"),
        new(typeof(Stack<>), "Push"),
        new(typeof(ConcurrentQueue<>), "Enqueue"),
        new(typeof(ConcurrentBag<>), "Add"),
        new(typeof(HashSet<>), "Add", "Comparer"),
        new(typeof(SortedSet<>), "Add", "Comparer"),
        new(typeof(Dictionary<,>), "TryAdd", "Comparer"),
        new(typeof(OrderedDictionary<,>), "TryAdd", "Comparer"),
        new(typeof(ConcurrentDictionary<,>), "TryAdd", "Comparer"),
        new(typeof(SortedDictionary<,>), "set_Item", "Comparer"),
        new(typeof(SortedList<,>), "set_Item", "Comparer"),
        new(typeof(PriorityQueue<,>), "Enqueue", "Comparer"),
        new(typeof(ConditionalWeakTable<,>), "TryAdd"),
        new(typeof(Hashtable), "set_Item", "EqualityComparer"),
    }.ToDictionary(kind => kind.Definition.FullName!);

    public static IEnumerable<CollectionKind> All => Known.Values;

    /// <summary>Of the methods that it calls by name.</summary>
    public IEnumerable<string> MemberNames =>
        [".ctor", "Clear", Adder, .. HasKeys ? [$"get_{ComparerProperty}"] : Array.Empty<string>(), .. Definition == typeof(PriorityQueue<,>) ? ["get_UnorderedItems"] : Array.Empty<string>()];

    public bool HasKeys => ComparerProperty is not null;

    /// <summary>How many values make an item.</summary>
    public int Width { get; } = Definition == typeof(Hashtable) ? 2 : Definition.GetGenericArguments().Length;

    /// <summary>Which of an item's values is compared.</summary>
    public int KeyPosition => Definition == typeof(PriorityQueue<,>) ? 1 : 0;

    /// <summary>The kind of a type or of its base. Null if it is none.</summary>
    /// <remarks>A list of plain numbers is none either: it loses no item, and its array is copied at once.</remarks>
    public static CollectionKind? Of(Type type) =>
        AnyOf(type) is { } kind && (kind.HasKeys || Reflect.ContainsReferences(kind.LevelIn(type).GenericTypeArguments[0])) ? kind : null;

    public static CollectionKind? AnyOf(Type type) =>
        Reflect.Lineage(type).Select(level => Known.GetValueOrDefault(Reflect.DefinitionOf(level).FullName ?? "")).FirstOrDefault(kind => kind is not null);

    /// <summary>The type itself, or the base, that is of this kind.</summary>
    public Type LevelIn(Type type) => Reflect.DefinitionOf(type) == Definition ? type : LevelIn(type.BaseType!);

    public object? ComparerOf(object collection) => ComparerIn(collection.GetType())?.GetValue(collection);

    public PropertyInfo? ComparerIn(Type type) => HasKeys ? LevelIn(type).GetProperty(ComparerProperty!, Reflect.OwnInstance) : null;

    /// <summary>Its comparer or null, then its items. Those are read only when they are asked for.</summary>
    public IEnumerable<object?> ContentsOf(object collection)
    {
        yield return ComparerOf(collection);
        foreach (object? value in ItemsOf(collection))
        {
            yield return value;
        }
    }

    /// <summary>In the order in which to add them again.</summary>
    public IEnumerable<object?> ItemsOf(object collection)
    {
        if (Definition == typeof(PriorityQueue<,>))
        {
            var pairs = (IEnumerable)LevelIn(collection.GetType()).GetProperty("UnorderedItems")!.GetValue(collection)!;
            return pairs.Cast<ITuple>().SelectMany(pair => new[] { pair[0], pair[1] });
        }
        IEnumerable<object?> items = collection is IDictionary table ? EntriesOf(table) : ((IEnumerable)collection).Cast<object?>();
        if (Definition == typeof(ConditionalWeakTable<,>))
        {
            return items.SelectMany(pair => Reflect.OwnFields(pair!.GetType()).Select(field => field.GetValue(pair)));
        }
        return Definition == typeof(Stack<>) || Definition == typeof(ConcurrentBag<>) ? items.Reverse() : items;
    }

    static IEnumerable<object?> EntriesOf(IDictionary dictionary)
    {
        foreach (DictionaryEntry entry in dictionary)
        {
            yield return entry.Key;
            yield return entry.Value;
        }
    }
}

/// <summary>Fills the collections of one type.</summary>
internal sealed class CollectionFiller
{
    readonly ConstructorInfo constructor;
    readonly MethodInvoker adder;
    readonly MethodInvoker clearer;
    readonly CollectionKind kind;
    readonly FieldInfo? version;

    public CollectionFiller(CollectionKind kind, Type type)
    {
        this.kind = kind;
        Type level = kind.LevelIn(type);
        ComparerType = kind.ComparerIn(type)?.PropertyType;
        constructor = level.GetConstructor(ComparerType is null ? [] : [ComparerType])!;
        MethodInfo add = level.GetMethods().First(method => method.Name == kind.Adder && method.GetParameters().Length == kind.Width);
        adder = MethodInvoker.Create(add);
        clearer = MethodInvoker.Create(level.GetMethod("Clear", Type.EmptyTypes)!);
        version = level.GetField("_version", Reflect.OwnInstance) ?? level.GetField("version", Reflect.OwnInstance);
        ItemTypes = [.. add.GetParameters().Select(parameter => parameter.ParameterType)];
    }

    public Type? ComparerType { get; }

    public Type[] ItemTypes { get; }

    public void Clear(object collection) => clearer.Invoke(collection);

    /// <summary>The count of changes, by which a loop over a collection notices one. Null if it keeps none.</summary>
    public object? VersionOf(object collection) => version?.GetValue(collection);

    public void SetVersion(object collection, object? count) => version?.SetValue(collection, count ?? 0);

    /// <summary>Constructs a blank collection in place. The fields of a class derived from it are left alone.</summary>
    public void Construct(object collection, object? comparer) => constructor.Invoke(collection, kind.HasKeys ? [comparer] : []);

    /// <summary>False if an equal key was there already for any item.</summary>
    public bool Add(object collection, Span<object?> values)
    {
        bool isWhole = true;
        for (; !values.IsEmpty; values = values[kind.Width..])
        {
            isWhole &= adder.Invoke(collection, values[..kind.Width]) is not false;
        }
        return isWhole;
    }
}
