namespace Arena;

/// <summary>The hero's own moves, for the player or, until there is one, for Trees/Autopilot.xml.</summary>
public sealed class Hero : Behaviour
{
    [SerializeField] float speed = 6;
    [SerializeField] float jumpSpeed = 8.8f;
    [SerializeField] float slamSeconds = 5;
    [SerializeField] float rollSeconds = 0.8f;

    CharacterController body = null!;
    float sinceRoll = 10;
    // A press that comes a little early, or is over within a frame, still gets its swing.
    float strikeWantedFor;

    public Fighter Fighter { get; private set; } = null!;

    /// <summary>A slam is ready at 1.</summary>
    public float SlamCharge { get; private set; } = 1;

    public Fighter? NearestEnemy => Level.Current!.Enemies.MinBy(enemy => enemy.DistanceTo(Entity));

    public override void Awake()
    {
        Fighter = GetComponent<Fighter>()!;
        body = GetComponent<CharacterController>()!;
        Fighter.Died += () => Level.Current!.End(won: false);
        Fighter.Hurt += () =>
        {
            Game.Current.Streak = 0;
            Input.Rumble(0.7f, 0.3f, 0.2f);
        };
    }

    public override void Start() => Game.Current.Boons.ForEach(Take);

    public void Take(Boon boon)
    {
        speed += boon.speed;
        slamSeconds = MathF.Max(slamSeconds + boon.slamSeconds, 1);
        Fighter.Damage += boon.damage;
        Fighter.Reach += boon.reach;
        Fighter.SwingSpeed += boon.swingSpeed;
        Fighter.Missile = boon.slam ?? Fighter.Missile;
        Fighter.MaxHealth += boon.health;
        Fighter.Heal(boon.health);
    }

    public override void Update(float dt)
    {
        sinceRoll += dt;
        strikeWantedFor = dt > 0 && Input.WasPressed("Strike") ? 0.25f : strikeWantedFor - dt;
        SlamCharge = MathF.Min(SlamCharge + dt / slamSeconds, 1);
        GetComponent<NavAgent>()!.Speed = Fighter.IsFree ? speed : 0;
        if (dt > 0 && !Level.Current!.IsOver)
        {
            Obey();
        }
    }

    public bool Jump()
    {
        bool able = body.IsGrounded && Fighter.Perform("Jump", Fighter.Position);
        if (able)
        {
            body.Jump(jumpSpeed);
            Sound.Play("Jump");
        }
        return able;
    }

    public bool Roll(Vector3 way)
    {
        bool able = sinceRoll >= rollSeconds && Fighter.Perform("Roll", Fighter.Position + way);
        if (able)
        {
            sinceRoll = 0;
            body.ForceMove(Transform.Forward * speed * 1.6f, 0.38f);
            Sound.Play("Roll");
        }
        return able;
    }

    public bool Strike(Vector3 towards) => body.IsGrounded && Fighter.Perform("Attack", towards);

    public bool Slam()
    {
        bool able = !body.IsGrounded && SlamCharge >= 1 && Fighter.Perform("Slam", Fighter.Position);
        if (able)
        {
            SlamCharge = 0;
            body.Jump(-7);
        }
        return able;
    }

    void Obey()
    {
        Vector2 stick = Input.Vector("Move");
        Game.Current.HasPlayer |= stick != Vector2.Zero || Input.WasPressed("Strike") || Input.WasPressed("Jump");
        if (!Game.Current.HasPlayer)
        {
            return;
        }

        Fighter.DropOrders();
        Vector3 way = new(stick.X, 0, stick.Y);
        body.Move(Fighter.IsFree ? way * speed : Vector3.Zero);
        way = way == Vector3.Zero ? Transform.Forward : way;
        if (Input.WasPressed("Roll"))
        {
            Roll(way);
        }
        else if (Input.WasPressed("Jump"))
        {
            Jump();
        }
        else if (Input.WasPressed("Strike") && !body.IsGrounded)
        {
            Slam();
        }
        else if (Input.IsDown("Strike") || strikeWantedFor > 0)
        {
            // A swing finds the nearest enemy by itself.
            Vector3 aim = NearestEnemy is { } near && near.DistanceTo(Entity) < Fighter.Reach + 1 ? near.Position : Fighter.Position + way;
            strikeWantedFor = Strike(aim) ? 0 : strikeWantedFor;
        }
    }
}
