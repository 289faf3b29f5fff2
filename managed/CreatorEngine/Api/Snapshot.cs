using CreatorEngine.Generated;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// Saves and loads the whole running game. A slot's name is any text of 1 to 64 bytes, and never a path. Saves, loads
/// and deletions act in order when the frame has ended, but the questions answer at once as if they had.
/// </summary>
public static unsafe class Snapshot
{
    /// <summary>
    /// How the last save or load went, or null if there has been none. It changes between frames: after a load, and once
    /// a save has failed or its file is complete. A rewind takes it back.
    /// </summary>
    public static SnapshotResult? LastResult => ScriptWorld.Current.LastSnapshotResult;

    /// <summary>A failure is reported as an error, and leaves the slot's earlier file whole.</summary>
    /// <param name="label">Any text for a menu, such as the chapter's name.</param>
    /// <returns>False if it is clear already that it cannot be done.</returns>
    public static bool Save(string slot, string label = "")
    {
        using var texts = new NativeTexts();
        return SlotCalls.Save(ScriptWorld.Current.Native, texts.Add(slot), texts.Add(label)) != 0;
    }

    /// <summary>Replaces all that plays, then calls <see cref="Script.OnRestored"/>. A failure is reported as an error, and the game goes on.</summary>
    /// <inheritdoc cref="Save" path="/returns"/>
    public static bool Load(string slot) => Call(SlotCalls.Load, slot);

    /// <summary>False if there is no such slot.</summary>
    public static bool Delete(string slot) => Call(SlotCalls.Delete, slot);

    public static bool Exists(string slot) => Call(SlotCalls.Exists, slot);

    /// <summary>Reads only the start of its file. Null if there is no such slot, or its file is no snapshot.</summary>
    public static SnapshotInfo? Info(string slot)
    {
        using var text = new Utf8(slot, stackalloc byte[Utf8.StackSize]);
        return ReadSlots(SlotCalls.Info(ScriptWorld.Current.Native, text.Text)).FirstOrDefault();
    }

    /// <summary>All slots that have an <see cref="Info"/>, newest first.</summary>
    public static List<SnapshotInfo> List() => ReadSlots(SlotCalls.List(ScriptWorld.Current.Native));

    internal static SnapshotResult ReadResult(ValueReader reader)
    {
        reader.Parts();
        (string slot, bool isLoad, string error) = (reader.Text(), reader.Plain<bool>(), reader.Text());
        string[] losses = new string[reader.Parts()];
        for (int index = 0; index < losses.Length; index++)
        {
            losses[index] = reader.Text();
        }
        return new(slot, isLoad, error == "" ? null : error, losses);
    }

    static bool Call(delegate* unmanaged<nint, NativeText, byte> function, string slot)
    {
        using var text = new Utf8(slot, stackalloc byte[Utf8.StackSize]);
        return function(ScriptWorld.Current.Native, text.Text) != 0;
    }

    static List<SnapshotInfo> ReadSlots(NativeText packed)
    {
        var reader = new ValueReader(packed.Bytes, ScriptWorld.Current.Strings);
        List<SnapshotInfo> slots = [];
        for (int left = reader.Parts(); left > 0; left--)
        {
            reader.Parts();
            (string slot, string label, string scene) = (reader.Text(), reader.Text(), reader.Text());
            long milliseconds = Math.Clamp(reader.Plain<long>(), 0, DateTimeOffset.MaxValue.ToUnixTimeMilliseconds());
            slots.Add(new(slot, label, scene, DateTime.UnixEpoch.AddMilliseconds(milliseconds), (ulong)reader.Plain<long>(), reader.Plain<double>()));
        }
        return slots;
    }
}

/// <summary>What a slot tells without being loaded.</summary>
/// <param name="SavedAt">By the wall clock, in UTC.</param>
/// <param name="FrameCount">As <see cref="Time"/> had it, like <paramref name="Elapsed"/>.</param>
public sealed record SnapshotInfo(string Slot, string Label, string Scene, DateTime SavedAt, ulong FrameCount, double Elapsed);

/// <summary>How a save or a load went. Each has an object of its own.</summary>
/// <param name="Error">Null after a success.</param>
/// <param name="Losses">What a load found no match for in this version of the game.</param>
public sealed record SnapshotResult(string Slot, bool IsLoad, string? Error, IReadOnlyList<string> Losses)
{
    public bool Succeeded => Error is null;
}

/// <summary>
/// Leaves a field out of snapshots, such as a thread, an open file or a cache. In a restored object it starts from its
/// initializer. A static field keeps the value that it has.
/// </summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property | AttributeTargets.Event)]
public sealed class NotSavedAttribute : Attribute;
