using System.Collections;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Reflection;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Hashes and sorts again the tables that take no items once they are made.</summary>
internal static class ImmutableTables
{
    static readonly Type[] Maps = [typeof(ImmutableDictionary<,>), typeof(ImmutableSortedDictionary<,>), typeof(FrozenDictionary<,>), typeof(Lookup<,>)];
    static readonly Type[] Sets = [typeof(ImmutableHashSet<>), typeof(ImmutableSortedSet<>), typeof(FrozenSet<>)];

    /// <summary>Gives what makes a fresh table of another's items. Null if the type is no such table.</summary>
    public static Func<object, object>? RebuilderOf(Type type) =>
        type.IsGenericType && Reflect.Lineage(type).FirstOrDefault(level => Maps.Concat(Sets).Contains(Reflect.DefinitionOf(level))) is { GenericTypeArguments: var arguments }
            ? typeof(ImmutableTables).GetMethod(arguments.Length == 2 ? nameof(RebuildMap) : nameof(RebuildSet), Reflect.OwnStatic)!
                .MakeGenericMethod(arguments).CreateDelegate<Func<object, object>>()
            : null;

    public static int CountOf(object table) => ((IEnumerable)table).Cast<object>().Count();

    static object RebuildMap<TKey, TValue>(object table) where TKey : notnull => table switch
    {
        _ when CountOf(table) == 0 => table,
        ImmutableDictionary<TKey, TValue> map => ImmutableDictionary.CreateRange(map.KeyComparer, map.ValueComparer, map.ToArray()),
        ImmutableSortedDictionary<TKey, TValue> map => ImmutableSortedDictionary.CreateRange(map.KeyComparer, map.ValueComparer, map.ToArray()),
        FrozenDictionary<TKey, TValue> map => map.ToArray().ToFrozenDictionary(map.Comparer),
        _ => ((Lookup<TKey, TValue>)table).SelectMany(group => group, (group, value) => (group.Key, value)).ToArray().ToLookup(
            pair => pair.Key,
            pair => pair.value,
            (IEqualityComparer<TKey>?)typeof(Lookup<TKey, TValue>).GetField("_comparer", BindingFlags.Instance | BindingFlags.NonPublic)!.GetValue(table)),
    };

    static object RebuildSet<T>(object table) => table switch
    {
        _ when CountOf(table) == 0 => table,
        ImmutableHashSet<T> set => ImmutableHashSet.CreateRange(set.KeyComparer, set.ToArray()),
        ImmutableSortedSet<T> set => ImmutableSortedSet.CreateRange(set.KeyComparer, set.ToArray()),
        _ => ((FrozenSet<T>)table).ToArray().ToFrozenSet(((FrozenSet<T>)table).Comparer),
    };
}
