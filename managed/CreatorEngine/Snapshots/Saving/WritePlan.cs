using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Snapshots.Saving;

/// <summary>How the objects of one type, or the elements of such an array, become records of one size. A reference becomes a number.</summary>
internal sealed class WritePlan : Layout
{
    readonly TypeTable table;

    /// <param name="refusal">Why its objects cannot be held, if they cannot.</param>
    public WritePlan(Type type, TypeTable table, string? refusal) : base(type.IsArray ? Form.Array : Form.Fields)
    {
        (Type, this.table, Refusal, IsDefaultComparer) = (type, table, refusal, FormOf(type) == Form.DefaultComparer);
        if (refusal is not null)
        {
            return;
        }
        (Storage, Shape) = (Holdable.StorageOf(type), table.Describe(type));
        if (type.IsValueType)
        {
            List<Part> parts = [];
            Add(parts, type, 0, null);
            Keep(parts);
        }
        else
        {
            Contents = Storage == Storage.StandIn ? StandIns.ContentsOf : null;
            Read(type, Storage is Storage.Fields or Storage.StandIn ? Holdable.FieldsOf(type) : []);
        }
        Size = Parts.Sum(part => part.Size) + (sizeof(int) * (Values.Length + (Contents is null ? 0 : 1)));
    }

    public Type Type { get; }

    public string? Refusal { get; }

    public Storage Storage { get; }

    /// <summary>The number of its type in the file.</summary>
    public int Shape { get; }

    /// <summary>Of a record.</summary>
    public int Size { get; }

    /// <summary>Whether its objects are all written alike, as one record.</summary>
    public bool IsOrdinary { get; set; }

    public bool IsDefaultComparer { get; }

    public WritePlan? OfFinishedTask { get; set; }

    public DeadVariables? DeadVariables { get; set; }

    /// <summary>The fields that cannot be held, and so must be empty. Each has its type as its box.</summary>
    public List<Part> Gaps { get; } = [];

    /// <summary>A struct's parts lie among those of its holder.</summary>
    protected override void Add(List<Part> parts, Type type, int offset, FieldInfo? field)
    {
        if (Reflect.IsReference(type))
        {
            base.Add(parts, type, offset, field);
            return;
        }
        (Storage storage, int size) = (Holdable.StorageOf(type), Reflect.SizeOf(type));
        if (storage == Storage.None)
        {
            Gaps.Add(new(offset, size, type, field));
            return;
        }
        table.Describe(type);
        if (storage == Storage.Fields)
        {
            foreach (FieldInfo inner in Holdable.FieldsOf(type))
            {
                FieldInfo? named = FieldName.Nearest(inner, field);
                for (int index = 0, count = InlineBuffer.LengthOf(type); index < count; index++)
                {
                    Add(parts, inner.FieldType, offset + FieldOffsets.Of(inner) + (index * Reflect.SizeOf(inner.FieldType)), named);
                }
            }
        }
        else if (parts is [.., { Size: > 0 } last] && last.Offset + last.Size == offset)
        {
            parts[^1] = last with { Size = last.Size + size };
        }
        else
        {
            parts.Add(new(offset, size, null, null));
        }
    }
}
