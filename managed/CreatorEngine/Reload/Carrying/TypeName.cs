using System.Runtime.Loader;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>A type, described so that the description keeps none of a game's code loaded.</summary>
internal abstract record TypeName
{
    public static TypeName Of(Type type)
    {
        if (!Reflect.Mentions(type, CodeContext.Holds))
        {
            return new LastingType(type);
        }
        if (type.HasElementType)
        {
            return new ElementsOf(Of(type.GetElementType()!), type.IsPointer, type.IsByRef, type.IsArray ? type.GetArrayRank() : 0);
        }
        return type.IsConstructedGenericType
            ? new GenericType(Of(type.GetGenericTypeDefinition()), [.. type.GenericTypeArguments.Select(Of)])
            : GameType.For(type);
    }
}

/// <summary>A type of the framework, the engine or the host.</summary>
internal sealed record LastingType(Type Type) : TypeName;

/// <summary>An array, a pointer or a reference.</summary>
internal sealed record ElementsOf(TypeName Element, bool IsPointer, bool IsByRef, int Rank) : TypeName;

internal sealed record GenericType(TypeName Definition, TypeName[] Arguments) : TypeName;

/// <summary>A type declared by the scripts or by one of their libraries.</summary>
/// <param name="Library">The name of its assembly, or null for the scripts'.</param>
/// <param name="FullName">With the namespace and the enclosing types.</param>
/// <param name="Name">Without them.</param>
/// <param name="Kind">What a type must also be to take its place: a kind of script, an enum, a delegate, or just data.</param>
internal sealed record GameType(string? Library, string FullName, string Name, Type Kind) : TypeName
{
    static readonly Type[] Kinds = [typeof(Enum), typeof(Delegate)];

    /// <summary>The name of such a type is a number, which means another type in the next build.</summary>
    public bool IsCompilerMade { get; private init; }

    public static Type KindOf(Type type) =>
        Reflect.Lineage(type).FirstOrDefault(level => level.BaseType == typeof(Script)) ?? Array.Find(Kinds, type.IsAssignableTo) ?? typeof(object);

    public static GameType For(Type type)
    {
        string? library = AssemblyLoadContext.GetLoadContext(type.Assembly) is LibraryContext ? type.Assembly.GetName().Name : null;
        Type kind = KindOf(type);
        // Anonymous types are numbered in the order of their use, and told apart by their properties.
        if (type.Name.StartsWith(Overlay.AnonymousTypes, StringComparison.Ordinal))
        {
            string properties = $"{{ {string.Join(", ", type.GetProperties().Select(property => property.Name))} }}";
            return new(library, properties, properties, kind);
        }
        return new(library, type.FullName ?? type.Name, type.Name, kind) { IsCompilerMade = Reflect.IsCompilerMade(type) };
    }
}
