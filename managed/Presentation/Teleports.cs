using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>Moves that a display faster than the game shows as a jump, with no picture on the way.</summary>
public static class Teleports
{
    /// <summary>Puts it, with its descendants, at a point of the world.</summary>
    public static void Teleport(this Transform transform, Vector3 position)
    {
        transform.WorldPosition = position;
        MotionCalls.Teleported(transform.Entity);
    }

    /// <summary>Puts it, with its descendants, at a point of the world, and turns it.</summary>
    public static void Teleport(this Transform transform, Vector3 position, Quaternion rotation)
    {
        transform.WorldRotation = rotation;
        transform.Teleport(position);
    }

    /// <summary>Makes a jump of whatever this frame does to it and its descendants, before or after the call.</summary>
    public static void MarkTeleported(this Transform transform)
    {
        // Reading it throws if the entity is dead.
        _ = transform.LocalPosition;
        MotionCalls.Teleported(transform.Entity);
    }
}
