using CreatorEngine.Objects;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload.Carrying;

/// <summary>One object of the old graph, and what becomes of it.</summary>
/// <param name="source">The object, a boxed struct, the class whose static fields these are, or a <see cref="Remnant"/>.</param>
/// <param name="conversion">What becomes of the objects of its type.</param>
internal sealed class Item(object source, Conversion conversion)
{
    public readonly object Source = source;
    public readonly Conversion Conversion = conversion;

    /// <summary>As its <see cref="Form"/> says. Each is another item, or something that the walk does not enter.</summary>
    public object?[] Values = [];

    /// <summary>The item through which it was first reached, and where that holds it.</summary>
    public Item? Holder;
    public int Slot;

    /// <summary>What its form needs beside values: an array's lengths, an enum's number, a type, a delegate's <see cref="Rebinding"/>s.</summary>
    public object? Detail;

    /// <summary>Why it cannot go into the new code.</summary>
    public Loss? Loss;

    /// <summary>What takes its place: itself if it is changed in place, and a remnant if the new code lacks its type.</summary>
    public object? Result;

    public bool IsFilled;

    public Shape Shape => Conversion.Shape;

    /// <summary>The field of the game's code through which it was first reached.</summary>
    public string Label
    {
        get
        {
            Item item = this;
            for (; item.Holder is { } holder; item = holder)
            {
                if (holder.GameFieldAt(item.Slot) is { } named)
                {
                    return named.Label;
                }
            }
            return item.Shape.Name;
        }
    }

    public string PartLabel => $"part of {Label}";

    /// <summary>Why a value cannot go into an object of the new code. Null if it can.</summary>
    public static Loss? LossOf(object? value) => value is Item item
        ? item.Loss ?? (item.Conversion.Target is null && !ScriptParts.IsScript(item) ? Loss.MissingType(item.Shape.Name) : null)
        : null;

    /// <summary>The field of the game's code that one of its values is in, or is part of.</summary>
    public string LabelOf(int slot) => GameFieldAt(slot)?.Label ?? PartLabel;

    /// <summary>Why one method of a delegate cannot be bound again. Null if it can.</summary>
    public Loss? LossOfCall(int index) => ((Rebinding[])Detail!)[index].Loss
        ?? (Values[index] is Item { Conversion.Target: null } gone ? gone.Loss ?? Loss.MissingType(gone.Shape.Name) : LossOf(Values[index]));

    FieldName? GameFieldAt(int slot) => slot < Shape.Fields.Length && Shape.Fields[slot].IsGames ? Shape.Fields[slot] : null;
}
