using System.Buffers.Binary;
using System.Runtime.InteropServices;
using System.Text;

// The messages between the game, the compiler and the reloader. src/scripting/compile/wire.hpp is the other half,
// and the compiler is built with this file too.
namespace CreatorEngine.Reload;

internal enum ReportLevel
{
    Note,
    Warning,
    Error,
}

/// <summary>A diagnostic on its way to the game's log. An empty file, or a line of 0, is unknown.</summary>
internal sealed record Report(ReportLevel Level, string Cause, string Remedy = "", string File = "", int Line = 0, int Column = 0);

internal sealed class WireWriter
{
    readonly MemoryStream stream = new();

    public WireWriter Number(int value)
    {
        stream.Write(MemoryMarshal.AsBytes(new ReadOnlySpan<int>(in value)));
        return this;
    }

    public WireWriter Flag(bool value) => Number(value ? 1 : 0);

    public WireWriter Hash(long value) => Number((int)value).Number((int)(value >> 32));

    public WireWriter Bytes(ReadOnlySpan<byte> value)
    {
        Number(value.Length);
        stream.Write(value);
        return this;
    }

    public WireWriter Text(string value) => Bytes(Encoding.UTF8.GetBytes(value));

    public WireWriter Texts(IReadOnlyCollection<string> values) => List(values, value => Text(value));

    public WireWriter List<T>(IReadOnlyCollection<T> items, Action<T> write)
    {
        Number(items.Count);
        foreach (T item in items)
        {
            write(item);
        }
        return this;
    }

    public WireWriter Reports(IReadOnlyCollection<Report> reports) =>
        List(reports, r => Number((int)r.Level).Text(r.File).Number(r.Line).Number(r.Column).Text(r.Cause).Text(r.Remedy));

    public byte[] ToArray() => stream.ToArray();

    /// <summary>The message, after its length.</summary>
    public byte[] ToFrame() => new WireWriter().Bytes(ToArray()).ToArray();
}

internal sealed class WireReader(byte[] message)
{
    int position;
    int depth;

    public int DeepestList { get; init; } = int.MaxValue;

    public int Number() => BinaryPrimitives.ReadInt32LittleEndian(Take(sizeof(int)));

    public bool Flag() => Number() != 0;

    public long Hash() => BinaryPrimitives.ReadInt64LittleEndian(Take(sizeof(long)));

    public byte[] Bytes() => Take(Number()).ToArray();

    public string Text() => Encoding.UTF8.GetString(Take(Number()));

    public T[] List<T>(Func<T> read)
    {
        // The count is not trusted with any memory: a snapshot's messages come from anywhere.
        int count = Number();
        if (count < 0 || count > message.Length - position || ++depth > DeepestList)
        {
            throw new InvalidDataException("a list is too long or too deep");
        }
        List<T> items = [];
        while (items.Count < count)
        {
            items.Add(read());
        }
        depth--;
        return [.. items];
    }

    ReadOnlySpan<byte> Take(int size)
    {
        position += size;
        return message.AsSpan(position - size, size);
    }
}
