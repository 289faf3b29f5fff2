namespace Arena;

/// <summary>A knight's health and sword. A player or a tree gives the orders, and the animator times them.</summary>
public sealed class Fighter : Behaviour
{
    /// <summary>In a knight's own space.</summary>
    public static readonly Vector3 Overhead = new(0, 2, 0);

    [SerializeField] bool isHero;
    [SerializeField] int maxHealth = 100;
    [SerializeField] int damage = 10;
    [SerializeField] float reach = 1.8f;
    [SerializeField] float swingSpeed = 1;
    [SerializeField] bool staggers = true;
    [SerializeField] int bounty;

    Animator animator = null!;
    MeshRenderer mesh = null!;
    float flash;

    public Level Level { get; private set; } = null!;

    public Legs Legs { get; private set; } = null!;

    public int Health { get; private set; }

    public float HealthShare => (float)Health / maxHealth;

    public float Reach => reach;

    public int Bounty => bounty;

    public Vector3 Position => Transform.WorldPosition;

    /// <summary>Whether it can walk or start a swing.</summary>
    public bool IsFree => animator.CurrentState() == "Move";

    public bool IsSwinging => animator.CurrentState() == "Attack";

    public bool IsRolling => animator.CurrentState() == "Roll";

    public override void Awake()
    {
        animator = GetComponent<Animator>()!;
        mesh = GetComponent<MeshRenderer>()!;
        Legs = GetComponent<Legs>()!;
        Level = Level.Find();
        Level.Fighters.Add(this);
        Health = maxHealth;
        animator.SetFloat("SwingSpeed", swingSpeed);
    }

    public override void OnDestroy() => Level.Fighters.Remove(this);

    public override void LateUpdate(float dt)
    {
        flash = MathF.Max(flash - dt * 6, 0);
        mesh.Tint = Color.Lerp(Color.White, new Color(2.5f, 2, 2), flash);
        if (!isHero && Health > 0)
        {
            Hud.Bar(HealthShare, ScreenPlace.Over(Transform.TransformPoint(Overhead)), new(30 + maxHealth / 4, 6), Palette.Danger);
        }
    }

    public bool Opposes(Fighter other) => other.isHero != isHero;

    public Fighter? NearestEnemy(float range)
    {
        Fighter? nearest = null;
        foreach (Fighter other in Level.Fighters)
        {
            if (Opposes(other) && Ground.Distance(Position, other.Position) is var distance && distance < range)
            {
                (nearest, range) = (other, distance);
            }
        }
        return nearest;
    }

    /// <summary>Whether its sword would hit the other where they stand.</summary>
    public bool Covers(Fighter other) =>
        Opposes(other) && Ground.Distance(Position + Transform.Forward * reach / 2, other.Position) < reach / 2 + other.Legs.Radius;

    /// <summary>False if it is busy.</summary>
    public bool Attack(Vector3 point)
    {
        if (IsFree)
        {
            Legs.Face(point);
            animator.SetTrigger("Attack");
        }
        return IsFree;
    }

    /// <summary>A roll cuts a swing short, and no blow lands during it.</summary>
    public bool Roll(Vector3 direction)
    {
        bool able = Health > 0 && (IsFree || IsSwinging);
        if (able)
        {
            Legs.Face(Position + direction);
            animator.SetTrigger("Roll");
        }
        return able;
    }

    public void Heal(int amount)
    {
        Health = Math.Min(Health + amount, maxHealth);
        Popup.Show($"+{amount}", Entity, Palette.Health);
    }

    public void Shout(string text) => Popup.Show(text, Entity, Palette.Gold);

    public void Cheer() => animator.SetBool("Cheering", true);

    /// <summary>The Attack clip's event, as the blade comes round.</summary>
    public void Strike()
    {
        // A swing that was cut short still fades out, and may pass its event on the way.
        if (IsSwinging)
        {
            foreach (Fighter victim in Level.Fighters.FindAll(other => Covers(other) && !other.IsRolling))
            {
                victim.TakeBlow(this);
            }
        }
    }

    void TakeBlow(Fighter attacker)
    {
        Health = Math.Max(Health - attacker.damage, 0);
        flash = 1;
        Popup.Show($"{attacker.damage}", Entity, isHero ? Palette.Danger : Color.White);
        Particle.Burst("Spark", animator.GetBoneMatrix("Chest").Translation, 7);
        Camera.Main?.Entity.GetComponent<FollowCamera>()?.Shake(isHero ? 0.25f : 0.08f);
        if (Health == 0)
        {
            Die();
        }
        else if (staggers && !IsSwinging)
        {
            Legs.Shove(Ground.Direction(attacker.Position, Position) * 5);
            animator.SetTrigger("Hurt");
        }
    }

    void Die()
    {
        animator.SetBool("Dead", true);
        GetComponent<BehaviorTree>()!.Enabled = false;
        Legs.Enabled = false;
        Level.Remove(this);
        Vanish();
    }

    async void Vanish()
    {
        if (isHero || Health > 0)
        {
            return;
        }
        await Scope.Delay(1.5f);
        Particle.Burst("Dust", Position, 10);
        if (Random.Chance(0.5f))
        {
            Prefab.Load("Potion").Instantiate(Position);
        }
        Entity.Destroy();
    }
}
