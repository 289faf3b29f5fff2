using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

internal enum NodeKind : byte { Action, Condition, Guard, Decorator, Composite, Missing = byte.MaxValue }

internal enum NodeOperation : byte { None, Tick, StartAndTick, ChildReturned, Abort, Create, Release, TickBatch, StartAndTickBatch }

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct TreeRun
{
    public nint Executor;
    public NodeArguments* Arguments;

    /// <summary>A <see cref="NodeOperation"/> in the low byte and, above it, the node's number among its tree's scripts.</summary>
    public uint First;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NodeArguments
{
    public TreeAgent* Agent;
    public uint Instance;
    public float Dt;
    public uint Child;
    public NodeStatus Status;
    public uint Upcoming;
    public uint* BatchInstances;
    public byte* BatchResults;
    public uint BatchCount;
    public TreeAgent* BatchRecords;
}

/// <summary>The native record of one tree component. It never moves.</summary>
[StructLayout(LayoutKind.Explicit, Size = 48)]
internal unsafe struct TreeAgent
{
    public const byte NeverTicked = 0xff;

    /// <summary>The cells: each is a word that holds its type, followed by the value.</summary>
    [FieldOffset(0)] public uint* Words;

    /// <summary>The words that may be used in place.</summary>
    [FieldOffset(8)] public ushort DirectSize;

    /// <summary>By scope.</summary>
    [FieldOffset(16)] public KeyTable* Keys;

    /// <summary>A <see cref="ComponentRef"/>, as one number.</summary>
    [FieldOffset(24)] public ulong Component;
    [FieldOffset(41)] public byte Status;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct KeyTable
{
    public KeyEntry* Entries;
    public uint Mask;
    public uint Scope;
    public nint Plan;
    public PortRange* ScriptPorts;
}

[StructLayout(LayoutKind.Sequential)]
internal struct KeyEntry
{
    public const uint Unused = uint.MaxValue;

    public ulong Hash;
    public uint Offset;
    public uint Slot;
}

/// <summary>A blackboard value. A string is its number in the native pool.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Cell
{
    public BlackBoardType Type;
    public fixed uint Payload[4];
}

[StructLayout(LayoutKind.Sequential)]
internal struct BoundPort
{
    /// <summary>Of its key's cell, or <see cref="KeyEntry.Unused"/>.</summary>
    public uint Offset;
    public uint Slot;
    public Cell Literal;
    public uint Text;
    public byte Type;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct PortRange
{
    public BoundPort* First;
    public nuint Count;
}

[StructLayout(LayoutKind.Sequential)]
internal struct ScriptNodeRecord
{
    public NativeText Type;
    public NativeText Name;
    public uint Scope;
    public uint ChildCount;
}
