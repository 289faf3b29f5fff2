using System.Numerics;
using CreatorEngine;

namespace Game.Host;

public enum Surface : byte { Stone, Mud }

public struct Hit
{
    public Entity Entity;
    public Surface Surface;
    public Vector3 Point;
    public bool IsSolid;
    public double Distance;
}

public static partial class Physics
{
    [HostFunction]
    public static partial bool Raycast(in Vector3 origin, string target, out Hit hit);

    [HostFunction("sum")]
    public static partial float Sum(ReadOnlySpan<float> values, Span<int> rounded, ref long calls);

    [HostFunction("greet")]
    public static partial string Greet(string name);

    [HostFunction("explode")]
    public static partial void Explode();
}

[HostComponent("HealthComponent")]
public sealed partial class Health : NativeComponent
{
    public partial float MaxPoints { get; set; }

    public partial ulong Score { get; set; }

    /// <summary>Unsigned in C++.</summary>
    public partial int Mask { get; set; }

    [HostField("label")]
    public partial string Title { get; }

    [HostFunction]
    public partial float Scale(float factor);
}

public class Caller : Behaviour
{
    public override void Start()
    {
        bool found = Physics.Raycast(Vector3.One, "벽", out Hit hit);
        Log($"{found} {hit.Entity} {hit.Surface} {hit.Point} {hit.IsSolid} {hit.Distance}");
        Span<int> rounded = stackalloc int[2];
        long calls = 41;
        Log($"{Physics.Sum([1.25f, 2.75f], rounded, ref calls)} {rounded[0]} {rounded[1]} {calls}");
        Log($"{Physics.Greet("세계")} {Physics.Greet(new string('x', 1000)).Length}");
        Physics.Explode();
    }
}

public class Scorer : Behaviour
{
    public override void Start()
    {
        Health health = GetComponent<Health>()!;
        (health.Score, health.Mask) = (ulong.MaxValue, -2);
        Log($"{health.Score} {health.Mask}");
    }
}

public class Medic : Behaviour
{
    public override void Start()
    {
        Health health = Entity.AddComponent<Health>();
        health.MaxPoints += 5;
        Log($"{health.Title} {health.Scale(2)} {health == GetComponent<Health>()} {Entity.FindAll<Health>().Count}");
    }
}

public class SteadyCaller : Behaviour
{
    public override void Update(float dt)
    {
        Physics.Raycast(Vector3.One, "a literal", out _);
        Physics.Greet("again");
        GetComponent<Health>()!.MaxPoints += dt;
    }
}
