using System.Reflection;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>A field, without its code.</summary>
/// <param name="Owner">The class that declares it, as shown to the user.</param>
/// <param name="Name">Its name in the source.</param>
/// <param name="Type">Its declared type.</param>
/// <param name="IsGames">Whether a game's source declares it, and not the framework or the compiler.</param>
/// <param name="IsEvent">Whether it holds the handlers of an event, or what awaits a task.</param>
internal sealed record FieldName(string Owner, string Name, TypeName Type, bool IsGames, bool IsEvent)
{
    public string Label => $"{Owner}.{Name}";

    public static string OwnerOf(FieldInfo field) => Reflect.WrittenClassOf(field.DeclaringType!).Name.Split('`')[0];

    public static string LabelOf(FieldInfo field) => $"{OwnerOf(field)}.{Reflect.PlainName(field)}";

    /// <summary>What errors call a field, if the game's source has it. Others go by the nearest such field that leads to them.</summary>
    public static string? SourceLabelOf(FieldInfo? field) => field?.DeclaringType switch
    {
        { } owner when !Reflect.IsGames(owner) => null,
        { } owner when Shape.IsWritten(owner) => LabelOf(field),
        { } owner when Reflect.IsCompilerMade(owner) && !field.Name.StartsWith("<>", StringComparison.Ordinal) =>
            $"the variable '{Reflect.PlainName(field)}' in a {Reflect.NameOf(owner)}",
        { } owner when field.Name.StartsWith("<>u__", StringComparison.Ordinal) => $"an await in a {Reflect.NameOf(owner)}",
        _ => null,
    };

    /// <summary>A field of a struct if it has such a label, else the field around the struct.</summary>
    public static FieldInfo? Nearest(FieldInfo inner, FieldInfo? outer) => SourceLabelOf(inner) is null ? outer : inner;

    public static FieldName Of(FieldInfo field) => new(
        OwnerOf(field),
        Reflect.PlainName(field),
        TypeName.Of(field.FieldType),
        CodeContext.Holds(field.DeclaringType!.Assembly) && Shape.IsWritten(field.DeclaringType),
        field.Name == "m_continuationObject" || field.DeclaringType.GetEvent(field.Name, Reflect.OwnInstance) is not null);
}

/// <summary>What the objects of one type have in common, described so that it keeps no code loaded.</summary>
internal sealed class Shape(Type type, Form form)
{
    public TypeName Type { get; } = TypeName.Of(type);

    /// <summary>The type as shown to the user.</summary>
    public string Name { get; } = Reflect.NameOf(type);

    public Form Form => form;

    /// <summary>Those that are read.</summary>
    public FieldName[] Fields { get; set; } = [];

    /// <summary>Whether a game's code declares the type. Such an object is of use even with a field missing.</summary>
    public bool IsGames { get; } = !type.HasElementType && CodeContext.Holds(type.Assembly) && IsWritten(type);

    public CollectionKind? Collection { get; } = form == Form.Collection ? CollectionKind.Of(type) : null;

    public EnumMembers? Members { get; } = form == Form.Enum ? new(type) : null;

    /// <summary>False for what the compiler and the generator add to a game for its lambdas and awaits.</summary>
    public static bool IsWritten(Type type) => !Reflect.IsCompilerMade(type) && type.Namespace != "System.Runtime.CompilerServices";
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
