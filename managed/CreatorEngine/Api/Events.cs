using System.Runtime.InteropServices;

namespace CreatorEngine;

/// <summary>A contact that the host's physics found.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly struct Collision(Entity other, Vector3 point, Vector3 normal, float impulse)
{
    public readonly Entity Other = other;
    public readonly Vector3 Point = point;

    /// <summary>It points from the other entity to the receiver.</summary>
    public readonly Vector3 Normal = normal;

    public readonly float Impulse = impulse;
}

/// <summary>
/// A behaviour that receives the events of type T, from <see cref="Entity.Send{T}"/> or from the host. The struct's
/// name is the event's name in C++.
/// </summary>
public interface IReceiver<T> where T : unmanaged
{
    void Receive(in T message);
}
