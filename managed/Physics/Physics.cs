using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// A query sees every collider and transform as written before it. A cast passes out of the colliders that it starts
/// in. The forms that take a buffer allocate nothing: they fill it, and give how many items they wrote.
/// </summary>
public static unsafe class Physics
{
    public static Vector3 Gravity { get => PhysicsCalls.Gravity(); set => PhysicsCalls.SetGravity(value); }

    /// <summary>Whether colliders and contacts are drawn over the game.</summary>
    public static bool DrawColliders { get => PhysicsCalls.IsDrawn(); set => PhysicsCalls.SetDrawn(value); }

    /// <summary>Finds the nearest collider along a ray.</summary>
    public static bool Raycast(Vector3 origin, Vector3 direction, float maxDistance, out RaycastHit hit, QueryFilter filter = default) =>
        SphereCast(origin, 0, direction, maxDistance, out hit, filter);

    /// <summary>Whether any collider lies along a ray.</summary>
    public static bool Raycast(Vector3 origin, Vector3 direction, float maxDistance, QueryFilter filter = default) =>
        SphereCast(origin, 0, direction, maxDistance, out _, filter);

    /// <summary>One hit for each collider's entity, nearest first.</summary>
    public static List<RaycastHit> RaycastAll(Vector3 origin, Vector3 direction, float maxDistance, QueryFilter filter = default) =>
        SphereCastAll(origin, 0, direction, maxDistance, filter);

    /// <summary>The nearest hits that fit.</summary>
    public static int RaycastAll(Vector3 origin, Vector3 direction, float maxDistance, Span<RaycastHit> buffer, QueryFilter filter = default) =>
        SphereCastAll(origin, 0, direction, maxDistance, buffer, filter);

    /// <summary>The hit's distance is how far the centre went.</summary>
    public static bool SphereCast(Vector3 origin, float radius, Vector3 direction, float maxDistance, out RaycastHit hit, QueryFilter filter = default)
    {
        var cast = new CastRecord(origin, direction, maxDistance, radius, filter);
        fixed (RaycastHit* found = &hit)
        {
            return PhysicsCalls.CastNearest(WorldBridge.Current.Address, &cast, found) != 0;
        }
    }

    public static List<RaycastHit> SphereCastAll(Vector3 origin, float radius, Vector3 direction, float maxDistance, QueryFilter filter = default) =>
        [.. Hits(new(origin, direction, maxDistance, radius, filter))];

    public static int SphereCastAll(Vector3 origin, float radius, Vector3 direction, float maxDistance, Span<RaycastHit> buffer, QueryFilter filter = default) =>
        Fill(buffer, Hits(new(origin, direction, maxDistance, radius, filter)));

    /// <summary>Each body, character and collider without a body that the sphere touches, once.</summary>
    public static List<Entity> OverlapSphere(Vector3 centre, float radius, QueryFilter filter = default) =>
        [.. InSphere(centre, radius, new(filter))];

    public static int OverlapSphere(Vector3 centre, float radius, Span<Entity> buffer, QueryFilter filter = default) =>
        Fill(buffer, InSphere(centre, radius, new(filter)));

    public static List<Entity> OverlapBox(Vector3 centre, Vector3 halfExtents, Quaternion rotation, QueryFilter filter = default) =>
        [.. InBox(centre, halfExtents, rotation, new(filter))];

    public static int OverlapBox(Vector3 centre, Vector3 halfExtents, Quaternion rotation, Span<Entity> buffer, QueryFilter filter = default) =>
        Fill(buffer, InBox(centre, halfExtents, rotation, new(filter)));

    static ReadOnlySpan<RaycastHit> Hits(CastRecord cast)
    {
        int count;
        RaycastHit* hits = PhysicsCalls.CastAll(WorldBridge.Current.Address, &cast, &count);
        return new(hits, count);
    }

    static ReadOnlySpan<Entity> InSphere(Vector3 centre, float radius, FilterRecord filter)
    {
        int count;
        Entity* found = PhysicsCalls.OverlapSphere(WorldBridge.Current.Address, &centre, radius, &filter, &count);
        return new(found, count);
    }

    static ReadOnlySpan<Entity> InBox(Vector3 centre, Vector3 halfExtents, Quaternion rotation, FilterRecord filter)
    {
        int count;
        Entity* found = PhysicsCalls.OverlapBox(WorldBridge.Current.Address, &centre, &halfExtents, &rotation, &filter, &count);
        return new(found, count);
    }

    static int Fill<T>(Span<T> buffer, ReadOnlySpan<T> found)
    {
        int count = Math.Min(buffer.Length, found.Length);
        found[..count].CopyTo(buffer);
        return count;
    }
}
