using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

/// <summary>A list that a query gives is valid until the next.</summary>
internal static unsafe partial class PhysicsCalls
{
    [HostFunction] public static delegate* unmanaged<nint, CastRecord*, RaycastHit*, byte> CastNearest;
    [HostFunction] public static delegate* unmanaged<nint, CastRecord*, int*, RaycastHit*> CastAll;
    [HostFunction] public static delegate* unmanaged<nint, Vector3*, float, FilterRecord*, int*, Entity*> OverlapSphere;
    [HostFunction] public static delegate* unmanaged<nint, Vector3*, Vector3*, Quaternion*, FilterRecord*, int*, Entity*> OverlapBox;

    [HostFunction] public static partial uint LayerBit(string layer);
    [HostFunction] public static partial string LayerRemedy(string layer);
    [HostFunction] public static partial Vector3 Gravity();
    [HostFunction] public static partial void SetGravity(Vector3 gravity);
    [HostFunction] public static partial bool IsDrawn();
    [HostFunction] public static partial void SetDrawn(bool drawn);
}

[StructLayout(LayoutKind.Sequential)]
internal struct FilterRecord(QueryFilter filter)
{
    public uint Layers = filter.Layers.Bits;
    public Entity Ignored = filter.Ignored;
    public bool Triggers = filter.Triggers;
}

[StructLayout(LayoutKind.Sequential)]
internal struct CastRecord(Vector3 origin, Vector3 direction, float distance, float radius, QueryFilter filter)
{
    public Vector3 Origin = origin;
    public Vector3 Direction = direction;
    public float Distance = distance;
    public float Radius = radius;
    public FilterRecord Filter = new(filter);
}
