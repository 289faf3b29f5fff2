using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload.Matching;

/// <summary>Finds the types of new scripts by the names of old ones.</summary>
internal sealed class DeclaredTypes
{
    readonly Dictionary<string, Type> byFullName = [];
    readonly ILookup<string, Type> byFormerName;
    readonly ILookup<string, Type> newcomersByName;

    /// <param name="oldNames">The full names of the old code's types.</param>
    public DeclaredTypes(IEnumerable<Type> types, HashSet<string?> oldNames)
    {
        foreach (Type type in types.Where(type => !Reflect.IsCompilerMade(type)))
        {
            byFullName.TryAdd(GameType.For(type).FullName, type);
        }
        byFormerName = byFullName.Values
            .SelectMany(type => TypeMap.FormerNames(type).Select(name => (name, type)))
            .ToLookup(pair => pair.name, pair => pair.type);
        newcomersByName = byFullName.Values.Where(type => !oldNames.Contains(type.FullName)).ToLookup(type => type.Name);
    }

    /// <summary>By its full name, else by a former name, else as the one type of its name that is new in its place.</summary>
    /// <param name="staying">One of that full name which is not among these.</param>
    public Type? Find(string fullName, string name, Type? staying = null)
    {
        static Type? Only(IEnumerable<Type> types) => types.Take(2).ToList() is [var only] ? only : null;
        return byFullName.GetValueOrDefault(fullName) ?? staying ?? Only(byFormerName[fullName]) ?? Only(byFormerName[name]) ?? Only(newcomersByName[name]);
    }
}
