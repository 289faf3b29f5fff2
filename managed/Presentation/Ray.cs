namespace CreatorEngine;

/// <summary>Half a line. Distances are in metres if <paramref name="Direction"/> has length 1, as a camera's has.</summary>
public readonly record struct Ray(Vector3 Origin, Vector3 Direction)
{
    /// <summary>The point that far along it.</summary>
    public Vector3 At(float distance) => Origin + Direction * distance;

    /// <summary>Where it meets the level ground at this height, if it does.</summary>
    public Vector3? HitGround(float height = 0) => Hit(new Plane(Vector3.UnitY, -height));

    /// <summary>Where it meets the plane, if it does.</summary>
    public Vector3? Hit(Plane plane)
    {
        float distance = -Plane.DotCoordinate(plane, Origin) / Plane.DotNormal(plane, Direction);
        return distance >= 0 && float.IsFinite(distance) ? At(distance) : null;
    }

    /// <summary>Where it first meets the sphere's surface, if it does.</summary>
    public Vector3? HitSphere(Vector3 center, float radius)
    {
        float nearest = Vector3.Dot(center - Origin, Direction) / Direction.LengthSquared();
        float half = MathF.Sqrt((radius * radius - Vector3.DistanceSquared(At(nearest), center)) / Direction.LengthSquared());
        float distance = nearest >= half ? nearest - half : nearest + half;
        return distance >= 0 ? At(distance) : null;
    }
}
