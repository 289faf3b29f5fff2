namespace CreatorEngine.Hosting;

/// <summary>The native side of trees and blackboards.</summary>
internal static unsafe class TreeCalls
{
    [HostFunction] public static delegate* unmanaged<nint, uint, nint> Connect;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, void> Define;
    [HostFunction] public static delegate* unmanaged<nint, uint, uint, uint> Resume;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<TreeAgent*, uint> PlanSerial;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<TreeAgent*, uint, ScriptNodeRecord*, byte> DescribeNode;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<TreeAgent*, uint, uint, byte> IsChildRunning;
    [HostFunction] public static delegate* unmanaged<TreeAgent*, BoundPort*, Cell*, void> ReadPort;
    [HostFunction] public static delegate* unmanaged<TreeAgent*, BoundPort*, Cell*, void> WritePort;
    [HostFunction] public static delegate* unmanaged<TreeAgent*, uint, NativeText, BlackBoardType, Cell*, void> ReadKey;
    [HostFunction] public static delegate* unmanaged<TreeAgent*, uint, NativeText, Cell*, void> WriteKey;
    [HostFunction] public static delegate* unmanaged<TreeAgent*, uint, NativeText**, uint> ListKeys;
    [HostFunction] public static delegate* unmanaged<nint, uint*> StringEpoch;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, uint> Intern;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, uint, NativeText*, void> ReadString;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, uint, TreeAgent*> Agent;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, uint> InstanceCount;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<nint, ComponentRef, int> InstanceOf;
    [HostFunction] public static delegate* unmanaged[SuppressGCTransition]<TreeAgent*, void> Restart;
    [HostFunction] public static delegate* unmanaged<TreeAgent*, byte> IsBatched;
    [HostFunction] public static delegate* unmanaged<TreeAgent*, byte, void> SetBatched;
    [HostFunction] public static delegate* unmanaged<nint, uint, int> ReadInterval;
    [HostFunction] public static delegate* unmanaged<nint, uint, int, void> WriteInterval;
    [HostFunction] public static delegate* unmanaged<nint, uint, byte, NativeText*, void> ReadName;
    [HostFunction] public static delegate* unmanaged<nint, uint, byte, NativeText, void> WriteName;
}
