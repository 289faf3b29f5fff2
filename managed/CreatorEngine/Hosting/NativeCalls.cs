using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

// The core's native functions. Those that suppress the GC transition are short and never call back.

/// <summary>The frame and its output.</summary>
internal static unsafe class WorldCalls
{
    [HostFunction] public static delegate* unmanaged<nint, nint> Address;
    [HostFunction] public static delegate* unmanaged<nint, SharedMemory*, Signals*> Share;
    [HostFunction] public static delegate* unmanaged<nint, NativeText> DataFolder;
    [HostFunction] public static delegate* unmanaged<nint, NativeText> SaveFolder;
    [HostFunction] public static delegate* unmanaged<nint, uint, NativeText*, byte> HostAssembly;
    [HostFunction] public static delegate* unmanaged<nint, double> StuckSeconds;
    [HostFunction] public static delegate* unmanaged<nint, ScriptCall*, byte> NextCall;
    [HostFunction] public static delegate* unmanaged<nint, uint, byte> BeginZone;
    [HostFunction] public static delegate* unmanaged<nint, void> EndZone;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, void> Print;
    [HostFunction] public static delegate* unmanaged<nint, ReportRecord*, void> Report;
    [HostFunction] public static delegate* unmanaged<nint, ReportRecord*, void> ReportStuck;
    [HostFunction] public static delegate* unmanaged<nint, float, void> SetTimeScale;
    [HostFunction] public static delegate* unmanaged<nint, void> Quit;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, byte> LoadScene;
    [HostFunction] public static delegate* unmanaged<nint, NativeText> SceneName;
    [HostFunction] public static delegate* unmanaged<nint, void> SwitchAllOn;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, byte> LoadPrefab;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, SpawnRecord*, nint*, Entity> SpawnPrefab;
}

/// <summary>Entities and their hierarchy.</summary>
internal static unsafe class EntityCalls
{
    [HostFunction] public static delegate* unmanaged<nint, NativeText, Entity, Entity> Create;
    [HostFunction] public static delegate* unmanaged<nint, Entity, void> Destroy;
    [HostFunction] public static delegate* unmanaged<nint, Entity, void> Keep;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, byte> IsMarked;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, byte> IsEnabled;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, byte> IsActive;
    [HostFunction] public static delegate* unmanaged<nint, Entity, byte, nint*, void> SetEnabled;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText> Name;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText> Tag;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText> Layer;
    [HostFunction] public static delegate* unmanaged<nint, Entity, NativeText, void> SetName;
    [HostFunction] public static delegate* unmanaged<nint, Entity, NativeText, void> SetTag;
    [HostFunction] public static delegate* unmanaged<nint, Entity, NativeText, void> SetLayer;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, Entity> Find;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, Entity> FindWithTag;
    [HostFunction] public static delegate* unmanaged<nint, Entity, EventRecord*, void> Post;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity> Parent;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity> FirstChild;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity> NextSibling;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, nuint> ChildCount;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity, Entity> NextInSubtree;
    [HostFunction] public static delegate* unmanaged<nint, Entity, Entity, byte, nint*, byte> SetParent;
}

/// <summary>World poses that shared memory cannot give.</summary>
internal static unsafe class TransformCalls
{
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Matrix4x4*, void> WorldMatrix;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> WorldPosition;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Quaternion*, void> WorldRotation;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> SetWorldPosition;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Quaternion*, void> SetWorldRotation;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> WorldScale;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> WorldDirection;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> ToLocalPoint;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, Vector3*, void> LookAt;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<Quaternion*, void> UnitRotation;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<Vector3*, Quaternion*, void> FromAngles;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<Quaternion*, Vector3*, void> ToAngles;
}

/// <summary>Components of any type.</summary>
internal static unsafe class ComponentCalls
{
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, Entity, ComponentRef*, int> Step;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, int> FindType;
    [HostFunction] public static delegate* unmanaged<nint, Entity, uint, nint*, ComponentRef> Add;
    [HostFunction] public static delegate* unmanaged<nint, ComponentRef, void> Destroy;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> IsAlive;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> IsEnabled;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> IsActive;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> IsMarked;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, void> Fetch;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> HasWoken;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> HasStarted;
    [HostFunction] public static delegate* unmanaged<nint, ComponentRef, byte, nint*, void> SetEnabled;
    [HostFunction] public static delegate* unmanaged<nint, ComponentRef, void> SwitchOff;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, Entity> Owner;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, int> Type;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, uint> Instance;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, ulong> CreationOrder;
}

/// <summary>The native side of C# behaviours.</summary>
internal static unsafe class BehaviourCalls
{
    [HostFunction] public static delegate* unmanaged<nint, NativeText, int> Define;
    [HostFunction] public static delegate* unmanaged<nint, void> RetireUndefined;
    [HostFunction] public static delegate* unmanaged<nint, BehaviourChange*, byte> TakeChange;
}

/// <summary>The slots of saved games. An answer is valid until the next.</summary>
internal static unsafe class SlotCalls
{
    [HostFunction] public static delegate* unmanaged<nint, NativeText, NativeText, byte> Save;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, byte> Load;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, byte> Delete;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, byte> Exists;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, NativeText> Info;
    [HostFunction] public static delegate* unmanaged<nint, NativeText> List;
}

/// <summary>A host's functions and fields.</summary>
internal static unsafe class HostCalls
{
    [HostFunction] public static delegate* unmanaged<nint, nint, PinnedArgument*, NativeText*, byte> Call;
    [HostFunction] public static delegate* unmanaged<nint, uint, uint, NativeText*, FieldType*, byte> DescribeField;
    [HostFunction] public static delegate* unmanaged<nint, uint, uint, uint, NativeText> ReadField;
    [HostFunction] public static delegate* unmanaged<nint, uint, uint, uint, NativeText, void> WriteField;
}
