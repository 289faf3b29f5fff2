using System.Collections;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Initializing;

namespace CreatorEngine.Reload.Carrying;

/// <summary>
/// Puts items into the collections of the new graph. Hashing and comparing runs the game's code, which may look into any
/// object and any other table. So tables come last, and one that comes out short is tried again after the others.
/// </summary>
internal sealed class Tables(UndoLog undo, Losses losses)
{
    readonly Dictionary<Type, CollectionFiller> fillers = [];
    readonly Dictionary<Type, Func<object, object>?> rebuilders = [];
    readonly List<Table> keyed = [];
    readonly List<Item> immutable = [];
    List<Table> unfinished = [];

    public CollectionFiller FillerOf(CollectionKind kind, Type type) => fillers.GetValueOrDefault(type) ?? (fillers[type] = new(kind, type));

    public void Add(Item item, CollectionFiller filler, object? comparer, List<object?> values)
    {
        CollectionKind kind = item.Conversion.Collection!;
        var table = new Table(item, filler, comparer, values, item.Source is Remnant ? null : FillerOf(kind, item.Source.GetType()).VersionOf(item.Source));
        if (item.Conversion.IsLasting)
        {
            Table original = table with { Comparer = kind.ComparerOf(item.Source), Values = [.. kind.ItemsOf(item.Source)] };
            undo.Add(() => Refill(original, isConstructed: true));
        }
        Refill(kind.HasKeys ? table with { Values = [] } : table, item.Conversion.IsLasting);
        if (kind.HasKeys)
        {
            keyed.Add(table);
        }
    }

    /// <summary>Takes note of an object of the framework, if it is an immutable table or a loop over a table.</summary>
    public void AddOther(Item item)
    {
        Type type = item.Conversion.Target!;
        if (!rebuilders.TryGetValue(type, out Func<object, object>? rebuild))
        {
            rebuilders[type] = rebuild = item.Conversion.Form == Form.Fields ? ImmutableTables.RebuilderOf(type) : null;
        }
        if (rebuild is not null)
        {
            immutable.Add(item);
        }
        else if (type is { Name: "Enumerator", Namespace: "System.Collections.Generic" })
        {
            KeepPlace(item);
        }
    }

    /// <summary>A lasting table without any item in it is left alone.</summary>
    public static bool IsRefilled(Item table) => !table.Conversion.IsLasting || Array.Exists(table.Values, value => value is Item);

    /// <summary>Inner tables go first, and those that hash before those that sort.</summary>
    public void Fill()
    {
        unfinished = [.. Enumerable.Reverse(keyed).OrderBy(table => table.Filler.ComparerType!.Name.StartsWith("IComparer", StringComparison.Ordinal))];
        while (unfinished.RemoveAll(table => TryRefill(table) is (true, null)) > 0)
        {
        }
        immutable.ForEach(item => TryRebuild(item));
    }

    /// <summary>Initializers and other tables may have changed what keys hash to, so those that depend on the game's code are filled again.</summary>
    /// <exception cref="CarryException">The new code threw.</exception>
    public void Finish(bool hasInitialized)
    {
        List<Table> byCode = hasInitialized || keyed.Count > 1 ? keyed.FindAll(table => !unfinished.Contains(table) && RunsCode(table)) : [];
        foreach (Table table in byCode.Select(table => table with { Values = [.. table.Item.Conversion.Collection!.ItemsOf(table.Item.Result!)] }).Concat(unfinished))
        {
            (bool isWhole, Exception? problem) = TryRefill(table);
            Throw(problem, table.Item);
            if (!isWhole)
            {
                losses.Add(table.Item.PartLabel, Loss.RepeatedKey);
            }
        }
        immutable.ForEach(item => Throw(TryRebuild(item), item));
    }

    static void Throw(Exception? problem, Item item)
    {
        if (problem is not null)
        {
            throw new CarryException($"comparing the keys of {item.Label}", problem.GetBaseException());
        }
    }

