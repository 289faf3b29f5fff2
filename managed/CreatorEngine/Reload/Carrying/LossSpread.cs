using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Finds the items that cannot be carried because something that they hold cannot.</summary>
internal static class LossSpread
{
    public static void Run(List<Item> items)
    {
        Dictionary<Item, List<(Item Holder, int Slot)>> holders = [];
        var pending = new Stack<Item>();
        foreach (Item item in items.Where(item => item.Values.Length > 0 || item.Loss is not null || item.Conversion.Target is null))
        {
            item.Loss ??= item.Conversion.Form == Form.Delegate ? LossOfAllCalls(item) : null;
            if (item.Loss is not null || item.Conversion.Target is null)
            {
                pending.Push(item);
            }
            for (int slot = 0; slot < item.Values.Length; slot++)
            {
                if (item.Values[slot] is Item part)
                {
                    (holders.TryGetValue(part, out var known) ? known : holders[part] = []).Add((item, slot));
                }
            }
        }
        while (pending.TryPop(out Item? part))
        {
            foreach ((Item holder, int slot) in holders.GetValueOrDefault(part) ?? [])
            {
                if (holder.Loss is null && (holder.Loss = LossThrough(holder, slot)) is not null)
                {
                    pending.Push(holder);
                }
            }
        }
    }

    /// <summary>Null if any can be bound. Otherwise the worst, which is one that no initializer makes up for.</summary>
    static Loss? LossOfAllCalls(Item call)
    {
        List<Loss?> losses = [.. Enumerable.Range(0, call.Values.Length).Select(call.LossOfCall)];
        return losses.Contains(null) ? null : losses.Find(loss => !loss!.IsFromInitialization) ?? losses.FirstOrDefault();
    }

    /// <summary>
    /// A game's object does without a field, and a collection without an item; but the objects of the framework and of the
    /// compiler have invariants. A table of lambdas from an initializer is better made again than carried with gaps.
    /// </summary>
    static Loss? LossThrough(Item whole, int slot)
    {
        Loss? loss = Item.LossOf(whole.Values[slot]);
        return whole.Conversion.Form switch
        {
            Form.Delegate => LossOfAllCalls(whole),
            _ when whole.Conversion.Target is null || whole.Source is Scope or Script => null,
            _ when whole.Shape.Fields.ElementAtOrDefault(slot) is { IsGames: true } or { IsEvent: true } => null,
            Form.Fields => loss,
            Form.Collection when slot == whole.Shape.Fields.Length => loss,
            Form.Collection or Form.Array when loss is { IsFromInitialization: true } && !whole.Shape.IsGames => loss,
            _ => null,
        };
    }
}
