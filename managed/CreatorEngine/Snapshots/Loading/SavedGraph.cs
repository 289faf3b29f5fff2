using System.Runtime.InteropServices;
using CreatorEngine.Snapshots.Saving;
using static CreatorEngine.Snapshots.Loading.SavedCode;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>The parts of what a <see cref="GraphWriter"/> wrote.</summary>
internal readonly ref struct SavedGraph
{
    public SavedGraph(ReadOnlySpan<byte> bytes)
    {
        Require(bytes.Length >= 4 * sizeof(int), "they are cut short");
        ReadOnlySpan<int> sizes = MemoryMarshal.Cast<byte, int>(bytes[^(4 * sizeof(int))..]);
        long records = bytes.Length - (4L * sizeof(int)) - (uint)sizes[3] - ((long)sizeof(int) * (uint)sizes[2]);
        (Singletons, Count) = (sizes[0], sizes[1]);
        Require(records >= 0 && Singletons >= 0 && Count >= Singletons && Count - Singletons <= records / sizeof(int), "they are cut short");
        Records = bytes[..(int)records];
        OwnNumbers = MemoryMarshal.Cast<byte, int>(bytes.Slice((int)records, sizeof(int) * sizes[2]));
        Table = bytes.Slice((int)records + (sizeof(int) * sizes[2]), sizes[3]);
    }

    public int Singletons { get; }

    public int Count { get; }

    public ReadOnlySpan<byte> Records { get; }

    public ReadOnlySpan<int> OwnNumbers { get; }

    public ReadOnlySpan<byte> Table { get; }
}