    /// <summary>Most keys are numbers or strings, or objects that hash by identity.</summary>
    static bool RunsCode(Table table)
    {
        static bool HasOwnHash(Type type) => !type.IsPrimitive && !type.IsEnum && type != typeof(string)
            && (type.IsAssignableTo(typeof(IComparable)) || type.GetInterface("IComparable`1") is not null || type.GetMethod(nameof(GetHashCode), [])!.DeclaringType != typeof(object));
        CollectionKind kind = table.Item.Conversion.Collection!;
        return table.Item.Values[table.Item.Shape.Fields.Length] is Item { Conversion.Form: not Form.DefaultComparer }
            || table.Values.Where((_, index) => index % kind.Width == kind.KeyPosition).Select(key => key?.GetType()).Distinct().OfType<Type>().Any(HasOwnHash);
    }

    /// <summary>False if it has fewer items than it was given.</summary>
    static bool Refill(Table table, bool isConstructed)
    {
        object collection = table.Item.Result!;
        if (isConstructed)
        {
            table.Filler.Clear(collection);
        }
        table.Filler.Construct(collection, table.Comparer);
        bool isWhole = table.Filler.Add(collection, CollectionsMarshal.AsSpan(table.Values));
        // A loop that waits in the middle of it must not take the swap for a change.
        table.Filler.SetVersion(collection, table.Version);
        return isWhole && (collection is not ICollection counted || counted.Count * table.Filler.ItemTypes.Length == table.Values.Count);
    }

    static (bool IsWhole, Exception? Problem) TryRefill(Table table)
    {
        try
        {
            return (Refill(table, isConstructed: true), null);
        }
        catch (Exception problem)
        {
            return (false, problem);
        }
    }

    /// <summary>A loop over a hash table counts the gaps that removals left, and a refilled table has none.</summary>
    static void KeepPlace(Item loop)
    {
        int slot = Array.FindIndex(loop.Conversion.Fields, field => field.Name is "_dictionary" or "_hashSet");
        if (slot < 0 || loop.Values[slot] is not Item { Conversion.Collection: { } kind } table || loop.Source is not ValueType)
        {
            return;
        }
        Type level = kind.LevelIn(table.Source.GetType());
        FieldInfo index = loop.Conversion.Target!.GetField("_index", Reflect.OwnInstance)!;
        var entries = (Array?)level.GetField("_entries", Reflect.OwnInstance)!.GetValue(table.Source);
        FieldInfo? next = entries?.GetType().GetElementType()!.GetField("next", BindingFlags.Instance | BindingFlags.Public | BindingFlags.IgnoreCase);
        int place = (int)index.GetValue(loop.Result)!;
        int gaps = entries?.Cast<object>().Take(place).Count(entry => (int)next!.GetValue(entry)! < -1) ?? 0;
        if (gaps > 0 && IsRefilled(table))
        {
            index.SetValue(loop.Result = RuntimeHelpers.GetObjectValue(loop.Result), place - gaps);
        }
    }

    /// <summary>Its holders have the object already, so that takes the fields of a fresh one.</summary>
    Exception? TryRebuild(Item item)
    {
        try
        {
            object table = item.Result!, fresh = rebuilders[item.Conversion.Target!]!(table);
            if (fresh.GetType() != table.GetType() || ImmutableTables.CountOf(fresh) != ImmutableTables.CountOf(table))
            {
                losses.Warn($"{item.Label} may no longer find its keys, which compare otherwise now", "make it again in OnReloaded");
                return null;
            }
            foreach (FieldInfo field in Reflect.InstanceFields(table.GetType()))
            {
                undo.Set(field, table, field.GetValue(fresh));
            }
            return null;
        }
        catch (Exception problem)
        {
            return problem;
        }
    }

    sealed record Table(Item Item, CollectionFiller Filler, object? Comparer, List<object?> Values, object? Version);
}
