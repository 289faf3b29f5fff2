using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

// The core's native functions. Those that suppress the GC transition are short and never call back.

/// <summary>The frame and its output.</summary>
internal static unsafe class WorldCalls
{
    public static readonly delegate* unmanaged<nint, SharedMemory*, Signals*> Share =
        (delegate* unmanaged<nint, SharedMemory*, Signals*>)Boundary.Function("world.share");
    public static readonly delegate* unmanaged<nint, uint, NativeText*, byte> HostAssembly =
        (delegate* unmanaged<nint, uint, NativeText*, byte>)Boundary.Function("world.host_assembly");
    public static readonly delegate* unmanaged<nint, double> StuckSeconds =
        (delegate* unmanaged<nint, double>)Boundary.Function("world.stuck_seconds");
    public static readonly delegate* unmanaged<nint, ScriptCall*, byte> NextCall =
        (delegate* unmanaged<nint, ScriptCall*, byte>)Boundary.Function("world.next_call");
    public static readonly delegate* unmanaged<nint, uint, byte> BeginZone =
        (delegate* unmanaged<nint, uint, byte>)Boundary.Function("world.begin_zone");
    public static readonly delegate* unmanaged<nint, void> EndZone =
        (delegate* unmanaged<nint, void>)Boundary.Function("world.end_zone");
    public static readonly delegate* unmanaged<nint, NativeText, void> Print =
        (delegate* unmanaged<nint, NativeText, void>)Boundary.Function("world.print");
    public static readonly delegate* unmanaged<nint, ReportRecord*, void> Report =
        (delegate* unmanaged<nint, ReportRecord*, void>)Boundary.Function("world.report");
    public static readonly delegate* unmanaged<nint, ReportRecord*, void> ReportStuck =
        (delegate* unmanaged<nint, ReportRecord*, void>)Boundary.Function("world.report_stuck");
    public static readonly delegate* unmanaged<nint, float, void> SetTimeScale =
        (delegate* unmanaged<nint, float, void>)Boundary.Function("world.set_time_scale");
    public static readonly delegate* unmanaged<nint, void> Quit =
        (delegate* unmanaged<nint, void>)Boundary.Function("world.quit");
    public static readonly delegate* unmanaged<nint, NativeText, byte> LoadScene =
        (delegate* unmanaged<nint, NativeText, byte>)Boundary.Function("world.load_scene");
    public static readonly delegate* unmanaged<nint, NativeText> SceneName =
        (delegate* unmanaged<nint, NativeText>)Boundary.Function("world.scene_name");
    public static readonly delegate* unmanaged<nint, void> SwitchAllOn =
        (delegate* unmanaged<nint, void>)Boundary.Function("world.switch_all_on");
    public static readonly delegate* unmanaged<nint, NativeText, byte> LoadPrefab =
        (delegate* unmanaged<nint, NativeText, byte>)Boundary.Function("prefab.load");
    public static readonly delegate* unmanaged<nint, NativeText, SpawnRecord*, nint*, Entity> SpawnPrefab =
        (delegate* unmanaged<nint, NativeText, SpawnRecord*, nint*, Entity>)Boundary.Function("prefab.spawn");
}

/// <summary>Entities and their hierarchy.</summary>
internal static unsafe class EntityCalls
{
    public static readonly delegate* unmanaged<nint, NativeText, Entity, Entity> Create =
        (delegate* unmanaged<nint, NativeText, Entity, Entity>)Boundary.Function("entity.create");
    public static readonly delegate* unmanaged<nint, Entity, void> Destroy =
        (delegate* unmanaged<nint, Entity, void>)Boundary.Function("entity.destroy");
    public static readonly delegate* unmanaged<nint, Entity, void> Keep =
        (delegate* unmanaged<nint, Entity, void>)Boundary.Function("entity.keep");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, byte> IsMarked =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, byte>)Boundary.Function("entity.is_marked");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, byte> IsEnabled =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, byte>)Boundary.Function("entity.is_enabled");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, byte> IsActive =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, byte>)Boundary.Function("entity.is_active");
    public static readonly delegate* unmanaged<nint, Entity, byte, nint*, void> SetEnabled =
        (delegate* unmanaged<nint, Entity, byte, nint*, void>)Boundary.Function("entity.set_enabled");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText> Name =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText>)Boundary.Function("entity.name");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText> Tag =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText>)Boundary.Function("entity.tag");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText> Layer =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText>)Boundary.Function("entity.layer");
    public static readonly delegate* unmanaged<nint, Entity, NativeText, void> SetName =
        (delegate* unmanaged<nint, Entity, NativeText, void>)Boundary.Function("entity.set_name");
    public static readonly delegate* unmanaged<nint, Entity, NativeText, void> SetTag =
        (delegate* unmanaged<nint, Entity, NativeText, void>)Boundary.Function("entity.set_tag");
    public static readonly delegate* unmanaged<nint, Entity, NativeText, void> SetLayer =
        (delegate* unmanaged<nint, Entity, NativeText, void>)Boundary.Function("entity.set_layer");
    public static readonly delegate* unmanaged<nint, NativeText, Entity> Find =
        (delegate* unmanaged<nint, NativeText, Entity>)Boundary.Function("entity.find");
    public static readonly delegate* unmanaged<nint, NativeText, Entity> FindWithTag =
        (delegate* unmanaged<nint, NativeText, Entity>)Boundary.Function("entity.find_with_tag");
    public static readonly delegate* unmanaged<nint, Entity, EventRecord*, void> Post =
        (delegate* unmanaged<nint, Entity, EventRecord*, void>)Boundary.Function("entity.post");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity> Parent =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity>)Boundary.Function("entity.parent");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity> FirstChild =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity>)Boundary.Function("entity.first_child");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity> NextSibling =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity>)Boundary.Function("entity.next_sibling");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, nuint> ChildCount =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, nuint>)Boundary.Function("entity.child_count");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity, Entity> NextInSubtree =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Entity, Entity>)Boundary.Function("entity.next_in_subtree");
    public static readonly delegate* unmanaged<nint, Entity, Entity, byte, nint*, byte> SetParent =
        (delegate* unmanaged<nint, Entity, Entity, byte, nint*, byte>)Boundary.Function("entity.set_parent");
}

