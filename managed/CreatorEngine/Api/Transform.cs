using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// A handle to an entity's position, rotation and scale. World values are never stale.
/// Space is left-handed: +X is right, +Y up and +Z forward.
/// </summary>
[StructLayout(LayoutKind.Sequential)]
public readonly unsafe struct Transform
{
    readonly Entity entity;

    public Entity Entity => entity;

    /// <summary>In its parent's space, in metres.</summary>
    public Vector3 LocalPosition
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => GameThread.PositionOf(entity, isMoved: false)->Position;
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        set => GameThread.PositionOf(entity, isMoved: true)->Position = value;
    }

    /// <summary>Stored at unit length, so that rotations composed in every frame do not drift.</summary>
    public Quaternion LocalRotation
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => GameThread.RestOf(entity, isMoved: false)->Rotation;
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        set => GameThread.RestOf(entity, isMoved: true)->Rotation = MathF.Abs(value.LengthSquared() - 1) <= 1e-6f ? value : AtUnitLength(value);
    }

    /// <summary>
    /// <see cref="LocalRotation"/> in degrees: it turns about Z, then X, then Y. X reads from -90 to 90, and the others from -180 to 180.
    /// </summary>
    public Vector3 LocalEulerAngles
    {
        get => AnglesOf(LocalRotation);
        set => LocalRotation = RotationOf(value);
    }

    /// <summary><see cref="WorldRotation"/> in the terms of <see cref="LocalEulerAngles"/>.</summary>
    public Vector3 WorldEulerAngles
    {
        get => AnglesOf(WorldRotation);
        set => WorldRotation = RotationOf(value);
    }

    /// <summary>Along its own axes. A negative part mirrors it.</summary>
    public Vector3 LocalScale
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => GameThread.RestOf(entity, isMoved: false)->Scale;
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        set => GameThread.RestOf(entity, isMoved: true)->Scale = value;
    }

    public Vector3 WorldPosition
    {
        get
        {
            SharedMemory* memory = SharedMemory.Of(entity);
            if (memory->Parents[entity.Index] == 0)
            {
                return memory->Positions[entity.Index].Position;
            }
            if (memory->Moved[0] == 0)
            {
                return memory->Matrices[entity.Index].Translation;
            }
            Vector3 position;
            TransformCalls.WorldPosition(entity.Context, entity, &position);
            return position;
        }
        set
        {
            if (IsTopLevel)
            {
                LocalPosition = value;
            }
            else
            {
                TransformCalls.SetWorldPosition(entity.Context, entity, &value);
            }
        }
    }

    /// <summary>Turns +Z and +Y the way that its ancestors draw them. A mirror among those shows in <see cref="WorldScale"/>.</summary>
    public Quaternion WorldRotation
    {
        get
        {
            Quaternion rotation = LocalRotation;
            if (!IsTopLevel)
            {
                TransformCalls.WorldRotation(entity.Context, entity, &rotation);
            }
            return rotation;
        }
        set => TransformCalls.SetWorldRotation(entity.Context, entity, &value);
    }

    /// <summary>The drawn length of each axis, with the signs of its own scale. X changes sign if its ancestors mirror it.</summary>
    public Vector3 WorldScale
    {
        get
        {
            Vector3 scale;
            TransformCalls.WorldScale(entity.Context, entity, &scale);
            return scale;
        }
    }

    /// <summary>From local to world space, for <see cref="Vector3.Transform(Vector3, Matrix4x4)"/>.</summary>
    public Matrix4x4 WorldMatrix
    {
        get
        {
            Matrix4x4 matrix;
            TransformCalls.WorldMatrix(entity.Context, entity, &matrix);
            return matrix;
        }
    }

    /// <summary>The unit vector along which its +Z is drawn, in world space.</summary>
    public Vector3 Forward => WorldDirection(Vector3.UnitZ);

    /// <summary>The unit vector along which its +X is drawn, in world space.</summary>
    public Vector3 Right => WorldDirection(Vector3.UnitX);

    /// <summary>The unit vector along which its +Y is drawn, in world space.</summary>
    public Vector3 Up => WorldDirection(Vector3.UnitY);

    bool IsTopLevel => SharedMemory.Of(entity)->Parents[entity.Index] == 0;

    /// <summary>Moves it by an offset in its parent's space.</summary>
    public void Translate(Vector3 offset) => GameThread.PositionOf(entity, isMoved: true)->Position += offset;

    /// <summary>Turns it further, about its own axes.</summary>
    public void Rotate(Quaternion rotation) => LocalRotation *= rotation;

    /// <summary>The same by Euler angles, in degrees.</summary>
    public void Rotate(Vector3 degrees) => Rotate(RotationOf(degrees));

    /// <summary>Turns <see cref="Forward"/> to a point in world space. Its own position leaves it as it is.</summary>
    public void LookAt(Vector3 target) => LookAt(target, Vector3.UnitY);

    /// <inheritdoc cref="LookAt(Vector3)"/>
    public void LookAt(Vector3 target, Vector3 up) => TransformCalls.LookAt(entity.Context, entity, &target, &up);

    /// <summary>A point of its local space, in world space.</summary>
    public Vector3 TransformPoint(Vector3 local) => Vector3.Transform(local, WorldMatrix);

    /// <summary>A point of world space, in its local space. Zero if it is scaled to nothing.</summary>
    public Vector3 InverseTransformPoint(Vector3 world)
    {
        TransformCalls.ToLocalPoint(entity.Context, entity, &world);
        return world;
    }

    static Vector3 AnglesOf(Quaternion rotation)
    {
        Vector3 degrees;
        TransformCalls.ToAngles(&rotation, &degrees);
        return degrees;
    }

    static Quaternion RotationOf(Vector3 degrees)
    {
        Quaternion rotation;
        TransformCalls.FromAngles(&degrees, &rotation);
        return rotation;
    }

    Vector3 WorldDirection(Vector3 direction)
    {
        TransformCalls.WorldDirection(entity.Context, entity, &direction);
        return direction;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Quaternion AtUnitLength(Quaternion rotation)
    {
        TransformCalls.UnitRotation(&rotation);
        return rotation;
    }
}
