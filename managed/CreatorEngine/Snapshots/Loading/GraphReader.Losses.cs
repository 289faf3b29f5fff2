using System.Reflection;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Snapshots.Loading;

// What has no match in the running code. None of this runs for a snapshot that has one for everything.
internal sealed unsafe partial class GraphReader
{
    readonly Dictionary<int, Loss> lost = [];

    /// <summary>Each with its first object.</summary>
    readonly Dictionary<ReadPlan, int> inexactPlans = [];
    readonly List<(int Holder, string? Label, Loss Loss)> noted = [];
    readonly List<(int Holder, int Index, FieldInfo? Field)> holes = [];

    void Lose(int number, Loss loss) => (lost[number], Entries[number].Value) = (loss, null);

    Loss Mismatch(object? value, Type wanted)
    {
        SavedCode.Require(!plans.Types.IsSameBuild, "an object is in a field of another type");
        return Loss.Retyped(value is null ? "null" : Reflect.NameOf(value.GetType()), wanted);
    }

    void NoteLoss(int holder, string? label, Loss? loss)
    {
        if (loss is not null)
        {
            noted.Add((holder, label, loss));
        }
    }

    /// <param name="loss">Null if it has been noted.</param>
    void NoteHole(int holder, int index, string? label, FieldInfo? field, Loss? loss)
    {
        NoteLoss(holder, label, loss);
        holes.Add((holder, index, field));
    }

    /// <summary>The objects that one holds, also if it is lost itself.</summary>
    List<(int Number, SavedLink? Link)> HeldBy(int number)
    {
        List<(int, SavedLink?)> held = [];
        if (Entries[number] is not { Plan: { } plan, Record: var at })
        {
            return held;
        }
        for (int left = plan.Filling.Links.Count == 0 ? 0 : (Entries[number].Value as Array)?.Length ?? 1; left > 0; left--, at += plan.Size)
        {
            foreach (SavedLink link in plan.Filling.Links.Cast<SavedLink>())
            {
                held.Add((IntAt(at + link.From), link));
            }
        }
        int[] others = calls.TryGetValue(number, out var call) ? [call.Target]
            : plan.Storage == Storage.Delegate ? [.. PartsOf(number)]
            : plan.Storage == Storage.StandIn ? [IntAt(at + plan.Size - sizeof(int))]
            : [];
        held.AddRange(others.Select(other => (other, (SavedLink?)null)));
        return held;
    }

    /// <summary>A game's object does without a field, and a collection without an item. Most others are lost with their parts.</summary>
    void SpreadLosses()
    {
        if (lost.Count == 0)
        {
            return;
        }
        ILookup<int, int> holders = Enumerable.Range(first, end - first).Where(number => calls.ContainsKey(number) || Entries[number].Plan?.IsFragile == true)
            .SelectMany(number => HeldBy(number).Where(part => part.Link?.IsGames != true), (number, part) => (number, part.Number)).ToLookup(pair => pair.Number, pair => pair.number);
        for (var pending = new Stack<int>(lost.Keys); pending.TryPop(out int part);)
        {
            foreach (int holder in holders[part].Where(holder => !lost.ContainsKey(holder)))
            {
                Lose(holder, lost[part]);
                pending.Push(holder);
            }
        }
    }

    /// <summary>A loss goes by the nearest field of the game that leads to it. What nothing leads to any more is not listed.</summary>
    void ListLosses(Func<IEnumerable<(int Number, string Label)>> roots)
    {
        if (noted.Count + holes.Count + inexactPlans.Count == 0)
        {
            return;
        }
        string?[] labels = new string?[end];
        // The collection of which each object is an inner part, such as its array.
        int[] collections = new int[end];
        var pending = new Queue<int>();
        void Reach(int number, string label, int collection)
        {
            if (labels[number] is null && Entries[number].Value is { } value)
            {
                bool isCollection = value is not Array && CollectionKind.AnyOf(value.GetType()) is not null;
                (labels[number], collections[number]) = (label, isCollection ? number : collection);
                pending.Enqueue(number);
                if (isCollection && Finishing.HasRenumbered)
                {
                    Finishing.SortAgain(value);
                }
            }
        }
        Array.ForEach([.. roots()], root => Reach(root.Number, root.Label, 0));
        while (pending.TryDequeue(out int holder))
        {
            foreach ((int part, SavedLink? link) in HeldBy(holder))
            {
                Reach(part, link?.Label ?? labels[holder]!, link?.Label is null && Entries[holder].Value is not Array ? collections[holder] : 0);
            }
        }
        noted.AddRange(inexactPlans.SelectMany(each => each.Key.Filling.Losses, (each, part) => (each.Value, part.Label, part.Loss)));
        foreach ((int holder, string? label, Loss loss) in noted.Where(each => labels[each.Holder] is not null))
        {
            Finishing.Lose(label ?? labels[holder]!, loss);
        }
        foreach ((int holder, int index, FieldInfo? field) in holes.Where(each => labels[each.Holder] is not null))
        {
            Mend(Entries[holder].Value!, index, field, Entries[collections[holder]].Value);
        }
    }

    void Mend(object holder, int index, FieldInfo? field, object? collection)
    {
        if (field is { DeclaringType: { } owner } && RecordFilling.IsWritten(owner))
        {
            Finishing.AddUnset(holder, owner.IsValueType ? [] : [field]);
        }
        else if (holder is IInterruptible work)
        {
            Finishing.Interrupted.Add(work);
        }
        else if (collection is not null && holder != collection)
        {
            Finishing.Drop(collection, index);
        }
    }
}
