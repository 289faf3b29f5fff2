namespace CreatorEngine.Hosting;

/// <summary>The native side of trees and blackboards.</summary>
internal static unsafe class TreeCalls
{
    public static readonly delegate* unmanaged<nint, nint> System =
        (delegate* unmanaged<nint, nint>)Boundary.Function("trees.system");
    public static readonly delegate* unmanaged<nint, NativeText, void> Define =
        (delegate* unmanaged<nint, NativeText, void>)Boundary.Function("trees.define");
    public static readonly delegate* unmanaged<nint, uint, uint, uint> Resume =
        (delegate* unmanaged<nint, uint, uint, uint>)Boundary.Function("trees.resume");
    public static readonly delegate* unmanaged[SuppressGCTransition]<TreeAgent*, uint> PlanSerial =
        (delegate* unmanaged[SuppressGCTransition]<TreeAgent*, uint>)Boundary.Function("trees.plan_serial");
    public static readonly delegate* unmanaged[SuppressGCTransition]<TreeAgent*, int, ScriptNodeRecord*, byte> DescribeNode =
        (delegate* unmanaged[SuppressGCTransition]<TreeAgent*, int, ScriptNodeRecord*, byte>)Boundary.Function("trees.describe_node");
    public static readonly delegate* unmanaged[SuppressGCTransition]<TreeAgent*, int, int, byte> IsChildRunning =
        (delegate* unmanaged[SuppressGCTransition]<TreeAgent*, int, int, byte>)Boundary.Function("trees.is_child_running");
    public static readonly delegate* unmanaged<TreeAgent*, BoundPort*, Cell*, void> ReadPort =
        (delegate* unmanaged<TreeAgent*, BoundPort*, Cell*, void>)Boundary.Function("trees.read_port");
    public static readonly delegate* unmanaged<TreeAgent*, BoundPort*, Cell*, void> WritePort =
        (delegate* unmanaged<TreeAgent*, BoundPort*, Cell*, void>)Boundary.Function("trees.write_port");
    public static readonly delegate* unmanaged<TreeAgent*, uint, NativeText, BlackBoardType, Cell*, void> ReadKey =
        (delegate* unmanaged<TreeAgent*, uint, NativeText, BlackBoardType, Cell*, void>)Boundary.Function("trees.read_key");
    public static readonly delegate* unmanaged<TreeAgent*, uint, NativeText, Cell*, void> WriteKey =
        (delegate* unmanaged<TreeAgent*, uint, NativeText, Cell*, void>)Boundary.Function("trees.write_key");
    public static readonly delegate* unmanaged<TreeAgent*, uint, NativeText**, int> ListKeys =
        (delegate* unmanaged<TreeAgent*, uint, NativeText**, int>)Boundary.Function("trees.list_keys");
    public static readonly delegate* unmanaged<nint, uint*> StringEpoch =
        (delegate* unmanaged<nint, uint*>)Boundary.Function("trees.string_epoch");
    public static readonly delegate* unmanaged<nint, NativeText, uint> Intern =
        (delegate* unmanaged<nint, NativeText, uint>)Boundary.Function("trees.intern");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, uint, NativeText*, void> ReadString =
        (delegate* unmanaged[SuppressGCTransition]<nint, uint, NativeText*, void>)Boundary.Function("trees.read_string");
    public static readonly delegate* unmanaged[SuppressGCTransition]<nint, uint, TreeAgent*> Agent =
        (delegate* unmanaged[SuppressGCTransition]<nint, uint, TreeAgent*>)Boundary.Function("trees.agent");
    public static readonly delegate* unmanaged[SuppressGCTransition]<TreeAgent*, void> Restart =
        (delegate* unmanaged[SuppressGCTransition]<TreeAgent*, void>)Boundary.Function("trees.restart");
    public static readonly delegate* unmanaged<TreeAgent*, byte> IsBatched =
        (delegate* unmanaged<TreeAgent*, byte>)Boundary.Function("trees.is_batched");
    public static readonly delegate* unmanaged<TreeAgent*, byte, void> SetBatched =
        (delegate* unmanaged<TreeAgent*, byte, void>)Boundary.Function("trees.set_batched");
    public static readonly delegate* unmanaged<nint, uint, int> ReadInterval =
        (delegate* unmanaged<nint, uint, int>)Boundary.Function("trees.read_interval");
    public static readonly delegate* unmanaged<nint, uint, int, void> WriteInterval =
        (delegate* unmanaged<nint, uint, int, void>)Boundary.Function("trees.write_interval");
    public static readonly delegate* unmanaged<nint, uint, byte, NativeText*, void> ReadName =
        (delegate* unmanaged<nint, uint, byte, NativeText*, void>)Boundary.Function("trees.read_name");
    public static readonly delegate* unmanaged<nint, uint, byte, NativeText, void> WriteName =
        (delegate* unmanaged<nint, uint, byte, NativeText, void>)Boundary.Function("trees.write_name");

    public static void CheckRecords()
    {
        TreeRun run = default;
        Boundary.CheckRecord("TreeRun", &run, &run.Executor, &run.Arguments, &run.First);
        NodeArguments call = default;
        Boundary.CheckRecord("NodeArguments", &call, &call.Agent, &call.Instance, &call.Dt, &call.Child, &call.Status, &call.Upcoming,
            &call.BatchInstances, &call.BatchResults, &call.BatchCount, &call.BatchRecords);
        TreeAgent agent = default;
        Boundary.CheckRecord("TreeAgent", &agent, &agent.Words, &agent.DirectSize, &agent.Keys, &agent.Component, &agent.Status);
        KeyTable table = default;
        Boundary.CheckRecord("KeyTable", &table, &table.Entries, &table.Mask, &table.ScriptPorts);
        KeyEntry entry = default;
        Boundary.CheckRecord("KeyEntry", &entry, &entry.Hash, &entry.Offset);
        Cell cell = default;
        Boundary.CheckRecord("Cell", &cell, &cell.Type, cell.Payload);
        BoundPort bound = default;
        Boundary.CheckRecord("BoundPort", &bound, &bound.Offset, &bound.Literal);
        PortRange range = default;
        Boundary.CheckRecord("PortRange", &range, &range.First, &range.Count);
        ScriptNodeRecord node = default;
        Boundary.CheckRecord("ScriptNode", &node, &node.Type, &node.Name, &node.Scope, &node.ChildCount);
    }
}
