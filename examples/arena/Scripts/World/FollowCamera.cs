namespace Arena;

/// <summary>Trails the hero, leaning towards the middle so that the walls stay in the picture.</summary>
public sealed class FollowCamera : Behaviour
{
    [SerializeField] float distance = 20;

    Vector3 focus;
    float tremor;

    static Vector3 Target => Level.Current!.Hero.Fighter.Position * new Vector3(0.5f, 0, 0.6f) + new Vector3(0, 0.5f, 0.7f);

    public override void Start() => focus = Target;

    public void Shake(float metres) => tremor = MathF.Max(tremor, metres);

    public override void LateUpdate(float dt)
    {
        focus = Vector3.Lerp(focus, Target, 1 - MathF.Exp(-4 * dt));
        tremor = MathF.Max(tremor - dt, 0);
        Vector3 shake = new Vector3(MathF.Sin(tremor * 150), MathF.Cos(tremor * 110), 0) * tremor;
        Transform.WorldPosition = focus - Transform.Forward * distance + shake;
    }
}
