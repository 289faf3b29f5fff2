namespace Arena;

/// <summary>A trigger that leads to the next scene, behind a door that sinks into the ground.</summary>
public sealed class Gate : Behaviour
{
    [SerializeField] Entity door;
    [SerializeField] string next = "";

    public bool IsOpen { get; private set; }

    public async void Open()
    {
        Game.Current.Tell("The gate opens.");
        Game.Current.Display.Announce("The gate opens");
        Sound.Play("Gate");
        await Scope.MoveTo(door.Transform, door.Transform.LocalPosition - Vector3.UnitY * 3.2f, 1.5f, Ease.InQuad);
        door.SetEnabled(false);
        IsOpen = true;
    }

    public override void OnTriggerStay(in Collision hit)
    {
        if (IsOpen && hit.Other.HasComponent<Hero>())
        {
            Scene.Load(next);
        }
    }
}
