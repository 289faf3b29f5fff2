namespace CreatorEngine.Hosting;

[HostModule]
internal sealed class PresentationModule : ScriptModule
{
    public PresentationModule(WorldBridge world)
    {
        world.AddView("CameraComponent", static () => new Camera());
        world.AddView("LightComponent", static () => new Light());
        world.AddView("MeshRenderer", static () => new MeshRenderer());
        world.AddView("ShapeRenderer", static () => new ShapeRenderer());
        world.AddView("PlayerInputComponent", static () => new PlayerInput());
    }
}
