namespace CreatorEngine;

/// <summary>A capsule that walks: it climbs steps and slopes, slides along walls, rides kinematic bodies and pushes others.</summary>
[HostComponent("CharacterControllerComponent")]
public sealed partial class CharacterController : NativeComponent
{
    /// <summary>From the entity to the capsule's centre.</summary>
    [HostField("m_posOffset")]
    public partial Vector3 Offset { get; set; }

    public partial float Radius { get; set; }

    /// <summary>Without the caps.</summary>
    public partial float Height { get; set; }

    /// <summary>The highest step that it climbs, in metres.</summary>
    public partial float StepHeight { get; set; }

    /// <summary>Degrees.</summary>
    public partial float SlopeLimit { get; set; }

    public partial float GravityScale { get; set; }

    /// <summary>The most force with which it pushes a body, in newtons.</summary>
    public partial float Strength { get; set; }

    /// <summary>For <see cref="Walk"/>: CreatorEngine's metres in a 60th of a second.</summary>
    [HostField("m_fBaseSpeed")]
    public partial float BaseSpeed { get; set; }

    /// <summary>Multiplies <see cref="BaseSpeed"/>.</summary>
    [HostField("m_fFinalMultiplierSpeed")]
    public partial float SpeedMultiplier { get; set; }

    /// <summary>How fast it turns to face the way that it is moved. 0 leaves its rotation to you.</summary>
    public partial float RotationSpeed { get; set; }

    /// <summary>Adds the root motion of the first animator at or below the entity.</summary>
    public partial bool UseRootMotion { get; set; }

    /// <summary>Whether it stands on ground that is within its slope limit.</summary>
    public bool IsGrounded => ReadGrounded();

    /// <summary>How it really moved in the last step.</summary>
    public Vector3 Velocity => ReadVelocity();

    /// <summary>What it stands on. Not alive in the air, or on the project's unlisted floor.</summary>
    public Entity Ground => ReadGround();

    public Vector3 GroundNormal => ReadGroundNormal();

    /// <summary>It holds until the next call, and adds to gravity and to the motion of the ground.</summary>
    [HostFunction] public partial void Move(Vector3 metresPerSecond);

    /// <summary><see cref="Move"/> along the level part of a direction, at the speed of its settings. Zero stops it.</summary>
    [HostFunction] public partial void Walk(Vector3 direction);

    /// <summary>Replaces <see cref="Move"/> for a time, as a dash or a blow does. 0 seconds ends that.</summary>
    [HostFunction] public partial void ForceMove(Vector3 metresPerSecond, float seconds);

    /// <summary>Sets its upward speed, also in the air.</summary>
    [HostFunction] public partial void Jump(float speed);

    [HostFunction] private partial bool ReadGrounded();

    [HostFunction] private partial Vector3 ReadVelocity();

    [HostFunction] private partial Entity ReadGround();

    [HostFunction] private partial Vector3 ReadGroundNormal();
}
