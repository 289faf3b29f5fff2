using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

[EditorBrowsable(EditorBrowsableState.Never)]
public enum Severity : byte { Note, Warning, Error }

internal enum Hook : uint
{
    Awake,
    OnAddedToScene,
    OnEnable,
    Start,
    FixedUpdate,
    Update,
    LateUpdate,
    OnDisable,
    OnRemovingFromScene,
    OnDestroy,
    OnEvent,
    OnRestored,
}

internal enum CoreOperation : uint
{
    ResumeAwaits = ScriptModule.Operations, GetField, SetField, CatchUp, LoadTables, Snapshot,
    CompleteData, ReloadData, ListTests, StartTest, PollTest, FindDebugger, TellSlotOutcome,
    Reload,
}

internal readonly record struct SourcePlace(string File, int Line, int Column);

[StructLayout(LayoutKind.Sequential)]
[EditorBrowsable(EditorBrowsableState.Never)]
[Saved]
public struct ComponentRef
{
    public uint Index;
    public uint Generation;

    public readonly bool IsNull => Generation == 0;

    /// <summary>Both numbers, to compare at once.</summary>
    public readonly ulong Bits
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Unsafe.BitCast<ComponentRef, ulong>(this);
    }
}

[StructLayout(LayoutKind.Sequential)]
[EditorBrowsable(EditorBrowsableState.Never)]
public unsafe struct EventRecord
{
    public ulong Type;
    public void* Data;
    public uint Size;
}

[StructLayout(LayoutKind.Sequential)]
[EditorBrowsable(EditorBrowsableState.Never)]
public struct ScriptCall
{
    public uint Operation;
    public uint Type;
    public uint Instance;
    public float Dt;
    public ComponentRef Component;
    public Entity Entity;
    public EventRecord Event;
}

[StructLayout(LayoutKind.Sequential)]
internal struct PositionSlot
{
    public Vector3 Position;
    public uint Generation;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RotationAndScale
{
    public Quaternion Rotation;
    public Vector3 Scale;
}

[StructLayout(LayoutKind.Sequential)]
internal struct TimeRecord
{
    public ulong Frame;
    public double Elapsed;
    public float Delta;
    public float UnscaledDelta;
    public float Scale;
    public float FixedStep;
    public float FixedFraction;
}

[StructLayout(LayoutKind.Sequential)]
internal struct Signals
{
    public uint Changed;
    public uint Waiting;
    public ulong AllocatedBytes;
}

[HostRecord]
[StructLayout(LayoutKind.Sequential)]
internal struct ContactRecord
{
    public Collision Collision;
    public byte Kind;
}

[HostRecord]
[StructLayout(LayoutKind.Sequential)]
internal struct MethodCallRecord
{
    public NativeText Unread;
    public ulong Hash;
    public Vector2 Argument;
}

[StructLayout(LayoutKind.Sequential)]
internal struct ReportRecord
{
    public NativeText File;
    public NativeText Cause;
    public NativeText Remedy;
    public uint Line;
    public uint Column;
    public Severity Severity;
}

[StructLayout(LayoutKind.Sequential)]
internal struct SpawnRecord
{
    public Quaternion Rotation;
    public Vector3 Position;
    public Entity Parent;
    public bool HasPosition;
    public bool HasRotation;
}

[HostRecord]
[StructLayout(LayoutKind.Sequential)]
internal struct FieldAccess
{
    public NativeText Value;
    public uint Field;
    public bool Edits;
}

[StructLayout(LayoutKind.Sequential)]
internal struct BehaviourChange
{
    public ComponentRef Component;
    public Entity Entity;
    public uint Type;
    public NativeText Settings;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct PinnedArgument
{
    public void* Data;
    public nuint Size;
}
