using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// A query sees every collider and transform as written before it. A cast passes out of the colliders that it starts
/// in. The forms that take a buffer allocate nothing: they fill it, and give how many items they wrote.
/// </summary>
public static unsafe class Physics
{
    const float GreatestSize = 1e7f;
    const float GreatestGravity = 1e6f;
    const string Remedy = "look for a division by zero, or a zero vector that is normalised";

    /// <summary>Metres a second squared. It starts as the project's settings say.</summary>
    public static Vector3 Gravity
    {
        get => PhysicsCalls.Gravity();
        set
        {
            if (BadCalls.IsWithin(value, GreatestGravity))
            {
                PhysicsCalls.SetGravity(value);
            }
            else
            {
                BadCalls.Report(Severity.Error, "a gravity that is NaN or beyond 1000000 is refused", Remedy);
            }
        }
    }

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
        if (!Accepts(cast))
        {
            hit = default;
            return false;
        }
        fixed (RaycastHit* found = &hit)
        {
            return PhysicsCalls.CastNearest(WorldBridge.Current.Address, &cast, found) != 0;
        }
    }

    /// <summary>One hit for each collider's entity, nearest first.</summary>
    public static List<RaycastHit> SphereCastAll(Vector3 origin, float radius, Vector3 direction, float maxDistance, QueryFilter filter = default) =>
        [.. Hits(new(origin, direction, maxDistance, radius, filter))];

    /// <summary>One hit for each collider's entity, nearest first.</summary>
    public static int SphereCastAll(Vector3 origin, float radius, Vector3 direction, float maxDistance, Span<RaycastHit> buffer, QueryFilter filter = default) =>
        Fill(buffer, Hits(new(origin, direction, maxDistance, radius, filter)));

    /// <summary>Each body, character and collider without a body that the sphere touches, once.</summary>
    public static List<Entity> OverlapSphere(Vector3 centre, float radius, QueryFilter filter = default) =>
        [.. InSphere(centre, radius, new(filter))];

    /// <summary>The same, into a buffer.</summary>
    public static int OverlapSphere(Vector3 centre, float radius, Span<Entity> buffer, QueryFilter filter = default) =>
        Fill(buffer, InSphere(centre, radius, new(filter)));

    /// <summary>Each body, character and collider without a body that the box touches, once.</summary>
    public static List<Entity> OverlapBox(Vector3 centre, Vector3 halfExtents, Quaternion rotation, QueryFilter filter = default) =>
        [.. InBox(centre, halfExtents, rotation, new(filter))];

    /// <summary>Each body, character and collider without a body that the box touches, once.</summary>
    public static int OverlapBox(Vector3 centre, Vector3 halfExtents, Quaternion rotation, Span<Entity> buffer, QueryFilter filter = default) =>
        Fill(buffer, InBox(centre, halfExtents, rotation, new(filter)));

    static ReadOnlySpan<RaycastHit> Hits(CastRecord cast)
    {
        if (!Accepts(cast))
        {
            return [];
        }
        int count;
        RaycastHit* hits = PhysicsCalls.CastAll(WorldBridge.Current.Address, &cast, &count);
        return new(hits, count);
    }

    static ReadOnlySpan<Entity> InSphere(Vector3 centre, float radius, FilterRecord filter)
    {
        if (!(BadCalls.IsWithin(centre, GreatestSize) && radius >= 0))
        {
            Refuse("an overlap");
            return [];
        }
        int count;
        Entity* found = PhysicsCalls.OverlapSphere(WorldBridge.Current.Address, &centre, radius, &filter, &count);
        return new(found, count);
    }

    static ReadOnlySpan<Entity> InBox(Vector3 centre, Vector3 halfExtents, Quaternion rotation, FilterRecord filter)
    {
        if (!(BadCalls.IsWithin(centre, GreatestSize) && Vector3.GreaterThanOrEqualAll(halfExtents, Vector3.Zero) && !float.IsNaN(rotation.LengthSquared())))
        {
            Refuse("an overlap");
            return [];
        }
        int count;
        Entity* found = PhysicsCalls.OverlapBox(WorldBridge.Current.Address, &centre, &halfExtents, &rotation, &filter, &count);
        return new(found, count);
    }

    /// <summary>The native side would refuse the same, but cannot name the script's line.</summary>
    static bool Accepts(in CastRecord cast)
    {
        bool isValid = BadCalls.IsWithin(cast.Origin, GreatestSize) && float.IsFinite(cast.Direction.LengthSquared())
            && cast.Distance >= 0 && cast.Radius is >= 0 and <= GreatestSize;
        if (!isValid)
        {
            Refuse("a cast");
        }
        return isValid;
    }

    static void Refuse(string query) =>
        BadCalls.Report(Severity.Error, $"{query} was given a NaN, a negative size or a point beyond 10000000 metres, so it finds nothing", Remedy);

    static int Fill<T>(Span<T> buffer, ReadOnlySpan<T> found)
    {
        int count = Math.Min(buffer.Length, found.Length);
        found[..count].CopyTo(buffer);
        return count;
    }
}
