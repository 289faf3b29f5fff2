namespace CreatorEngine;

/// <summary>A shape, scaled with its entity. It is static unless there is a body at or above that entity.</summary>
public abstract class Collider : NativeComponent
{
    /// <summary>It turns with the entity, but is not scaled.</summary>
    public abstract Vector3 Offset { get; set; }

    public abstract Quaternion Rotation { get; set; }

    /// <summary>A contact has the geometric mean of the two.</summary>
    public abstract float Friction { get; set; }

    /// <summary>From 0 to 1. A contact has the greater of the two.</summary>
    public abstract float Bounce { get; set; }
}

/// <summary>Each axis is scaled with the entity.</summary>
[HostComponent("BoxColliderComponent")]
public sealed partial class BoxCollider : Collider
{
    [HostField("m_boxExtent")] public partial Vector3 HalfExtents { get; set; }

    [HostField("m_posOffset")] public override partial Vector3 Offset { get; set; }
    [HostField("m_rotOffset")] public override partial Quaternion Rotation { get; set; }
    public override partial float Friction { get; set; }
    public override partial float Bounce { get; set; }
}

/// <summary>It is scaled by the entity's largest axis.</summary>
[HostComponent("SphereColliderComponent")]
public sealed partial class SphereCollider : Collider
{
    public partial float Radius { get; set; }

    [HostField("m_posOffset")] public override partial Vector3 Offset { get; set; }
    [HostField("m_rotOffset")] public override partial Quaternion Rotation { get; set; }
    public override partial float Friction { get; set; }
    public override partial float Bounce { get; set; }
}

/// <summary>Along Y.</summary>
[HostComponent("CapsuleColliderComponent")]
public sealed partial class CapsuleCollider : Collider
{
    public partial float Radius { get; set; }

    /// <summary>Without the caps.</summary>
    public partial float Height { get; set; }

    [HostField("m_posOffset")] public override partial Vector3 Offset { get; set; }
    [HostField("m_rotOffset")] public override partial Quaternion Rotation { get; set; }
    public override partial float Friction { get; set; }
    public override partial float Bounce { get; set; }
}

/// <summary>Along Y.</summary>
[HostComponent("CylinderColliderComponent")]
public sealed partial class CylinderCollider : Collider
{
    public partial float Radius { get; set; }

    public partial float Height { get; set; }

    [HostField("m_posOffset")] public override partial Vector3 Offset { get; set; }
    [HostField("m_rotOffset")] public override partial Quaternion Rotation { get; set; }
    public override partial float Friction { get; set; }
    public override partial float Bounce { get; set; }
}

/// <summary>Without a model of its own, it takes that of the entity's renderer.</summary>
[HostComponent("MeshColliderComponent")]
public sealed partial class MeshCollider : Collider
{
    /// <summary>A model's file name, stem or GUID.</summary>
    public partial string Model { get; set; }

    /// <summary>Empty takes all of the model's meshes.</summary>
    public partial string Mesh { get; set; }

    /// <summary>False keeps the triangles, unless the body is dynamic or a trigger.</summary>
    public partial bool Convex { get; set; }

    [HostField("m_posOffset")] public override partial Vector3 Offset { get; set; }
    [HostField("m_rotOffset")] public override partial Quaternion Rotation { get; set; }
    public override partial float Friction { get; set; }
    public override partial float Bounce { get; set; }
}
