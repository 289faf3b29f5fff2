namespace Arena;

/// <summary>A crossbow's bolt: a flying trigger. Walls and crates stop it.</summary>
public sealed class Bolt : Behaviour
{
    [SerializeField] int damage = 10;
    [SerializeField] float speed = 12;

    public override void Awake()
    {
        GetComponent<RigidBody>()!.Velocity = Transform.Forward * speed;
        Sound.Play("Shoot");
    }

    public override void OnTriggerEnter(in Collision hit)
    {
        if (!hit.Other.HasComponent<Enemy>() && hit.Other.GetComponent<Fighter>()?.State != "Roll")
        {
            hit.Other.Send(new Blow(Side.Enemy, damage, Transform.Forward * 3));
            Entity.Destroy();
        }
    }
}

/// <summary>Throws all that is near into the air, once.</summary>
public sealed class Blast : Behaviour
{
    [SerializeField] Side side;
    [SerializeField] int damage = 30;
    [SerializeField] float radius = 3;

    public override void Start() =>
        Blow.Deal(side, damage, Transform.WorldPosition, Transform.WorldPosition, radius, push: 6, lift: 7);
}

/// <summary>A ring that runs along the ground as its entity grows. Jump over it.</summary>
public sealed class Shockwave : Behaviour
{
    [SerializeField] int damage = 15;

    /// <summary>How far the ring has yet to go to a point. It is negative once it has passed.</summary>
    public float GapTo(Vector3 point) => Vector3.Distance(point, Transform.WorldPosition) - Transform.LocalScale.X;

    public override void Update(float dt)
    {
        Fighter hero = Level.Current!.Hero.Fighter;
        Vector3 away = hero.Position - Transform.WorldPosition;
        if (GapTo(hero.Position) is > -0.4f and < 0.1f && hero.GetComponent<CharacterController>()!.IsGrounded)
        {
            hero.Entity.Send(new Blow(Side.Enemy, damage, away / MathF.Max(away.Length(), 0.1f) * 5 + Vector3.UnitY * 5));
        }
    }
}

/// <summary>A state behaviour, which Knight.json names: it shows on the ground where an enemy's attack will land.</summary>
public sealed class Telegraph : AniBehaviour
{
    public override void Enter() => Show(true);

    public override void Exit() => Show(false);

    void Show(bool shown)
    {
        if (Entity.FindChild("Warning") is { IsAlive: true } warning)
        {
            warning.SetEnabled(shown);
        }
    }
}
