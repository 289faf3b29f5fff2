using System.Runtime.InteropServices;

namespace CreatorEngine;

/// <summary>Asks the scene's navigation mesh. With several surfaces, <c>agentRadius</c> chooses as an agent's radius does.</summary>
public static partial class NavMesh
{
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
        PathStatus status = Search(from, to, agentRadius, out int count);
        CollectionsMarshal.SetCount(corners, count);
        CopyCorners(CollectionsMarshal.AsSpan(corners));
        return status;
    }

    public static bool NearestPoint(Vector3 point, float maxDistance, out Vector3 nearest, float agentRadius = 0) =>
        Nearest(point, maxDistance, agentRadius, out nearest);

    /// <summary>A point in the circle that can be walked to from its centre, from the world's seed. False if that is off the mesh.</summary>
    public static bool RandomPoint(Vector3 centre, float radius, out Vector3 point, float agentRadius = 0) =>
        Draw(centre, radius, agentRadius, out point);

    [HostFunction] private static partial PathStatus Search(Vector3 from, Vector3 to, float agentRadius, out int count);

    [HostFunction] private static partial void CopyCorners(Span<Vector3> room);

    [HostFunction] private static partial bool Nearest(Vector3 point, float distance, float agentRadius, out Vector3 found);

    [HostFunction] private static partial bool Draw(Vector3 centre, float distance, float agentRadius, out Vector3 found);

    [HostFunction] private static partial bool ReadDrawn();

    [HostFunction] private static partial void WriteDrawn(bool drawn);
}
