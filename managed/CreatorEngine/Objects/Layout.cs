using System.Reflection;

namespace CreatorEngine.Objects;

/// <summary>How an object is taken apart into values.</summary>
internal enum Form
{
    /// <summary>No values.</summary>
    Opaque,

    /// <summary>The values of its fields.</summary>
    Fields,

    /// <summary>The same, of a class itself.</summary>
    Statics,

    /// <summary>Any fields of its own, then the comparer, then the items. See <see cref="CollectionKind"/>.</summary>
    Collection,

    /// <summary>The elements, row by row.</summary>
    Array,

    /// <summary>A fixed buffer or an inline array: its elements, as one array.</summary>
    Buffer,

    /// <summary>No values, but a number.</summary>
    Enum,

    /// <summary>The target of each method.</summary>
    Delegate,

    /// <summary>No values: a <see cref="System.Type"/>.</summary>
    Type,

    /// <summary>No values: the framework's default comparer of some type.</summary>
    DefaultComparer,

    /// <summary>The target of a weak reference.</summary>
    Weak,
}

/// <summary>Marks a field of the engine that only indexes or serves state which is held elsewhere. No walk follows it.</summary>
[AttributeUsage(AttributeTargets.Field)]
internal sealed class BookkeepingAttribute : Attribute;

/// <summary>What a walk reads of the objects of one type.</summary>
internal class Layout(Form form)
{
    public Form Form => form;

    /// <summary>Those that are read. The walk's owner may leave out what it can copy in bulk, or does not want.</summary>
    public FieldInfo[] Fields { get; set; } = [];

    public CollectionKind? Collection { get; init; }

    /// <summary>The same for the elements of an array. A collection's items are also read if its comparer is a node.</summary>
    public bool ReadsElements { get; set; } = true;

    public static Form FormOf(Type type) => type switch
    {
        { IsEnum: true } => Form.Enum,
        { IsArray: true } => Form.Array,
        _ when type.IsAssignableTo(typeof(Delegate)) => Form.Delegate,
        _ when type.IsAssignableTo(typeof(Type)) => Form.Type,
        _ when InlineBuffer.Is(type) => Form.Buffer,
        _ when Reflect.DefinitionOf(type) == typeof(WeakReference<>) || type == typeof(WeakReference) => Form.Weak,
        _ when IsDefaultComparer(type) => Form.DefaultComparer,
        _ => CollectionKind.Of(type) is null ? Form.Fields : Form.Collection,
    };

    /// <summary>The fields that hold state. The engine sets up its own part of a script, ports included, and the compiler fills its caches.</summary>
    public static FieldInfo[] FieldsOf(Type type, Form form)
    {
        if (form == Form.Statics)
        {
            // A direct function is bound anew in each generation.
            return [.. Reflect.StaticFields(type).Where(field => !field.Name.StartsWith("<>", StringComparison.Ordinal)
                && !(field.FieldType.IsFunctionPointer && field.IsDefined(typeof(HostFunctionAttribute))))];
        }
        Type? end = form == Form.Collection ? CollectionKind.Of(type)?.LevelIn(type) : null;
        bool isScript = type.IsAssignableTo(typeof(Script));
        bool IsState(FieldInfo field) => !(isScript && IsPort(field)) && !field.Name.StartsWith("<>9__", StringComparison.Ordinal)
            && !(Reflect.IsEngines(field.DeclaringType!) && field.IsDefined(typeof(BookkeepingAttribute)));
        return form is Form.Fields or Form.Collection
            ? [.. Reflect.Lineage(type).TakeWhile(level => level != end && !(isScript && Reflect.IsEngines(level))).SelectMany(Reflect.OwnFields).Where(IsState)]
            : [];
    }

    public static bool IsPort(FieldInfo field) =>
        Reflect.IsEngines(field.FieldType) && field.FieldType.Name is "InPort`1" or "OutPort`1" or "InOutPort`1";

    /// <summary>In the order in which the generator numbers them, which is that of declaration.</summary>
    public static FieldInfo[] PortsOf(Type type) => [.. Reflect.Lineage(type).Reverse().SelectMany(Reflect.OwnFields).Where(IsPort)];

    static bool IsDefaultComparer(Type type) =>
        type.Assembly == typeof(object).Assembly
        && type.BaseType is { IsConstructedGenericType: true } family
        && (family.GetGenericTypeDefinition() == typeof(EqualityComparer<>) || family.GetGenericTypeDefinition() == typeof(Comparer<>))
        && Reflect.OwnFields(type).Length == 0;
}
