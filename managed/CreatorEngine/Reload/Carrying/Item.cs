namespace CreatorEngine.Reload.Carrying;

/// <summary>One object of the old graph, and what becomes of it.</summary>
/// <param name="source">The object, a boxed struct, a <see cref="Remnant"/>, or the class whose statics these are.</param>
/// <param name="shape">What it is.</param>
/// <param name="label">The field of the game's code through which it was first reached.</param>
internal sealed class Item(object source, Shape shape, string label)
{
    public object Source => source;

    public Shape Shape => shape;

    public string Label => label;

    /// <summary>Its type in the new code. Null if that lacks one.</summary>
    public Type? Target { get; set; }

    /// <summary>As its <see cref="Form"/> says. Each is another item, or something that is kept as it is.</summary>
    public object?[] Values { get; set; } = [];

    /// <summary>What its form needs beside values: an array's bounds, an enum's number, a delegate's methods.</summary>
    public object? Detail { get; set; }

    /// <summary>Whether it is of old code, or leads to some. Otherwise the new code simply shares it.</summary>
    public bool IsChanged { get; set; }

    public Loss? Loss { get; set; }

    /// <summary>What takes its place. A remnant if it has no <see cref="Target"/>.</summary>
    public object? Result { get; set; }

    public bool IsFilled { get; set; }

    /// <summary>The items that hold it.</summary>
    public Holder? Holders { get; set; }

    public string PartLabel => $"part of {label}";

    /// <summary>The field of the game's code that one of its values is in, or belongs to.</summary>
    public string LabelOf(int slot) => GameFieldAt(slot)?.Label ?? label;

    public string LossLabelOf(int slot) => GameFieldAt(slot)?.Label ?? PartLabel;

    FieldName? GameFieldAt(int slot) => slot < shape.Fields.Length && shape.Fields[slot].IsGames ? shape.Fields[slot] : null;

    public sealed class Holder(Item item, int slot, Holder? next)
    {
        public Item Item => item;

        public int Slot => slot;

        public Holder? Next => next;
    }
}