/// <summary>World poses that shared memory cannot give.</summary>
internal static unsafe class TransformCalls
{
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Matrix4x4*, void> WorldMatrix =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Matrix4x4*, void>)Boundary.Function("transform.world_matrix");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> WorldPosition =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void>)Boundary.Function("transform.world_position");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Quaternion*, void> WorldRotation =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Quaternion*, void>)Boundary.Function("transform.world_rotation");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> SetWorldPosition =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void>)Boundary.Function("transform.set_world_position");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Quaternion*, void> SetWorldRotation =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Quaternion*, void>)Boundary.Function("transform.set_world_rotation");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> WorldScale =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void>)Boundary.Function("transform.world_scale");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> WorldDirection =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void>)Boundary.Function("transform.world_direction");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void> ToLocalPoint =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, void>)Boundary.Function("transform.to_local_point");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, Vector3*, void> LookAt =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, Vector3*, Vector3*, void>)Boundary.Function("transform.look_at");
    public static readonly delegate* unmanaged[SuppressGCTransition]<Quaternion*, void> UnitRotation =
        (delegate* unmanaged[SuppressGCTransition]<Quaternion*, void>)Boundary.Function("transform.unit_rotation");
}

/// <summary>Components of any type.</summary>
internal static unsafe class ComponentCalls
{
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, Entity, ComponentRef*, int> Step =
        (delegate* unmanaged[SuppressGCTransition]<nint, Entity, ComponentRef*, int>)Boundary.Function("component.step");
    public static readonly delegate* unmanaged<nint, NativeText, int> FindType =
        (delegate* unmanaged<nint, NativeText, int>)Boundary.Function("component.find_type");
    public static readonly delegate* unmanaged<nint, Entity, uint, nint*, ComponentRef> Add =
        (delegate* unmanaged<nint, Entity, uint, nint*, ComponentRef>)Boundary.Function("component.add");
    public static readonly delegate* unmanaged<nint, ComponentRef, void> Destroy =
        (delegate* unmanaged<nint, ComponentRef, void>)Boundary.Function("component.destroy");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> IsAlive =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte>)Boundary.Function("component.is_alive");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> IsEnabled =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte>)Boundary.Function("component.is_enabled");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> IsActive =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte>)Boundary.Function("component.is_active");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> IsMarked =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte>)Boundary.Function("component.is_marked");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> HasWoken =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte>)Boundary.Function("component.has_woken");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte> HasStarted =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, byte>)Boundary.Function("component.has_started");
    public static readonly delegate* unmanaged<nint, ComponentRef, byte, nint*, void> SetEnabled =
        (delegate* unmanaged<nint, ComponentRef, byte, nint*, void>)Boundary.Function("component.set_enabled");
    public static readonly delegate* unmanaged<nint, ComponentRef, void> SwitchOff =
        (delegate* unmanaged<nint, ComponentRef, void>)Boundary.Function("component.switch_off");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, Entity> Owner =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, Entity>)Boundary.Function("component.owner");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, int> Type =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, int>)Boundary.Function("component.type");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, uint> Instance =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, uint>)Boundary.Function("component.instance");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, ulong> CreationOrder =
        (delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, ulong>)Boundary.Function("component.creation_order");
}

/// <summary>The native side of C# behaviours.</summary>
internal static unsafe class BehaviourCalls
{
    public static readonly delegate* unmanaged<nint, NativeText, int> Define =
        (delegate* unmanaged<nint, NativeText, int>)Boundary.Function("behaviours.define");
    public static readonly delegate* unmanaged<nint, void> RetireUndefined =
        (delegate* unmanaged<nint, void>)Boundary.Function("behaviours.retire_undefined");
    public static readonly delegate* unmanaged<nint, BehaviourChange*, byte> TakeChange =
        (delegate* unmanaged<nint, BehaviourChange*, byte>)Boundary.Function("behaviours.take_change");
}

/// <summary>A host's functions and fields.</summary>
internal static unsafe class HostCalls
{
    public static readonly delegate* unmanaged<nint, NativeText, NativeText*, nint> FindFunction =
        (delegate* unmanaged<nint, NativeText, NativeText*, nint>)Boundary.Function("host.find_function");
    public static readonly delegate* unmanaged<nint, nint, PinnedArgument*, NativeText*, byte> Call =
        (delegate* unmanaged<nint, nint, PinnedArgument*, NativeText*, byte>)Boundary.Function("host.call");
    public static readonly delegate* unmanaged<nint, uint, uint, NativeText*, FieldType*, byte> DescribeField =
        (delegate* unmanaged<nint, uint, uint, NativeText*, FieldType*, byte>)Boundary.Function("host.describe_field");
    public static readonly delegate* unmanaged<nint, uint, uint, uint, NativeText> ReadField =
        (delegate* unmanaged<nint, uint, uint, uint, NativeText>)Boundary.Function("host.read_field");
    public static readonly delegate* unmanaged<nint, uint, uint, uint, NativeText, void> WriteField =
        (delegate* unmanaged<nint, uint, uint, uint, NativeText, void>)Boundary.Function("host.write_field");
}
