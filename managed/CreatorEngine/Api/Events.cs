using System.Runtime.InteropServices;

namespace CreatorEngine;

/// <summary>A contact that physics found.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly struct Collision(Entity other, Vector3 point, Vector3 normal, float impulse, Entity otherCollider = default, Entity ownCollider = default)
{
    /// <summary>The entity of the other body or character; for a collider without one, its own.</summary>
    public readonly Entity Other = other;

    /// <summary>In world space.</summary>
    public readonly Vector3 Point = point;

    /// <summary>It points from the other entity to the receiver.</summary>
    public readonly Vector3 Normal = normal;

    /// <summary>How hard they met, in newton seconds.</summary>
    public readonly float Impulse = impulse;

    /// <summary>The entity that has the other collider: <see cref="Other"/>, or one below it.</summary>
    public readonly Entity OtherCollider = otherCollider;

    /// <summary>The entity that has the receiver's collider.</summary>
    public readonly Entity OwnCollider = ownCollider;
}

/// <summary>
/// A behaviour that receives the events of type T, from <see cref="Entity.Send{T}"/> or from the host. The struct's
/// name is the event's name in C++.
/// </summary>
public interface IReceiver<T> where T : unmanaged
{
    /// <summary>Called while the script is active, for each event that was sent to its entity.</summary>
    void Receive(in T message);
}
