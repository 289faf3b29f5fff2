using System.Collections;
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using System.Text;
using CreatorEngine.Objects;

namespace CreatorEngine.Snapshots;

/// <summary>The framework's classes that are saved as an array of what they contain, and constructed again from that.</summary>
internal static class StandIns
{
    static readonly Type[] Classes =
    [
        typeof(StringBuilder), typeof(WeakReference), typeof(WeakReference<>), typeof(ConditionalWeakTable<,>), typeof(Hashtable),
        typeof(OrderedDictionary<,>), typeof(ConcurrentDictionary<,>), typeof(ConcurrentQueue<>), typeof(ConcurrentBag<>),
    ];

    /// <summary>The type itself, or the base, that is such a class. Null if there is none.</summary>
    public static Type? LevelIn(Type type) => Reflect.Lineage(type).FirstOrDefault(level => Classes.Contains(Reflect.DefinitionOf(level)));

    /// <summary>A collection gives its comparer, then its items.</summary>
    public static object?[] PartsOf(object whole) => whole switch
    {
        StringBuilder text => [text.ToString()],
        _ when CollectionKind.AnyOf(whole.GetType()) is { } kind =>
            [kind.ComparerOf(whole), .. kind.Definition == typeof(ConcurrentBag<>) ? kind.ItemsOf(whole).Reverse() : kind.ItemsOf(whole)],
        _ => [WeakReferences.TargetOf(whole)],
    };

    /// <summary>Leaves a collection empty. It runs none of the game's code.</summary>
    public static void Construct(object blank, object?[] parts)
    {
        Type level = LevelIn(blank.GetType())!;
        if (blank is StringBuilder)
        {
            typeof(StringBuilder).GetConstructor([typeof(string)])!.Invoke(blank, parts);
        }
        else if (CollectionKind.AnyOf(level) is { } kind)
        {
            new CollectionFiller(kind, level).Construct(blank, parts[0]);
        }
        else
        {
            WeakReferences.SetTarget(blank, parts[0]);
        }
    }
}
