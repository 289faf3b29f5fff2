using System.ComponentModel;
using System.Runtime.InteropServices;
using System.Text;

namespace CreatorEngine.Hosting;

/// <summary>UTF-8 that the receiver does not own.</summary>
[StructLayout(LayoutKind.Sequential)]
[EditorBrowsable(EditorBrowsableState.Never)]
public unsafe struct NativeText
{
    public byte* Data;
    public nuint Size;

    public readonly ReadOnlySpan<byte> Bytes => new(Data, (int)Size);

    public override readonly string ToString() => Encoding.UTF8.GetString(Bytes);
}

/// <summary>A string as UTF-8, in a stack buffer if it fits, else in native memory. It makes no managed garbage.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public readonly unsafe ref struct Utf8
{
    public const int StackSize = 256;

    readonly void* owned;

    /// <param name="stack">Must not move: use stackalloc.</param>
    public Utf8(string value, Span<byte> stack)
    {
        ArgumentNullException.ThrowIfNull(value);
        if (!Encoding.UTF8.TryGetBytes(value, stack, out int size))
        {
            size = Encoding.UTF8.GetByteCount(value);
            owned = NativeMemory.Alloc((nuint)size);
            stack = new Span<byte>(owned, size);
            Encoding.UTF8.GetBytes(value, stack);
        }
        fixed (byte* data = &MemoryMarshal.GetReference(stack))
        {
            Text = new NativeText { Data = data, Size = (nuint)size };
        }
    }

    public NativeText Text { get; }

    /// <summary>The same number as the native <c>hash_name</c>.</summary>
    public static ulong Hash(string value)
    {
        using var text = new Utf8(value, stackalloc byte[StackSize]);
        ulong hash = 0xcbf29ce484222325;
        foreach (byte unit in text.Text.Bytes)
        {
            hash = (hash ^ unit) * 0x100000001b3;
        }
        return hash;
    }

    public void Dispose()
    {
        if (owned != null)
        {
            NativeMemory.Free(owned);
        }
    }
}

/// <summary>Turns native text into strings, so that reading the same text again allocates nothing.</summary>
internal sealed class StringCache
{
    const int LongestText = 4096;
    const int MostCharacters = 1 << 22;

    readonly HashSet<string> known = new(StringComparer.Ordinal);
    readonly HashSet<string>.AlternateLookup<ReadOnlySpan<char>> bySpan;
    readonly char[] decoded = new char[LongestText];
    int characters;

    public StringCache() => bySpan = known.GetAlternateLookup<ReadOnlySpan<char>>();

    public string Get(NativeText text)
    {
        if (text.Size > LongestText)
        {
            return text.ToString();
        }
        ReadOnlySpan<char> wanted = decoded.AsSpan(0, Encoding.UTF8.GetChars(text.Bytes, decoded));
        if (bySpan.TryGetValue(wanted, out string? found))
        {
            return found;
        }
        if ((characters += wanted.Length) > MostCharacters)
        {
            known.Clear();
            characters = wanted.Length;
        }
        string made = wanted.ToString();
        known.Add(made);
        return made;
    }
}

/// <summary>Any number of strings as UTF-8, until it is disposed.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed unsafe class NativeTexts : IDisposable
{
    readonly List<nint> blocks = [];

    public NativeText Add(string value)
    {
        blocks.Add(Marshal.StringToCoTaskMemUTF8(value));
        return new NativeText { Data = (byte*)blocks[^1], Size = (nuint)Encoding.UTF8.GetByteCount(value) };
    }

    public void Dispose() => blocks.ForEach(Marshal.FreeCoTaskMem);
}
