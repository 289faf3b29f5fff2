namespace Arena;

/// <summary>Moves a fighter over the ground, around obstacles and other fighters.</summary>
public sealed class Legs : Behaviour
{
    [SerializeField] float speed = 4;
    [SerializeField] float radius = 0.42f;

    Fighter fighter = null!;
    Animator animator = null!;
    Vector3 wish;
    Vector3 velocity;
    Quaternion facing;

    public float Radius => radius;

    public override void Awake()
    {
        fighter = GetComponent<Fighter>()!;
        animator = GetComponent<Animator>()!;
        facing = Transform.WorldRotation;
    }

    /// <summary>For one frame. A direction of length 1 is full speed.</summary>
    public void Move(Vector3 direction) => wish = direction;

    /// <summary>Moves towards a point for one frame, swerving past what stands in the way.</summary>
    public void Approach(Vector3 point, float pace = 1)
    {
        Vector3 here = fighter.Position;
        Vector3 heading = Ground.Direction(here, point);
        foreach (Obstacle obstacle in fighter.Level.Obstacles)
        {
            Vector3 towards = Ground.Direction(here, obstacle.Position);
            float gap = Ground.Distance(here, obstacle.Position) - obstacle.Radius - radius;
            if (gap < 0.7f && gap < Ground.Distance(here, point) - 0.5f && Vector3.Dot(heading, towards) > 0.3f)
            {
                Vector3 sideways = Vector3.Cross(Vector3.UnitY, towards);
                heading = Vector3.Dot(sideways, heading) < 0 ? -sideways : sideways;
            }
        }
        Move(heading * pace);
    }

    public void Face(Vector3 point)
    {
        Vector3 offset = Ground.Offset(fighter.Position, point);
        if (offset != Vector3.Zero)
        {
            facing = Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.Atan2(offset.X, offset.Z));
        }
    }

    /// <summary>Sets it going, whatever it is doing.</summary>
    public void Shove(Vector3 newVelocity) => velocity = newVelocity;

    public void Dash(float metresPerSecond) => Shove(Vector3.Transform(Vector3.UnitZ, facing) * metresPerSecond);

    public override void Update(float dt)
    {
        Vector3 step = fighter.IsFree ? wish : Vector3.Zero;
        wish = Vector3.Zero;
        Face(fighter.Position + step);
        velocity = Vector3.Lerp(velocity, step * speed, Ground.Ease(12, dt));
        Transform.WorldPosition = ClearOfOthers(fighter.Position + velocity * dt);
        Transform.WorldRotation = Quaternion.Slerp(Transform.WorldRotation, facing, Ground.Ease(18, dt));
        animator.SetFloat("Speed", velocity.Length() / Transform.LocalScale.Y);
    }

    /// <summary>The Run clip's event, as a foot comes down.</summary>
    public void Footfall() => Particle.Burst("Dust", fighter.Position + Vector3.UnitY * 0.1f, 1);

    Vector3 ClearOfOthers(Vector3 point)
    {
        foreach (Fighter other in fighter.Level.Fighters)
        {
            if (other != fighter && !fighter.IsRolling && !other.IsRolling)
            {
                point = Outside(point, other.Position, other.Legs.Radius);
            }
        }
        foreach (Obstacle obstacle in fighter.Level.Obstacles)
        {
            point = Outside(point, obstacle.Position, obstacle.Radius);
        }
        return fighter.Level.Confine(point, radius);
    }

    Vector3 Outside(Vector3 point, Vector3 center, float otherRadius) =>
        point + Ground.Direction(center, point) * MathF.Max(radius + otherRadius - Ground.Distance(center, point), 0);
}
