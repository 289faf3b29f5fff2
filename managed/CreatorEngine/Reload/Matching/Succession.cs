using System.Reflection;

namespace CreatorEngine.Reload.Matching;

/// <summary>One build of the scripts as its outline tells of it: loaded, compiled ahead of time, or described by a snapshot.</summary>
internal interface ICode
{
    /// <summary>Whether a type is of this code, and has an outline. Prebuilt code has none.</summary>
    bool Knows(Type type);

    /// <summary>Null unless it <see cref="Knows"/> the class.</summary>
    /// <param name="written">The definition of a class of the source.</param>
    ClassOutline? Describe(Type written);

    /// <param name="token">From the outline of that class.</param>
    MethodInfo MethodOf(Type written, int token);

    /// <inheritdoc cref="MethodOf"/>
    Type MachineOf(Type written, int token);

    /// <summary>Whether the source says so.</summary>
    bool IsReadOnly(FieldInfo field) => field.IsInitOnly;
}

/// <summary>Finds the types of new code that take the place of those of old code, which a swap has loaded and a snapshot describes.</summary>
internal abstract class Succession
{
    public abstract CodeMatch Code { get; }

    /// <summary>Whether the type is made of replaced code, in any part.</summary>
    public abstract bool IsOld(Type type);

    /// <summary>Null if the new code has no such type.</summary>
    public abstract Type? Find(Type type);

    /// <summary>Whether a new field can take the values of an old one.</summary>
    public abstract bool Fits(FieldInfo old, FieldInfo next);

    public bool IsOld(MethodInfo method) =>
        (method.DeclaringType is { } owner && IsOld(owner)) || (method.IsGenericMethod && method.GetGenericArguments().Any(IsOld));

    /// <summary>Null if any is missing.</summary>
    public Type[]? FindAll(IEnumerable<Type> types) => All([.. types.Select(Find)]);

    protected static Type[]? All(Type?[] types) => types.Contains(null) ? null : [.. types.OfType<Type>()];
}
