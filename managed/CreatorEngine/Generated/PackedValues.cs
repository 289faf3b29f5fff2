using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using CreatorEngine.Hosting;

// Values as they cross the boundary; the native twin is packed_values.hpp. Each is a tag, then its own bytes.
// Text and parts start with their count, in 32 bits.
namespace CreatorEngine.Generated;

/// <summary>The alternatives of the native <c>Value</c>, in order.</summary>
internal enum ValueTag : byte { Absent, Bool, Int, Float, Text, Vector2, Vector3, Vector4, Entity, Long, ULong, Double, Parts }

/// <param name="edits">
/// Whether the values change objects that play. Otherwise they come from a file, and what initializers made, which
/// other objects may share, stays untouched.
/// </param>
internal unsafe ref struct ValueReader(ReadOnlySpan<byte> bytes, StringCache strings, bool edits = false)
{
    ReadOnlySpan<byte> rest = bytes;

    public readonly bool Edits => edits;
    public readonly int BytesLeft => rest.Length;

    /// <summary>Passes over a value that is not given. False if the next is given.</summary>
    public bool SkipAbsent()
    {
        bool absent = rest[0] == (byte)ValueTag.Absent;
        rest = absent ? rest[1..] : rest;
        return absent;
    }

    public T Plain<T>() where T : unmanaged
    {
        T value = MemoryMarshal.Read<T>(rest[1..]);
        rest = rest[(1 + sizeof(T))..];
        return value;
    }

    /// <summary>An unsigned one bit for bit.</summary>
    public long Whole() => rest[0] == (byte)ValueTag.Int ? Plain<int>() : Plain<long>();

    /// <summary>How many parts follow.</summary>
    public int Parts() => Plain<int>();

    public string Text()
    {
        int size = Plain<int>();
        fixed (byte* data = rest[..size])
        {
            rest = rest[size..];
            return size == 0 ? "" : strings.Get(new NativeText { Data = data, Size = (nuint)size });
        }
    }

    /// <summary>Passes over a value, and gives its bytes.</summary>
    public ReadOnlySpan<byte> Take()
    {
        ReadOnlySpan<byte> start = rest;
        var tag = (ValueTag)rest[0];
        int size = tag switch
        {
            ValueTag.Absent => 0,
            ValueTag.Bool => 1,
            ValueTag.Int or ValueTag.Float or ValueTag.Parts => 4,
            ValueTag.Text => 4 + MemoryMarshal.Read<int>(rest[1..]),
            ValueTag.Vector3 => 12,
            ValueTag.Vector4 => 16,
            _ => 8,
        };
        rest = rest[(1 + size)..];
        for (int parts = tag == ValueTag.Parts ? MemoryMarshal.Read<int>(start[1..]) : 0; parts > 0; parts--)
        {
            Take();
        }
        return start[..^rest.Length];
    }
}

/// <summary>Packs into memory that does not move, and that it uses again.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed unsafe class ValueWriter
{
    /// <summary>Files nest no deeper, and a graph of shared objects can have more paths than any file has values.</summary>
    const int DeepestObject = 256;
    const int MostObjects = 1 << 20;

    readonly List<object> open = [];
    byte[] bytes = GC.AllocateUninitializedArray<byte>(1024, pinned: true);
    int used;
    int objects;

    /// <summary>Valid until more is written.</summary>
    public NativeText Packed => new() { Data = (byte*)Unsafe.AsPointer(ref bytes[0]), Size = (nuint)used };

    public ValueWriter Restart()
    {
        used = objects = 0;
        open.Clear();
        return this;
    }

    public void Absent() => Room(1)[0] = (byte)ValueTag.Absent;

    internal void Plain<T>(ValueTag tag, T value) where T : unmanaged
    {
        Span<byte> room = Room(1 + sizeof(T));
        room[0] = (byte)tag;
        MemoryMarshal.Write(room[1..], in value);
    }

    public void Int(int value) => Plain(ValueTag.Int, value);

    /// <summary>Says how many parts follow.</summary>
    public void Parts(int count) => Plain(ValueTag.Parts, count);

    public void Parts<T>(IReadOnlyCollection<T> items, Action<T> write)
    {
        Parts(items.Count);
        foreach (T item in items)
        {
            write(item);
        }
    }

    public void Text(string? value)
    {
        int size = Encoding.UTF8.GetByteCount(value ?? "");
        Plain(ValueTag.Text, size);
        Encoding.UTF8.GetBytes(value, Room(size));
    }

    /// <summary>Starts on an object. False if it holds itself, or lies past the limits.</summary>
    public bool Open(object value)
    {
        foreach (object outer in open)
        {
            if (outer == value)
            {
                return false;
            }
        }
        if (open.Count == DeepestObject || objects == MostObjects)
        {
            return false;
        }
        objects++;
        open.Add(value);
        return true;
    }

    public void Close() => open.RemoveAt(open.Count - 1);

    Span<byte> Room(int size)
    {
        if (size > bytes.Length - used)
        {
            byte[] larger = GC.AllocateUninitializedArray<byte>(checked((used + size) * 2), pinned: true);
            bytes.AsSpan(0, used).CopyTo(larger);
            bytes = larger;
        }
        used += size;
        return bytes.AsSpan(used - size, size);
    }
}

/// <summary>Packs descriptions as the native <c>DescribedStructs</c> reads them.</summary>
/// <param name="componentsOf">The names of the component types, or of the data classes, that count as a class or an interface.</param>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class DescriptionWriter(ValueWriter writer, Func<Type, IEnumerable<string>>? componentsOf = null)
{
    readonly HashSet<string> described = [];

    public bool SawComponent { get; private set; }

    public void Write(IReadOnlyCollection<Field> fields) => writer.Parts(fields, field =>
    {
        writer.Parts(6);
        writer.Text(field.Name);
        Write(field.Type);
        writer.Parts(field.FormerNames, writer.Text);
        writer.Text(field.Tooltip);
        writer.Text(field.Header);
        writer.Parts(field.Slider, bound => writer.Plain(ValueTag.Double, bound));
    });

    public void Write(DataType type)
    {
        SawComponent |= type.Kind == FieldType.Component;
        writer.Parts(8);
        writer.Int((int)type.Kind);
        writer.Text(type.Name);
        writer.Plain(ValueTag.Double, type.Least);
        writer.Plain(ValueTag.Double, type.Greatest);
        writer.Plain(ValueTag.Bool, type.IsFlags);
        writer.Parts(type.Kind is FieldType.Component or FieldType.Asset ? [.. (componentsOf?.Invoke(type.Held) ?? []).Select(name => new Choice(name, 0))] : type.Choices, choice =>
        {
            writer.Parts(2);
            writer.Text(choice.Name);
            writer.Plain(ValueTag.Long, choice.Value);
        });
        writer.Parts(type.Parts, Write);
        if (type.Kind == FieldType.Struct && described.Add(type.Name))
        {
            Write(type.Members);
        }
        else
        {
            writer.Absent();
        }
    }
}
