using System.Runtime.InteropServices;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>Asks the scene's navigation mesh. With several surfaces, <c>agentRadius</c> chooses as an agent's radius does.</summary>
public static partial class NavMesh
{
    const float FarthestPoint = 1e6f;

    /// <summary>Whether the meshes and the agents' paths are drawn over the game.</summary>
    public static bool IsDrawn
    {
        get => ReadDrawn();
        set => WriteDrawn(value);
    }

    /// <summary>Replaces <paramref name="corners"/> with those of the way, both ends included.</summary>
    public static PathStatus FindPath(Vector3 from, Vector3 to, List<Vector3> corners, float agentRadius = 0)
    {
        ArgumentNullException.ThrowIfNull(corners);
        if (!Accepts(from, 0, agentRadius) || !Accepts(to, 0, agentRadius))
        {
            corners.Clear();
            return PathStatus.None;
        }
        PathStatus status = Search(from, to, agentRadius, out int count);
        CollectionsMarshal.SetCount(corners, count);
        CopyCorners(CollectionsMarshal.AsSpan(corners));
        return status;
    }

    /// <summary>The nearest point of the mesh. False if there is none within the distance.</summary>
    public static bool NearestPoint(Vector3 point, float maxDistance, out Vector3 nearest, float agentRadius = 0)
    {
        nearest = default;
        return Accepts(point, maxDistance, agentRadius) && Nearest(point, maxDistance, agentRadius, out nearest);
    }

    /// <summary>A point in the circle that can be walked to from its centre, from the world's seed. False if that is off the mesh.</summary>
    public static bool RandomPoint(Vector3 centre, float radius, out Vector3 point, float agentRadius = 0)
    {
        point = default;
        return Accepts(centre, radius, agentRadius) && Draw(centre, radius, agentRadius, out point);
    }

    /// <summary>The native side would refuse the same, but cannot name the script's line.</summary>
    static bool Accepts(Vector3 point, float distance, float agentRadius)
    {
        bool isValid = BadCalls.IsWithin(point, FarthestPoint) && distance >= 0 && agentRadius >= 0;
        if (!isValid)
        {
            BadCalls.Report(Severity.Error, "a search of the mesh was given a NaN, a point that is too far or a negative distance, so it finds nothing",
                "look for a division by zero");
        }
        return isValid;
    }

    [HostFunction] private static partial PathStatus Search(Vector3 from, Vector3 to, float agentRadius, out int count);

    [HostFunction] private static partial void CopyCorners(Span<Vector3> room);

    [HostFunction] private static partial bool Nearest(Vector3 point, float distance, float agentRadius, out Vector3 found);

    [HostFunction] private static partial bool Draw(Vector3 centre, float distance, float agentRadius, out Vector3 found);

    [HostFunction] private static partial bool ReadDrawn();

    [HostFunction] private static partial void WriteDrawn(bool drawn);
}
