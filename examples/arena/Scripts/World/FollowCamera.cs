namespace Arena;

/// <summary>Trails the hero, leaning towards the middle so that the walls stay in the picture.</summary>
public sealed class FollowCamera : Behaviour
{
    [SerializeField] float distance = 17;

    Level level = null!;
    Vector3 focus;
    float tremor;

    Vector3 Target => level.Hero.Position * new Vector3(0.55f, 0, 0.6f) + Vector3.UnitY * 0.5f;

    public override void Start()
    {
        level = Level.Find();
        focus = Target;
    }

    public void Shake(float metres) => tremor = MathF.Max(tremor, metres);

    public override void LateUpdate(float dt)
    {
        focus = Vector3.Lerp(focus, Target, Ground.Ease(4, dt));
        tremor = MathF.Max(tremor - dt, 0);
        Vector3 shake = new Vector3(MathF.Sin(tremor * 150), MathF.Cos(tremor * 110), 0) * tremor;
        Transform.WorldPosition = focus - Transform.Forward * distance + shake;
    }
}
