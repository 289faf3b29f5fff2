using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload.Carrying;

/// <summary>
/// Fills new objects from the old ones' data that leads to no object of the game, with no box and no reflection: numbers,
/// strings, enums, and structs of those. Whatever would be a loss here is carried as an <see cref="Item"/> instead.
/// </summary>
internal sealed class PlainCopy(Conversions conversions) : Filling
{
    static readonly Loss NotPlain = new("it is not plain", "");

    int oldSize;
    int newSize;
    bool hasGrown;

    /// <summary>The labels of the fields that new structs lack.</summary>
    public IEnumerable<string> Removed => Losses.Select(each => each.Label!);

    bool IsPlain => Losses.TrueForAll(each => each.Loss == Loss.RemovedField);

    /// <summary>Null unless the elements are plain.</summary>
    public static PlainCopy? OfElements(Type old, Type next, Conversions conversions)
    {
        var copy = new PlainCopy(conversions) { oldSize = Reflect.SizeOf(old), newSize = Reflect.SizeOf(next) };
        if (!old.IsValueType || copy.AddValue(old, 0, next, 0, null) is not null || !copy.IsPlain)
        {
            return null;
        }
        // If nothing has moved, the padding is copied too, and so the whole array at once.
        if (copy is { hasGrown: false, Links: [], Enums: [], Losses: [] } && copy.oldSize == copy.newSize && copy.Runs.TrueForAll(run => run.From == run.To))
        {
            copy.Runs.Clear();
            copy.Runs.Add(new(0, 0, copy.newSize));
        }
        return copy;
    }

    /// <summary>False if the field is not plain. An enum that lost a member is not, so that its field can be named.</summary>
    public bool TryAdd(FieldInfo old, FieldInfo next) => new PlainCopy(conversions) is var trial
        && trial.AddField(old, 0, next, 0, null) is null && trial.IsPlain && trial.Enums.TrueForAll(each => each.KeepsAll) && AddField(old, 0, next, 0, null) is null;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Copy(object from, object to)
    {
        SameObjects objects = default;
        Fill(ref Reflect.DataOf(from), ref Reflect.DataOf(to), ref objects, 0);
    }

    /// <summary>Gives the name of an enum of which a value has no successor, and was left zero.</summary>
    public string? CopyElements(Array from, Array to)
    {
        SameObjects objects = default;
        Fill(ref MemoryMarshal.GetArrayDataReference(from), oldSize, to, newSize, ref objects);
        return objects.Lost?.Name;
    }

    public override Loss? AddField(FieldInfo old, int from, FieldInfo next, int to, FieldInfo? outer) =>
        TupleOrder.Between(old, next) is null ? base.AddField(old, from, next, to, outer) : NotPlain;

    protected override bool IsSuccessor(Type old, Type next) => !old.IsFunctionPointer && conversions.IsSuccessor(old, next);

    protected override bool HasFields(Type old, Type next) => old.IsValueType && !old.IsEnum && (old != next || Reflect.ContainsReferences(old) || conversions.Reach.MayLeadToCode(old));

    protected override FieldInfo[] FieldsOf(Type type) => Layout.FieldsOf(type, Form.Fields);

    protected override Link? LinkOf(Type old, int from, Type next, int to, FieldInfo? field, FieldInfo? outer) =>
        old == next && !conversions.Reach.MayLeadToCode(old) ? new(from, to) : null;

    protected override void NoteNewFields(Type old, Type next, FieldInfo[] fields)
    {
        hasGrown |= fields.Length > 0;
        Losses.AddRange(conversions.Initializes(old, next, fields) ? [(null, NotPlain)] : []);
    }

    struct SameObjects : IHeldObjects
    {
        public Renumbering? Lost;

        public readonly object? Find(Link link, ref byte old, int index) => Unsafe.As<byte, object?>(ref old);

        public void Lose(Renumbering member, int index) => Lost = member;
    }
}
