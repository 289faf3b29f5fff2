using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Matching;
using CreatorEngine.Snapshots.Saving;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>A reference in a record, and the field that takes it.</summary>
internal sealed class Link(int inRecord, int inObject, Type type, string? label, FieldInfo? field)
{
    public readonly int InRecord = inRecord;
    public readonly int InObject = inObject;
    public readonly Type Type = type;

    /// <inheritdoc cref="FrameworkTypes.ExpectationOf"/>
    public readonly Func<object, bool>? Expectation = field is null ? null : FrameworkTypes.ExpectationOf(field);

    /// <summary>That of the last object which it was found to take.</summary>
    public ReadPlan? Accepted;

    /// <inheritdoc cref="WritePlan.LabelOf"/>
    public string? Label => label;

    /// <summary>Null for an element of an array.</summary>
    public FieldInfo? Field { get; } = @field;

    /// <summary>Whether the game's source declares the field, so that its holder is of use without it.</summary>
    public bool IsGames { get; } = @field is { DeclaringType: { } owner } && Reflect.IsGames(owner) && Shape.IsWritten(owner);
}

/// <summary>An enum in a record whose members have other numbers now.</summary>
internal sealed record Renumbering(int InRecord, int InObject, SavedType Old, Type Next, string? Label, FieldInfo? Field)
{
    readonly Dictionary<ulong, ulong?> known = [];
    readonly EnumMembers members = new(Next);

    public int Size { get; } = Reflect.SizeOf(Next);

    /// <summary>Null if the member is gone.</summary>
    public ulong? Translate(ReadOnlySpan<byte> bytes)
    {
        ulong number = Old.Members!.NumberIn(bytes);
        return known.TryGetValue(number, out ulong? next) ? next : known[number] = Old.Members.Translate(number, members);
    }
}

/// <summary>Which parts of a record go where in a value of the running code.</summary>
internal sealed class Filling(SavedTypeMap types)
{
    public List<Run> Runs { get; } = [];

    public List<Link> Links { get; } = [];

    public List<Renumbering> Enums { get; } = [];

    /// <summary>Where the record has one. The framework does not check their scale before it computes with them.</summary>
    public List<int> Decimals { get; } = [];

    /// <summary>What every such value loses, and the label of each.</summary>
    public List<(string? Label, Loss Loss)> Losses { get; } = [];

    /// <summary>Gives why it cannot, or null.</summary>
    public Loss? AddValue(SavedType old, int inRecord, Type next, int inObject, string? label, FieldInfo? field)
    {
        if (!old.IsValueType && Reflect.IsReference(next))
        {
            Links.Add(new(inRecord, inObject, next, label, field));
            return null;
        }
        if (!old.IsValueType || !next.IsValueType || !types.IsSuccessor(old, next) || old.Storage != Holdable.StorageOf(next))
        {
            return Loss.Retyped(Reflect.NameOf(old), next);
        }
        int size = types.Saved.SizeOf(old);
        if (old.Storage == Storage.Fields)
        {
            FieldInfo[] unset = AddFields(old, inRecord, next, inObject, label);
            if (Reflect.IsGames(next) && Shape.IsWritten(next) && next.GetConstructor(Reflect.OwnInstance, []) is not null)
            {
                Losses.AddRange(unset.Select(each => ((string?)FieldName.LabelOf(each), new Loss("it is new in a struct, and starts from zero", ""))));
            }
        }
        else if (old.Storage == Storage.Enum && !(size == Reflect.SizeOf(next) && old.Members!.AreKeptIn(new(next))))
        {
            SavedCode.Require(size <= sizeof(ulong), "an enum is too large");
            Enums.Add(new(inRecord, inObject, old, next, label, field));
        }
        else
        {
            SavedCode.Require(size == Reflect.SizeOf(next), "a number has the wrong size");
            new Run(inObject, inRecord, size).AddTo(Runs);
            Decimals.AddRange(next == typeof(decimal) ? [inRecord] : []);
        }
        return null;
    }

