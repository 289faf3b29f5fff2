using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Snapshots.Code;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>What restored objects need beyond their fields. It runs the game's code, so it waits until they are the game's.</summary>
internal sealed class Finishing
{
    readonly List<object> finalizable = [];
    readonly List<(object Table, HashedTable Kind)> tables = [];
    readonly List<(object Collection, object?[] Items)> items = [];
    readonly HashSet<object> sorted = new(ReferenceEqualityComparer.Instance);
    readonly Dictionary<object, SortedSet<int>> dropped = new(ReferenceEqualityComparer.Instance);
    readonly Dictionary<object, FieldInfo[]> unset = new(ReferenceEqualityComparer.Instance);
    readonly Dictionary<FieldInfo[], List<Behaviour>> newcomers = [];
    readonly HashSet<string> known = [];

    /// <summary>In pieces, since one large list would bring on a full collection.</summary>
    readonly List<List<IReconnected>> reconnected = [[]];

    /// <summary>What has no match, each thing once.</summary>
    public List<string> Losses { get; } = [];

    public HashSet<IInterruptible> Interrupted { get; } = new(ReferenceEqualityComparer.Instance);

    /// <summary>Whether an enum has other numbers now, by which keys may be sorted.</summary>
    public bool HasRenumbered { get; set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void AddReconnected(IReconnected value)
    {
        const int Piece = 4096;
        if (reconnected[^1].Count == Piece)
        {
            reconnected.Add(new(Piece));
        }
        reconnected[^1].Add(value);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Reconnect(WorldBridge world)
    {
        const int Lead = 8;
        foreach (List<IReconnected> piece in reconnected)
        {
            for (int i = 0; i < piece.Count; i++)
            {
                if (i + Lead < piece.Count)
                {
                    world.Fetch(piece[i + Lead].Subject);
                }
                piece[i].Reconnect(world);
            }
        }
    }

    public void Lose(string label, Loss loss) => Lose($"{label}, as {loss.Cause}");

    public void Lose(string text) => Losses.AddRange(known.Add(text) ? [text] : []);

    /// <summary>An object that never becomes the game's must not release anything.</summary>
    [SuppressMessage("Usage", "CA1816", Justification = "The object owns nothing yet.")]
    public void HoldFinalizer(object value)
    {
        GC.SuppressFinalize(value);
        finalizable.Add(value);
    }

    public void AddTable(object table, HashedTable kind) => tables.Add((table, kind));

    public void AddItems(object collection, object?[] all) => items.AddRange(all.Length > 0 ? [(collection, all)] : []);

    public void SortAgain(object collection)
    {
        if (CollectionKind.AnyOf(collection.GetType()) is { HasKeys: true } && HashedTable.Of(collection.GetType()) is null)
        {
            sorted.Add(collection);
        }
    }

    /// <param name="index">In the collection's array, if it has one.</param>
    public void Drop(object collection, int index) => (dropped.GetValueOrDefault(collection) ?? (dropped[collection] = [])).Add(index);

    public void AddUnset(object holder, FieldInfo[] fields)
    {
        if (fields.Length > 0 && !unset.TryAdd(holder, fields))
        {
            unset[holder] = [.. unset[holder].Union(fields)];
        }
    }

    public void AddNewcomers(object holder, FieldInfo[] fields)
    {
        if (fields.Length > 0 && holder is Behaviour script)
        {
            (newcomers.GetValueOrDefault(fields) ?? (newcomers[fields] = [])).Add(script);
        }
    }

    /// <summary>Inner tables go first, since a key's hash may look into one.</summary>
    public void FillCollections(Action<string, Action> guard)
    {
        finalizable.ForEach(GC.ReRegisterForFinalize);
        foreach ((object table, HashedTable kind) in dropped.Count > 0 ? tables : [])
        {
            if (dropped.Remove(table, out SortedSet<int>? indices))
            {
                indices.ToList().ForEach(index => kind.Drop(table, index));
            }
        }
        Rehash(guard);
        foreach ((object collection, object?[] all) in Enumerable.Reverse(items))
        {
            guard("filling a collection", () => Fill(collection, all, dropsNulls: dropped.Remove(collection)));
        }
        foreach (object collection in sorted.Union(dropped.Keys, ReferenceEqualityComparer.Instance).Cast<object>())
        {
            guard("filling a collection", () => Refill(collection, dropped.GetValueOrDefault(collection)));
        }
    }

    public void Rehash(Action<string, Action> guard)
    {
        // A table whose keys throw is passed over.
        for (int next = tables.Count - 1; next >= 0; next--)
        {
            guard("comparing the keys of a table", () =>
            {
                for (; next >= 0; next--)
                {
                    tables[next].Kind.Rehash(tables[next].Table);
                }
            });
        }
    }

    /// <summary>Gives the fields without a value what their constructors would. False if there are none.</summary>
    public bool Initialize(GameCode code, Action<string, Action> guard)
    {
        foreach (var alike in unset.GroupBy(each => (each.Key.GetType(), each.Value), each => each.Key))
        {
            (Type type, FieldInfo[] fields) = alike.Key;
            guard($"an initializer of {Reflect.NameOf(type)}", () =>
            {
                foreach (FieldInfo field in code.Initialize(type, fields, [.. alike]).Where(field => !Holdable.IsMarkedNotSaved(field)))
                {
                    Lose($"{FieldName.LabelOf(field)}, which is new and may not have the value that a constructor would give it");
                }
            });
        }
        return unset.Count > 0;
    }

    /// <summary>Gives new serialized fields the values of their prefabs and scenes.</summary>
    public void ApplyFileValues(ScriptWorld world)
    {
        foreach ((FieldInfo[] fields, List<Behaviour> scripts) in newcomers)
        {
            Reload.FileValues.Apply(world, scripts[0].GetType(), fields, scripts.Where(script => world.Components.At(script.Ref.Index) == script));
        }
    }

    static void Fill(object collection, object?[] all, bool dropsNulls)
    {
        CollectionKind kind = CollectionKind.AnyOf(collection.GetType())!;
        new CollectionFiller(kind, collection.GetType()).Add(collection, dropsNulls ? all.Chunk(kind.Width).Where(item => !item.Contains(null)).SelectMany(item => item).ToArray() : all);
    }

    static void Refill(object collection, SortedSet<int>? holes)
    {
        CollectionKind kind = CollectionKind.AnyOf(collection.GetType())!;
        if (kind.Definition == typeof(List<>) && collection is IList list)
        {
            holes!.Reverse().Where(index => index < list.Count).ToList().ForEach(list.RemoveAt);
            return;
        }
        object?[] all = [.. kind.ItemsOf(collection)];
        new CollectionFiller(kind, collection.GetType()).Clear(collection);
        Fill(collection, all, dropsNulls: holes is not null);
    }
}
