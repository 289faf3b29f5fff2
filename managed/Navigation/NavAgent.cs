namespace CreatorEngine;

/// <summary>How near a path comes to its goal.</summary>
public enum PathStatus : byte
{
    /// <summary>There is no destination, or the start is off the mesh.</summary>
    None,
    Complete,

    /// <summary>It ends as near to the goal as one can walk.</summary>
    Partial,
}

/// <summary>Walks to a destination, around other agents. It feeds its entity's character controller, or else moves the entity.</summary>
[HostComponent("NavAgent")]
public sealed partial class NavAgent : NativeComponent
{
    /// <summary>Metres a second.</summary>
    public partial float Speed { get; set; }

    /// <summary>The room that it keeps from other agents. It also chooses the surface.</summary>
    public partial float Radius { get; set; }

    /// <summary>Metres a second squared.</summary>
    public partial float Acceleration { get; set; }

    /// <summary>Degrees a second. 0 leaves its rotation to you. A character turns by its own setting.</summary>
    public partial float TurnSpeed { get; set; }

    /// <summary>For the destinations that are set from now on.</summary>
    public partial float StoppingDistance { get; set; }

    /// <summary>How far above the ground its entity is.</summary>
    public partial float BaseOffset { get; set; }

    public PathStatus PathStatus => ReadStatus();

    /// <summary>Whether it has come to the end of a complete path.</summary>
    public bool HasArrived => ReadArrived();

    /// <summary>False at the end of any path, and without one.</summary>
    public bool IsMoving => ReadMoving();

    public Vector3 Velocity => ReadVelocity();

    /// <summary>The last one that was set.</summary>
    public Vector3 Destination => ReadDestination();

    /// <summary>Along its path.</summary>
    public float RemainingDistance => ReadRemaining();

    /// <summary>Finds the path at once. A destination that cannot be reached is tried again when the mesh changes.</summary>
    [HostFunction] public partial PathStatus SetDestination(Vector3 point);

    /// <summary>Drops the destination.</summary>
    [HostFunction] public partial void Stop();

    [HostFunction] private partial PathStatus ReadStatus();

    [HostFunction] private partial bool ReadArrived();

    [HostFunction] private partial bool ReadMoving();

    [HostFunction] private partial Vector3 ReadVelocity();

    [HostFunction] private partial Vector3 ReadDestination();

    [HostFunction] private partial float ReadRemaining();
}
