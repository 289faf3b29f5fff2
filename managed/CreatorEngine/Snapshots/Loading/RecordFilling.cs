using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>The number of an object in a record, and the field that takes it.</summary>
internal sealed class SavedLink(int from, int to, Type type, string? label, FieldInfo? field) : Link(from, to)
{
    public readonly Type Type = type;

    /// <inheritdoc cref="FrameworkTypes.ExpectationOf"/>
    public readonly Func<object, bool>? Expectation = field is null ? null : FrameworkTypes.ExpectationOf(field);

    /// <summary>That of the last object which it was found to take.</summary>
    public ReadPlan? Accepted;

    /// <inheritdoc cref="FieldName.SourceLabelOf"/>
    public string? Label => label;

    /// <summary>Null for an element of an array.</summary>
    public FieldInfo? Field { get; } = @field;

    /// <summary>Whether the game's source declares the field, so that its holder is of use without it.</summary>
    public bool IsGames { get; } = @field is { DeclaringType: { } owner } && RecordFilling.IsWritten(owner);
}

/// <summary>Fills values from records, whose types are <see cref="SavedType"/>s and are not trusted.</summary>
internal sealed class RecordFilling(SavedTypeMap types) : Filling
{
    /// <summary>Where the record has one. The framework does not check their scale before it computes with them.</summary>
    public List<int> Decimals { get; } = [];

    /// <summary>Whether the game's source declares a type.</summary>
    public static bool IsWritten(Type type) => Reflect.IsGames(type) && Shape.IsWritten(type);

    /// <summary>Only a field has the names of a tuple. So its own elements are moved, but not those of tuples in what it holds.</summary>
    public override Loss? AddField(FieldInfo old, int from, FieldInfo next, int to, FieldInfo? outer)
    {
        static bool IsFlat(Type tuple, int names) => tuple.Name == $"ValueTuple`{names}" && names < 8;
        var saved = (SavedField)old;
        if (!SavedTypeMap.HasMovedTuples(saved, next))
        {
            return base.AddField(old, from, next, to, outer);
        }
        IList<string?> names = SavedTypeMap.TupleNamesOf(next);
        if (!IsFlat(saved.Type, saved.TupleNames.Length) || !IsFlat(next.FieldType, names.Count))
        {
            return Loss.Tuples;
        }
        (from, to, outer) = (from + saved.InRecord, to + FieldOffsets.Of(next), FieldName.Nearest(next, outer));
        foreach ((int place, string name) in saved.TupleNames.Index())
        {
            if (saved.Type.GetField($"Item{place + 1}", Reflect.OwnInstance) is SavedField { IsStored: true } was
                && (next.FieldType.GetField($"Item{names.IndexOf(name) + 1}") is { } now ? AddField(was, from, now, to, outer) : Loss.Tuples) is { } loss)
            {
                Losses.Add(($"part of {FieldName.SourceLabelOf(outer)}", loss));
            }
        }
        return null;
    }

    protected override bool IsSuccessor(Type old, Type next) => next.IsValueType && types.IsSuccessor((SavedType)old, next) && ((SavedType)old).Storage == Holdable.StorageOf(next);

    protected override bool HasFields(Type old, Type next) => ((SavedType)old).Storage == Storage.Fields;

    protected override FieldInfo[] FieldsOf(Type type) =>
        type is SavedType saved ? [.. saved.Fields.Where(field => field.IsStored)] : Array.FindAll(Holdable.FieldsOf(type), field => Holdable.FitsInField(field.FieldType));

    protected override Link LinkOf(Type old, int from, Type next, int to, FieldInfo? field, FieldInfo? outer) => new SavedLink(from, to, next, FieldName.SourceLabelOf(outer), field);

    protected override void NoteNewFields(Type old, Type next, FieldInfo[] fields)
    {
        if (IsWritten(next) && next.GetConstructor(Reflect.OwnInstance, []) is not null)
        {
            Losses.AddRange(fields.Select(each => ((string?)FieldName.LabelOf(each), new Loss("it is new in a struct, and starts from zero", ""))));
        }
    }

    protected override bool IsMissed(FieldInfo old, Type next) => IsWritten(next) && !Array.Exists(Holdable.UnsavedFieldsOf(next), field => Reflect.PlainName(field) == Reflect.PlainName(old));

    protected override int OffsetOf(FieldInfo old) => ((SavedField)old).InRecord;

    protected override FieldName NameOf(FieldInfo old) => ((SavedField)old).AsName;

    protected override int SizeOf(Type old) => types.Saved.SizeInField((SavedType)old);

    protected override int LengthOf(Type old) => ((SavedType)old).Extent;

    protected override EnumMembers MembersOf(Type old)
    {
        SavedCode.Require(SizeOf(old) is 1 or 2 or 4 or 8, "an enum has no such size");
        return ((SavedType)old).Members!;
    }

    protected override FieldInfo?[] SuccessorsOf(FieldInfo[] old, Type next, FieldInfo[] fields) => old is [{ DeclaringType: SavedType owner }, ..] && types.IsRebuilt(owner) && Closures.Is(next)
        ? Array.ConvertAll(old, field => Closures.SuccessorOf(field, next, types) is { } found && fields.Contains(found) ? found : null)
        : base.SuccessorsOf(old, next, fields);

    protected override void AddBytes(Type old, int from, Type next, int to)
    {
        SavedCode.Require(SizeOf(old) == Reflect.SizeOf(next), "a number has the wrong size");
        base.AddBytes(old, from, next, to);
        Decimals.AddRange(next == typeof(decimal) ? [from] : []);
    }
}
