using CreatorEngine.Hosting;

namespace CreatorEngine;

[HostComponent]
public sealed partial class TallyCounter : NativeComponent
{
    public partial int Step { get; set; }

    public partial string Label { get; set; }

    [HostFunction]
    public partial void Count();
}

public static unsafe class Tally
{
    [HostFunction] internal static delegate* unmanaged[SuppressGCTransition]<nint, long> ReadTotal;

    public static long Total => ReadTotal(WorldBridge.Current.Address);

    /// <summary>The score after this frame's <c>Update</c>.</summary>
    public static Round LastRound => WorldBridge.Current.Module<TallyModule>().LastRound;
}

[HostRecord]
public readonly record struct Round(long Total, ulong Counts);

[HostModule]
internal sealed unsafe class TallyModule : ScriptModule
{
    [HostFunction] internal static delegate* unmanaged<nint, uint, void> Connect;

    public TallyModule(WorldBridge world, uint firstOperation) => Connect(world.Address, firstOperation);

    public Round LastRound { get; private set; }

    public override void Perform(in ScriptCall call) => LastRound = *(Round*)call.Event.Data;
}
