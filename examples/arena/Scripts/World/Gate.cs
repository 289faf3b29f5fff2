namespace Arena;

public sealed class Gate : Behaviour
{
    [SerializeField] private Entity door;

    /// <summary>Sinks the door into the ground, over a second or so.</summary>
    public async void Open()
    {
        while (door.Transform.LocalPosition.Y > -2.45f)
        {
            door.Transform.LocalPosition -= Vector3.UnitY * 2 * Time.DeltaTime;
            await Scope.NextFrame();
        }
    }
}
