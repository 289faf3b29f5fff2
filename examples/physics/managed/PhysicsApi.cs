using System.Numerics;
using CreatorEngine;

namespace BulletHost;

public readonly record struct RaycastHit(Entity Entity, Vector3 Point, Vector3 Normal, float Distance);

public static partial class Physics
{
    /// <summary>Finds the nearest solid box along a ray. Triggers do not count.</summary>
    [HostFunction]
    public static partial bool Raycast(Vector3 origin, Vector3 direction, float reach, out RaycastHit hit);
}

[HostComponent("RigidBodyComponent")]
public sealed partial class RigidBody : NativeComponent
{
    [HostField("m_mass")]
    public partial float Mass { get; }

    [HostFunction]
    public partial void AddImpulse(Vector3 impulse);
}
