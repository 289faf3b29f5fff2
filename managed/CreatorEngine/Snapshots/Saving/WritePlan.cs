using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Snapshots.Saving;

/// <summary>Plain bytes that lie side by side both in an object and in its record.</summary>
internal readonly record struct Run(int InObject, int InRecord, int Size)
{
    /// <summary>Adds it to the last run where it goes on from there.</summary>
    public void AddTo(List<Run> runs)
    {
        if (runs is [.., var last] && last.InObject + last.Size == InObject && last.InRecord + last.Size == InRecord)
        {
            runs[^1] = last with { Size = last.Size + Size };
        }
        else
        {
            runs.Add(this);
        }
    }
}

/// <summary>How the objects of one type, or the elements of such an array, become records of one size. A reference becomes a number.</summary>
internal sealed class WritePlan
{
    readonly List<Run> runs = [];
    readonly List<Link> links = [];
    readonly List<Gap> gaps = [];

    /// <param name="refusal">Why its objects cannot be held, if they cannot.</param>
    public WritePlan(Type type, TypeTable table, string? refusal)
    {
        (Type, Refusal, IsDefaultComparer) = (type, refusal, Layout.FormOf(type) == Form.DefaultComparer);
        if (refusal is null)
        {
            Storage = Holdable.StorageOf(type);
            Shape = table.Describe(type);
            Add(type, table);
        }
        (Runs, Links, Gaps) = ([.. runs], [.. links], [.. gaps]);
    }

    public Type Type { get; }

    public string? Refusal { get; }

    public Storage Storage { get; }

    /// <summary>The number of its type in the file.</summary>
    public int Shape { get; }

    /// <summary>Of a record.</summary>
    public int Size { get; private set; }

    /// <summary>Of an element in memory.</summary>
    public int Stride { get; private set; }

    /// <summary>Whether its objects are all written alike, as one record.</summary>
    public bool IsOrdinary { get; set; }

    public bool IsDefaultComparer { get; }

    public WritePlan? OfFinishedTask { get; set; }

    public DeadVariables? DeadVariables { get; set; }

    public Run[] Runs { get; }

    public Link[] Links { get; }

    public Gap[] Gaps { get; }

    /// <summary>What errors call a field, if the game's source has it. Others go by the nearest such field that leads to them.</summary>
    public static string? LabelOf(FieldInfo field) => field.DeclaringType switch
    {
        { } owner when !Reflect.IsGames(owner) => null,
        { } owner when Reload.Carrying.Shape.IsWritten(owner) => FieldName.LabelOf(field),
        { } owner when Reflect.IsCompilerMade(owner) && !field.Name.StartsWith("<>", StringComparison.Ordinal) =>
            $"the variable '{Reflect.PlainName(field)}' in a {Reflect.NameOf(owner)}",
        { } owner when field.Name.StartsWith("<>u__", StringComparison.Ordinal) => $"an await in a {Reflect.NameOf(owner)}",
        _ => null,
    };

    void Add(Type type, TypeTable table)
    {
        if (Storage == Storage.Array)
        {
            Type element = type.GetElementType()!;
            Stride = Reflect.SizeOf(element);
            AddValue(element, 0, null, table);
        }
        else if (type.IsValueType)
        {
            AddValue(type, 0, null, table);
        }
        else if (Storage is Storage.Fields or Storage.StandIn)
        {
            AddFields(type, 0, null, table);
            Size += Storage == Storage.StandIn ? sizeof(int) : 0;
        }
    }

    void AddValue(Type type, int offset, string? label, TypeTable table)
    {
        if (Reflect.IsReference(type))
        {
            links.Add(new(offset, Size, label));
            Size += sizeof(int);
            return;
        }
        Storage storage = Holdable.StorageOf(type);
        if (storage == Storage.None)
        {
            gaps.Add(new(offset, Reflect.SizeOf(type), type, label));
            return;
        }
        table.Describe(type);
        if (storage == Storage.Fields)
        {
            AddFields(type, offset, label, table);
            return;
        }
        new Run(offset, Size, Reflect.SizeOf(type)).AddTo(runs);
        Size += Reflect.SizeOf(type);
    }

    void AddFields(Type type, int offset, string? label, TypeTable table)
    {
        foreach (FieldInfo field in Holdable.FieldsOf(type))
        {
            string? own = LabelOf(field) ?? label;
            for (int index = 0, count = InlineBuffer.LengthOf(type); index < count; index++)
            {
                AddValue(field.FieldType, offset + FieldOffsets.Of(field) + (index * Reflect.SizeOf(field.FieldType)), own, table);
            }
        }
    }

    public readonly record struct Link(int InObject, int InRecord, string? Label);

    /// <summary>A field that cannot be held, and so must be empty.</summary>
    public readonly record struct Gap(int InObject, int Size, Type Type, string? Label);
}
