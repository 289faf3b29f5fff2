namespace CreatorEngine.Reload.Carrying;

/// <summary>Decides which items must be made anew, and which cannot be.</summary>
internal sealed class Fates(TypeMap types, Catalog catalog)
{
    readonly Dictionary<Shape, EnumMembers> newMembers = [];
    readonly Dictionary<Shape, bool> hashedByCode = [];

    /// <summary>Why a value cannot go into an object of the new code. Null if it can.</summary>
    public static Loss? LossOf(object? value) => value is Item { IsChanged: true } item
        ? item.Loss ?? (item.Target is null && !ScriptParts.IsScript(item) ? Loss.MissingType(item.Shape.Name) : null)
        : null;

    /// <summary>Why one method of a delegate cannot be bound again. Null if it can.</summary>
    public static Loss? LossOfCall(Item call, int index, TypeMap types)
    {
        MethodName method = ((MethodName[])call.Detail!)[index];
        return method.FindIn(types) is null || call.Values[index] is Item { Target: null } ? Loss.Method(method) : LossOf(call.Values[index]);
    }

    public void Decide(List<Item> items)
    {
        Spread(items.Where(item => item.IsChanged), PassChange);
        foreach (Item item in items.Where(item => item.IsChanged))
        {
            item.Loss ??= OwnLoss(item);
        }
        Spread(items.Where(item => LossOf(item) is not null), PassLoss);
    }

    static bool PassChange(Item.Holder holder, Item part)
    {
        bool isNews = !holder.Item.IsChanged;
        holder.Item.IsChanged = true;
        return isNews;
    }

    bool PassLoss(Item.Holder holder, Item part)
    {
        bool wasWhole = holder.Item.Loss is null;
        holder.Item.Loss ??= LossThrough(holder, part);
        return wasWhole && holder.Item.Loss is not null;
    }

    /// <summary>Passes something on from items to their holders, for as long as it is news to those.</summary>
    static void Spread(IEnumerable<Item> start, Func<Item.Holder, Item, bool> pass)
    {
        var pending = new Stack<Item>(start);
        while (pending.TryPop(out Item? item))
        {
            for (Item.Holder? holder = item.Holders; holder is not null; holder = holder.Next)
            {
                if (pass(holder, item))
                {
                    pending.Push(holder.Item);
                }
            }
        }
    }

    Loss? OwnLoss(Item item) => item.Shape.Form switch
    {
        Form.Delegate => item.Target is null ? Loss.MissingType(item.Shape.Name) : LossOfAllCalls(item),
        Form.Type => types.Find((TypeName)item.Detail!) is null ? Loss.MissingType(Reflect.NameOf((Type)item.Source)) : null,
        Form.Enum when item.Target is not null => Renumber(item),
        Form.Fields when IsHashedByCode(item) => Loss.Bound(item.Shape.Name),
        _ => null,
    };

    bool IsHashedByCode(Item item)
    {
        if (!hashedByCode.TryGetValue(item.Shape, out bool hashed))
        {
            hashedByCode[item.Shape] = hashed = catalog.IsHashedByCode(item.Source.GetType());
        }
        return hashed;
    }

    Loss? Renumber(Item item)
    {
        if (!newMembers.TryGetValue(item.Shape, out EnumMembers? members))
        {
            newMembers[item.Shape] = members = new EnumMembers(item.Target!);
        }
        item.Detail = item.Shape.Members!.Translate((ulong)item.Detail!, members);
        return item.Detail is null ? Loss.MissingMember(item.Shape.Name) : null;
    }

    /// <summary>Null if any can be bound. Otherwise the worst, which is one that no initializer makes up for.</summary>
    Loss? LossOfAllCalls(Item call)
    {
        Loss? worst = null;
        for (int index = 0; index < call.Values.Length; index++)
        {
            if (LossOfCall(call, index, types) is not { } loss)
            {
                return null;
            }
            worst = worst is { IsFromInitialization: false } ? worst : loss;
        }
        return worst;
    }

    /// <summary>
    /// A game's object does without a field, and a collection without an item; but the framework's objects have
    /// invariants. A table of lambdas from an initializer is better made again than carried with gaps.
    /// </summary>
    Loss? LossThrough(Item.Holder holder, Item part)
    {
        Item whole = holder.Item;
        Loss loss = LossOf(part)!;
        FieldName? field = whole.Shape.Fields.ElementAtOrDefault(holder.Slot);
        bool isFatal = whole.Shape.Form switch
        {
            Form.Delegate => LossOfAllCalls(whole) is not null,
            _ when whole.Target is null || field is { IsGames: true } or { IsEvent: true } => false,
            Form.Fields => true,
            Form.Collection when holder.Slot == whole.Shape.Fields.Length => true,
            Form.Collection or Form.Array => loss.IsFromInitialization && !whole.Shape.IsGames,
            _ => false,
        };
        return isFatal ? loss : null;
    }
}
