namespace CreatorEngine.Reload.Carrying;

/// <summary>How an object is taken apart into values, and put together again.</summary>
internal enum Form
{
    /// <summary>Not looked into, and kept as it is.</summary>
    Kept,

    /// <summary>Not looked into, and cannot be carried.</summary>
    Bound,

    /// <summary>The values of <see cref="Shape.Fields"/>.</summary>
    Fields,

    /// <summary>The same, of a class itself.</summary>
    Statics,

    /// <summary>Any fields of its own, then the comparer, then the items. See <see cref="CollectionKind"/>.</summary>
    Collection,

    /// <summary>The elements, row by row.</summary>
    Array,

    /// <summary>A fixed buffer or an inline array: its elements, as one array.</summary>
    Buffer,

    /// <summary>No values; the number is the detail.</summary>
    Enum,

    /// <summary>The target of each method.</summary>
    Delegate,

    /// <summary>A <see cref="System.Type"/>, whose name is the detail.</summary>
    Type,

    /// <summary>The framework's default comparer of some type, which is the detail.</summary>
    DefaultComparer,

    /// <summary>The target of a weak reference.</summary>
    Weak,

    /// <summary>The script that owns a <see cref="CreatorEngine.Scope"/>.</summary>
    Scope,
}

/// <summary>A field, without its code.</summary>
/// <param name="Owner">The class that declares it, as shown to the user.</param>
/// <param name="Name">Its name in the source.</param>
/// <param name="Type">Its declared type.</param>
/// <param name="IsGames">Whether a game's code declares it, and not the framework's.</param>
/// <param name="IsEvent">Whether it holds the handlers of an event.</param>
internal sealed record FieldName(string Owner, string Name, TypeName Type, bool IsGames, bool IsEvent)
{
    public string Label { get; } = $"{Owner}.{Name}";
}

/// <summary>What the objects of one type have in common, described so that it keeps no code loaded.</summary>
internal sealed class Shape(Type type, Form form, FieldName[] fields)
{
    public TypeName Type { get; } = TypeName.Of(type);

    /// <summary>The type as shown to the user.</summary>
    public string Name { get; } = Reflect.NameOf(type);

    public Form Form => form;

    public FieldName[] Fields => fields;

    /// <summary>Whether a game's code declares the type. Such an object is of use even with a field missing.</summary>
    public bool IsGames { get; } = !type.HasElementType && CodeContext.Holds(type.Assembly);

    public CollectionKind? Collection { get; init; }

    public EnumMembers? Members { get; init; }
}

/// <summary>
/// An object whose type the running code lacks. It is carried from swap to swap, and becomes an object again when the
/// type returns. Its values are objects of the running code, or other remnants.
/// </summary>
internal sealed class Remnant(Shape shape, object?[] values, object? detail)
{
    public Shape Shape => shape;

    public object?[] Values => values;

    public object? Detail => detail;

    /// <summary>What stands in the world for a script.</summary>
    public Script? Placeholder { get; set; }
}
