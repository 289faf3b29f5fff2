namespace Arena;

/// <summary>Once opened, its door sinks into the ground.</summary>
public sealed class Gate : Behaviour
{
    [SerializeField] Entity door;
    [SerializeField] float depth = 2.45f;

    public bool IsOpen { get; set; }

    public override void Update(float dt)
    {
        if (IsOpen && door.Transform.LocalPosition.Y > -depth)
        {
            door.Transform.LocalPosition -= Vector3.UnitY * 2 * dt;
        }
    }
}
