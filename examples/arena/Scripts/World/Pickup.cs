namespace Arena;

/// <summary>A coin or a heart: a trigger that hops out of what dropped it, is drawn to the hero, and in time dwindles away.</summary>
public sealed class Pickup : Behaviour
{
    [SerializeField] int points;
    [SerializeField] int health;
    [SerializeField] float pull = 3;
    [SerializeField] float spin = 200;
    [SerializeField] float seconds = 18;
    [SerializeField] Prefab? sparkle;

    bool hasLanded;

    static Fighter Hero => Level.Current!.Hero.Fighter;

    bool IsWanted => hasLanded && Hero.Health > 0 && (health == 0 || Hero.HealthShare < 1);

    public override async void Awake()
    {
        Vector3 from = Transform.LocalPosition;
        Vector3 to = NavMesh.RandomPoint(from, 1.6f, out Vector3 point) ? point : from;
        await Scope.Tween(0f, 1f, 0.5f, t => Transform.LocalPosition = Vector3.Lerp(from, to, t) + Vector3.UnitY * 6 * t * (1 - t));
        hasLanded = true;
        await Scope.ScaleTo(Transform, new(0.2f), seconds, Ease.InExpo);
        Entity.Destroy();
    }

    public override void Update(float dt)
    {
        Transform.Rotate(new Vector3(0, spin * dt, 0));

        // Once the field is clear, coins come from anywhere.
        bool isPulled = Hero.DistanceTo(Entity) < pull || (points > 0 && Level.Current!.Enemies.Count == 0);
        if (IsWanted && isPulled)
        {
            Transform.LocalPosition = Vector3.Lerp(Transform.LocalPosition, Hero.Position, MathF.Min(7 * dt, 1));
        }
    }

    public override void OnTriggerStay(in Collision hit)
    {
        if (IsWanted && hit.Other == Hero.Entity && !Entity.IsDestroying)
        {
            Game.Current.Earn(points);
            Hero.Heal(health);
            sparkle?.Instantiate(Transform.WorldPosition + Vector3.UnitY * 0.6f);
            Entity.Destroy();
        }
    }
}
