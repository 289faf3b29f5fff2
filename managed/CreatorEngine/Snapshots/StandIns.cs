using System.Collections;
using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Snapshots;

/// <summary>The framework's classes that are saved as an array of what they contain, and constructed again from that.</summary>
internal static class StandIns
{
    static readonly Type[] Classes =
    [
        typeof(WeakReference), typeof(WeakReference<>), typeof(ConditionalWeakTable<,>), typeof(Hashtable),
        typeof(OrderedDictionary<,>), typeof(ConcurrentDictionary<,>), typeof(ConcurrentQueue<>), typeof(ConcurrentBag<>),
    ];

    /// <summary>Those that are made from a text. They go by name, so that only a game that uses one is compiled with it.</summary>
    public static Dictionary<string, Recipe> Recipes { get; } = new()
    {
        ["System.Text.StringBuilder"] = new("System.Private.CoreLib", ["ToString"], ["String"]),
        ["System.Uri"] = new("System.Private.Uri", ["get_OriginalString", "get_IsAbsoluteUri"], ["String", nameof(UriKind)]),
        ["System.Text.RegularExpressions.Regex"] = new("System.Text.RegularExpressions", ["ToString", "get_Options", "get_MatchTimeout"], ["String", "RegexOptions", nameof(TimeSpan)]),
    };

    /// <summary>The type itself, or the base, that is such a class. Null if there is none.</summary>
    public static Type? LevelIn(Type type) => Reflect.Lineage(type).FirstOrDefault(level => Classes.Contains(Reflect.DefinitionOf(level)) || RecipeOf(level) is not null);

    /// <summary>The class of a <c>[GeneratedRegex]</c> has another name in each build, and does what its base does.</summary>
    public static bool IsGenerated(Type type) => type.Namespace == "System.Text.RegularExpressions.Generated" && type.BaseType is { } level && RecipeOf(level) is not null;

    public static IEnumerable<object?> ContentsOf(object whole) => LevelIn(whole.GetType())! switch
    {
        var level when RecipeOf(level) is { } recipe => recipe.Getters.Select(name => level.GetMethod(name, [])!.Invoke(whole, null))
            .Select(part => part is Enum choice ? (int)Reload.Carrying.EnumMembers.NumberOf(choice) : part),
        var level when CollectionKind.AnyOf(level) is { } kind => kind.ContentsOf(whole),
        _ => WeakReferences.ContentsOf(whole),
    };

    /// <summary>Gives the items that a collection is still to be filled with. It runs none of the game's code.</summary>
    public static object?[] Construct(object blank, object?[] contents)
    {
        Type level = LevelIn(blank.GetType())!;
        if (CollectionKind.AnyOf(level) is { } kind)
        {
            new CollectionFiller(kind, level).Construct(blank, contents[0]);
            return contents[1..];
        }
        if (RecipeOf(level) is { } recipe)
        {
            ConstructorInfo constructor = level.GetConstructors().Single(each => each.GetParameters().Select(parameter => parameter.ParameterType.Name).SequenceEqual(recipe.Parameters));
            constructor.Invoke(blank, [.. constructor.GetParameters().Zip(contents, (parameter, part) => ArgumentOf(part, parameter.ParameterType))]);
        }
        else
        {
            WeakReferences.SetTarget(blank, contents[0]);
        }
        return [];
    }

    static Recipe? RecipeOf(Type level) => level.IsGenericType ? null : Recipes.GetValueOrDefault(level.FullName ?? "");

    static object? ArgumentOf(object? part, Type type) => part switch
    {
        bool isAbsolute => isAbsolute ? UriKind.Absolute : UriKind.Relative,
        int choice => Enum.ToObject(type, choice),
        _ => part,
    };

    /// <param name="Getters">The methods that give the arguments of a constructor.</param>
    /// <param name="Parameters">The names of that one's types.</param>
    internal sealed record Recipe(string Assembly, string[] Getters, string[] Parameters);
}