    /// <summary>Gives the fields that get no value.</summary>
    public FieldInfo[] AddFields(SavedType old, int inRecord, Type next, int inObject, string? label)
    {
        SavedField[] stored = Array.FindAll(old.Fields, field => field.IsStored);
        FieldInfo[] fields = Array.FindAll(Holdable.FieldsOf(next), field => Holdable.FitsInField(field.FieldType));
        FieldInfo?[] successors = SuccessorsOf(stored, next, fields);
        bool isWritten = Reflect.IsGames(next) && Shape.IsWritten(next);
        List<FieldInfo> unset = [.. fields.Except(successors).OfType<FieldInfo>()];
        foreach ((SavedField was, FieldInfo? now) in stored.Zip(successors))
        {
            if (now is null)
            {
                bool isGivenUp = Array.Exists(Holdable.UnsavedFieldsOf(next), field => Reflect.PlainName(field) == was.AsName.Name);
                Losses.AddRange(isWritten && !isGivenUp ? [(was.AsName.Label, Loss.RemovedField)] : []);
                continue;
            }
            string? own = WritePlan.LabelOf(now) ?? label;
            for (int index = 0, count = Math.Min(old.Extent, InlineBuffer.LengthOf(next)); index < count; index++)
            {
                int from = inRecord + (index * types.Saved.SizeInField(was.Type)), to = inObject + (index * Reflect.SizeOf(now.FieldType));
                if (AddField(was, from, now, to, own) is { } loss)
                {
                    Losses.Add((own, loss));
                    unset.Add(now);
                    break;
                }
            }
        }
        return [.. unset];
    }

    /// <param name="inRecord">Where the fields of its holder start, as does <paramref name="inObject"/>.</param>
    public Loss? AddField(SavedField old, int inRecord, FieldInfo next, int inObject, string? label)
    {
        (inRecord, inObject) = (inRecord + old.InRecord, inObject + FieldOffsets.Of(next));
        return SavedTypeMap.HasMovedTuples(old, next)
            ? AddMovedTuple(old, inRecord, next, inObject, label)
            : AddValue(old.Type, inRecord, next.FieldType, inObject, label, next);
    }

    /// <summary>Only the field has the names. So its own elements are moved, but not those of tuples in what it holds.</summary>
    Loss? AddMovedTuple(SavedField old, int inRecord, FieldInfo next, int inObject, string? label)
    {
        static bool IsFlat(Type tuple, int names) => tuple.Name == $"ValueTuple`{names}" && names < 8;
        IList<string?> names = SavedTypeMap.TupleNamesOf(next);
        if (!IsFlat(old.Type, old.TupleNames.Length) || !IsFlat(next.FieldType, names.Count))
        {
            return Loss.Tuples;
        }
        foreach ((int place, string name) in old.TupleNames.Index())
        {
            if (old.Type.GetField($"Item{place + 1}", Reflect.OwnInstance) is SavedField { IsStored: true } was
                && (next.FieldType.GetField($"Item{names.IndexOf(name) + 1}") is { } now ? AddField(was, inRecord, now, inObject, label) : Loss.Tuples) is { } loss)
            {
                Losses.Add(($"part of {label}", loss));
            }
        }
        return null;
    }

    FieldInfo?[] SuccessorsOf(SavedField[] stored, Type next, FieldInfo[] fields)
    {
        if (stored.Length > 0 && types.IsRebuilt((SavedType)stored[0].DeclaringType) && Closures.Is(next))
        {
            return Array.ConvertAll(stored, field => Closures.SuccessorOf(field, next, types) is { } found && fields.Contains(found) ? found : null);
        }
        // Several variables of a call can have one name in the source.
        return Reflect.IsCompilerMade(next)
            ? Array.ConvertAll(stored, old => Array.Find(fields, field => field.Name == old.Name))
            : new FieldPlan([.. stored.Select(field => field.AsName)], fields).Successors;
    }
}
