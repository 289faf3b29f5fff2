namespace Arena;

public enum Side { Nobody, Hero, Enemy }

/// <summary>The event that swords, bolts and blasts send to what they hit. It does not hurt its own side.</summary>
/// <param name="Push">In metres a second. One that lifts cuts a swing short.</param>
public readonly record struct Blow(Side From, int Damage, Vector3 Push)
{
    /// <summary>Hits all that is in a sphere, pushing it away from a point.</summary>
    public static void Deal(Side from, int damage, Vector3 origin, Vector3 center, float radius, float push, float lift = 0)
    {
        foreach (Entity victim in Physics.OverlapSphere(center, radius))
        {
            Vector3 away = (victim.Transform.WorldPosition - origin) with { Y = 0 };
            victim.Send(new Blow(from, damage, away / MathF.Max(away.Length(), 0.1f) * push + Vector3.UnitY * lift));
        }
    }
}
