using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

internal enum Severity : byte { Note, Warning, Error }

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
}

/// <summary>The first <see cref="ScriptCall.Operation"/> of each module, which has 32 codes.</summary>
internal enum Area : uint { Hooks = 0, Core = 32, Trees = 64, Animation = 96, Presentation = 128, Reload = 160 }

internal enum CoreOperation : uint { ResumeAwaits = Area.Core, GetField, SetField, CatchUp, LoadTables }

internal readonly record struct SourcePlace(string File, int Line, int Column);

[StructLayout(LayoutKind.Sequential)]
internal struct ComponentRef
{
    public uint Index;
    public uint Generation;

    public readonly bool IsNull => Generation == 0;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct EventRecord
{
    public ulong Type;
    public void* Data;
    public uint Size;
}

[StructLayout(LayoutKind.Sequential)]
internal struct ScriptCall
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
internal struct EntitySlot
{
    public uint Generation;
    public uint Scene;
}

[StructLayout(LayoutKind.Sequential)]
internal struct LocalTransform
{
    public Vector3 Position;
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

[StructLayout(LayoutKind.Sequential)]
internal struct ContactRecord
{
    public Collision Collision;
    public byte Kind;
}

[StructLayout(LayoutKind.Sequential)]
internal struct MethodCallRecord
{
    public NativeText Unread;
    public ulong Hash;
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
