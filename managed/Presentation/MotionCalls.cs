namespace CreatorEngine.Hosting;

/// <summary>The native side of teleports.</summary>
internal static unsafe class MotionCalls
{
    [HostFunction] internal static delegate* unmanaged<nint, Entity, void> MarkTeleported;

    public static void Teleported(Entity entity) => MarkTeleported(WorldBridge.Current.Address, entity);
}
