namespace Arena;

/// <summary>A knight's health and weapons. A player or a tree gives the orders, and the animator times them.</summary>
[RequireComponent(typeof(CharacterController))]
public sealed class Fighter : Behaviour, IReceiver<Blow>
{
    [SerializeField] Side side = Side.Enemy;
    [SerializeField, Tooltip("Weaker pushes do not move it.")] float poise;
    [SerializeField, Tooltip("Seconds in which no second blow lands.")] float grace;
    [SerializeField, Range(0, 1), Tooltip("The share of a keg's damage that it takes.")] float blastShare = 1;
    [SerializeField] Prefab? slash;
    [SerializeField] Prefab? wound;

    Animator animator = null!;
    CharacterController body = null!;
    float sinceHurt = 10;

    public event Action? Hurt;

    public event Action? Died;

    [field: SerializeField] public int MaxHealth { get; set; } = 50;

    [field: SerializeField] public int Damage { get; set; } = 10;

    [field: SerializeField] public float Reach { get; set; } = 1.8f;

    [field: SerializeField] public float SwingSpeed { get; set; } = 1;

    /// <summary>What the Shoot and Slam moves let loose.</summary>
    [field: SerializeField] public Prefab? Missile { get; set; }

    public int Health { get; private set; }

    public float HealthShare => (float)Health / MaxHealth;

    /// <summary>The animator's state: see Models/Knight.json.</summary>
    public string State => animator.CurrentState();

    public bool IsFree => Health > 0 && State is "Move" or "Air";

    public Vector3 Position => Transform.WorldPosition;

    public override void Awake()
    {
        animator = GetComponent<Animator>()!;
        body = GetComponent<CharacterController>()!;
        Health = MaxHealth;
    }

    public override void Update(float dt)
    {
        sinceHurt += dt;
        GetComponent<MeshRenderer>()!.Tint = Color.Lerp(new Color(3, 2.4f, 2.4f), Color.White, MathF.Min(sinceHurt * 6, 1));
        animator.SetFloat("Speed", (body.Velocity with { Y = 0 }).Length() / Transform.LocalScale.Y);
        animator.SetFloat("SwingSpeed", SwingSpeed);
        animator.SetBool("Airborne", !body.IsGrounded);
    }

    public float DistanceTo(Entity other) => Vector3.Distance(Position, other.Transform.WorldPosition);

    /// <summary>Turns to a point and starts a move, by its trigger. False if it is busy, but a roll or a jump cuts a swing short.</summary>
    public bool Perform(string move, Vector3 towards)
    {
        if (!IsFree && (move, State) is not ("Roll" or "Jump", "Attack"))
        {
            return false;
        }
        Transform.LookAt(towards with { Y = Position.Y });
        animator.SetTrigger(move);
        return true;
    }

    public void Heal(int amount)
    {
        int before = Health;
        Health = Health == 0 ? 0 : Math.Min(Health + Math.Max(amount, 0), MaxHealth);
        if (Health > before)
        {
            Popup.Show($"+{Health - before}", Position, Palette.Health);
        }
    }

    public void Cheer()
    {
        DropOrders();
        animator.SetBool("Cheering", true);
    }

    /// <summary>Switches its tree and its agent off, and stands still.</summary>
    public void DropOrders()
    {
        GetComponent<BehaviorTree>()!.Enabled = false;
        GetComponent<NavAgent>()!.Enabled = false;
        body.Move(Vector3.Zero);
    }

    /// <summary>The Attack clip's event. A swing that was cut short still fades out, and may pass it on the way.</summary>
    public void Strike()
    {
        if (State == "Attack")
        {
            float reach = Reach * Transform.LocalScale.Y;
            Vector3 chest = Position + Vector3.UnitY * 0.8f;
            slash?.Instantiate(chest, Transform.WorldRotation).Transform.LocalScale = new(reach);
            Blow.Deal(side, Damage, Position, chest + Transform.Forward * reach * 0.45f, reach * 0.55f, push: 5);
        }
    }

    /// <summary>The event of the Shoot and Slam clips.</summary>
    public void Release()
    {
        if (State is "Shoot" or "Slam")
        {
            Missile?.Instantiate(Position + Transform.Forward * 0.7f, Transform.WorldRotation);
        }
    }

    public void Receive(in Blow blow)
    {
        if (blow.From == side || Health == 0 || State is "Roll" or "Cheer" || sinceHurt < grace)
        {
            return;
        }
        sinceHurt = 0;
        int damage = (int)(blow.Damage * (blow.From == Side.Nobody ? blastShare : 1));
        Health = Math.Max(Health - damage, 0);
        wound?.Instantiate(animator.GetBoneMatrix("Chest").Translation);
        Popup.Show($"{damage}", Position, side == Side.Hero ? Palette.Danger : Color.White);
        Hurt?.Invoke();

        bool lifts = blow.Push.Y > 0;
        if (Health == 0 || (blow.Push.Length() > poise && (lifts || IsFree)))
        {
            body.ForceMove(blow.Push with { Y = 0 }, lifts ? 0.35f : 0.12f);
            body.Jump(blow.Push.Y);
            animator.CrossFade(Health == 0 ? "Die" : "Hurt", 0.05f);
        }
        if (Health == 0)
        {
            DropOrders();
            Died?.Invoke();
        }
    }
}
