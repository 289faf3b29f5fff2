namespace Arena;

/// <summary>A circle on the ground that fighters cannot enter.</summary>
public sealed class Obstacle : Behaviour
{
    [SerializeField] float radius = 0.5f;

    public float Radius => radius;

    public Vector3 Position => Transform.WorldPosition;

    public override void Awake() => Level.Find().Obstacles.Add(this);
}
