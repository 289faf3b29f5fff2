using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

internal enum NodeKind : byte { Action, Condition, Guard, Decorator, Composite, Missing = byte.MaxValue }

internal enum NodeOperation : byte { None, Tick, StartAndTick, ChildReturned, Abort, Create, Release, TickBatch, StartAndTickBatch, Follow }

internal enum WaypointKind : byte { Rest, Script }

[HostRecord]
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
    public uint Status;
    public uint Upcoming;
    public NodeBatch Batch;
    public Waypoint* Waypoint;
    public Waypoint* Passed;
    public Crowd Crowd;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Crowd
{
    public TreeAgent* Records;
    public Waypoint* Waypoints;
    public ulong* Ticks;
    public uint* Ids;
    public uint Count;
    public uint Position;
    public float Dt;
}

/// <summary>See include/creator/detail/waypoint.hpp. The first of a world leads nowhere, and has no words.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Waypoint
{
    public nint Follow;
    public fixed int Links[4];
    public KeyTable* Keys;
    public nint Shared;
    public uint Request;
    public ushort Node;
    public WaypointKind Kind;
    public byte Status;
    public nint Program;
    public ushort* Words;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Waypoint* After(Waypoint* point, NodeStatus result) => (Waypoint*)((byte*)point + point->Links[(int)result]);
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NodeBatch
{
    public uint* Instances;
    public byte* Results;
    public uint Count;
    public byte* Records;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct BoardCells
{
    /// <summary>Each cell is a word that holds its type, followed by the value.</summary>
    public uint* Words;

    /// <summary>The words that may be used in place.</summary>
    public ushort DirectSize;
    public ushort Size;
}

/// <summary>The native record of one tree component. It never moves.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct TreeAgent
{
    public const byte NeverTicked = 0xff;
    public const byte Released = 1;

    public BoardCells Cells;

    /// <summary>By scope.</summary>
    public KeyTable* Keys;
    public ComponentRef Component;
    public byte* State;
    public byte Flags;
    public byte Status;
    public bool HasScripts;
    public bool HasSpareCells;
    public byte Group;
    public bool FollowsRecord;
    public ushort Rest;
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
    uint tag;
    public fixed uint Payload[4];

    public BlackBoardType Type { readonly get => (BlackBoardType)tag; init => tag = (uint)value; }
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
