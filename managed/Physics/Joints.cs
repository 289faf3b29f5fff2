namespace CreatorEngine;

/// <summary>Holds its entity's body to another, as they stand when it turns active.</summary>
[HostComponent]
public sealed partial class FixedJoint : NativeComponent
{
    /// <summary>The default value is the world.</summary>
    public partial Entity ConnectedBody { get; set; }

    /// <summary>In the entity's space.</summary>
    public partial Vector3 Anchor { get; set; }

    /// <summary>Whether the two bodies still hit each other.</summary>
    public partial bool CollideConnected { get; set; }
}

/// <summary>Lets its entity's body turn about one axis. Angles are degrees from where it started.</summary>
[HostComponent]
public sealed partial class HingeJoint : NativeComponent
{
    /// <inheritdoc cref="FixedJoint.ConnectedBody"/>
    public partial Entity ConnectedBody { get; set; }

    /// <inheritdoc cref="FixedJoint.Anchor"/>
    public partial Vector3 Anchor { get; set; }

    /// <summary>Whether the two bodies still hit each other.</summary>
    public partial bool CollideConnected { get; set; }

    /// <inheritdoc cref="FixedJoint.Anchor"/>
    public partial Vector3 Axis { get; set; }

    /// <summary>From -180 to 0. The whole range lets it spin.</summary>
    public partial float MinAngle { get; set; }

    /// <summary>From 0 to 180.</summary>
    public partial float MaxAngle { get; set; }

    /// <summary>Degrees a second.</summary>
    public partial float MotorSpeed { get; set; }

    /// <summary>The most that the motor gives. At speed 0 it is friction.</summary>
    public partial float MotorTorque { get; set; }

    public float Angle => ReadAngle();

    [HostFunction] private partial float ReadAngle();
}
