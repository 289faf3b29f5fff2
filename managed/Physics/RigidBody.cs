namespace CreatorEngine;

/// <summary><see cref="Disabled"/> is CreatorEngine's, and acts as <see cref="Kinematic"/>.</summary>
public enum BodyType : byte { Static, Dynamic, Kinematic, Disabled }

/// <summary>The world's axes along and about which a body cannot move.</summary>
[Flags]
public enum AxisLocks : byte
{
    None = 0,
    PositionX = 1,
    PositionY = 2,
    PositionZ = 4,
    RotationX = 8,
    RotationY = 16,
    RotationZ = 32,
    Position = PositionX | PositionY | PositionZ,
    Rotation = RotationX | RotationY | RotationZ,
    All = Position | Rotation,
}

/// <summary>
/// Moves the colliders of its entity, and of those below it that have no body of their own. Vectors are in world
/// space. Pushes act on a dynamic body alone.
/// </summary>
[HostComponent("RigidBodyComponent")]
public sealed partial class RigidBody : NativeComponent
{
    public partial BodyType BodyType { get; set; }

    /// <summary>A kinematic body follows its transform, and pushes and carries others.</summary>
    public bool IsKinematic
    {
        get => BodyType >= BodyType.Kinematic || (BodyType == BodyType.Dynamic && SetKinematic);
        set
        {
            if (value != IsKinematic)
            {
                (BodyType, SetKinematic) = (BodyType.Dynamic, value);
            }
        }
    }

    /// <summary>Its colliders report what is in them, and stop nothing.</summary>
    [HostField("m_setTrigger")]
    public partial bool IsTrigger { get; set; }

    public partial bool UseGravity { get; set; }

    /// <summary>False turns its contacts and triggers off. Queries still find it.</summary>
    public partial bool CollisionEnabled { get; set; }

    /// <summary>Sweeps it when it is fast enough to pass through something.</summary>
    public partial bool Continuous { get; set; }

    public partial AxisLocks Locks { get; set; }

    /// <summary>Kilograms.</summary>
    public partial float Mass { get; set; }

    /// <summary>The rate at which it loses speed, per second.</summary>
    public partial float LinearDamping { get; set; }

    /// <summary>The rate at which it loses spin, per second.</summary>
    public partial float AngularDamping { get; set; }

    public partial float MaxLinearVelocity { get; set; }

    /// <summary>Radians a second.</summary>
    public partial float MaxAngularVelocity { get; set; }

    /// <summary>One that is set while the body is inactive applies when it turns active.</summary>
    public Vector3 Velocity { get => ReadVelocity(); set => WriteVelocity(value); }

    /// <summary>Radians a second.</summary>
    public Vector3 AngularVelocity { get => ReadAngularVelocity(); set => WriteAngularVelocity(value); }

    public bool IsSleeping => ReadSleeping();

    private partial bool SetKinematic { get; set; }

    /// <summary>Newtons, for <see cref="Time.DeltaTime"/>: every Update and every FixedUpdate come to the same.</summary>
    [HostFunction] public partial void AddForce(Vector3 force);

    /// <summary><see cref="AddForce"/> at a point of the world, which also turns it.</summary>
    [HostFunction] public partial void AddForceAt(Vector3 force, Vector3 point);

    /// <summary>Newton metres, for <see cref="Time.DeltaTime"/>.</summary>
    [HostFunction] public partial void AddTorque(Vector3 torque);

    /// <summary>Changes the velocity by this over the mass.</summary>
    [HostFunction] public partial void AddImpulse(Vector3 impulse);

    /// <summary><see cref="AddImpulse"/> at a point of the world, which also turns it.</summary>
    [HostFunction] public partial void AddImpulseAt(Vector3 impulse, Vector3 point);

    /// <summary>Newton metre seconds.</summary>
    [HostFunction] public partial void AddAngularImpulse(Vector3 impulse);

    [HostFunction] private partial Vector3 ReadVelocity();

    [HostFunction] private partial void WriteVelocity(Vector3 velocity);

    [HostFunction] private partial Vector3 ReadAngularVelocity();

    [HostFunction] private partial void WriteAngularVelocity(Vector3 velocity);

    [HostFunction] private partial bool ReadSleeping();
}
