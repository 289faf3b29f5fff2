using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics.X86;

namespace CreatorEngine.Hosting;

// Ticks one node of many agents in a row.
internal sealed unsafe partial class TreeModule
{
    uint batchCursor;

    [MethodImpl(MethodImplOptions.NoInlining)]
    void TickBatch(uint call, NodeArguments* arguments)
    {
        uint single = call - (NodeOperation.TickBatch - NodeOperation.Tick);
        NodeKind kind = agents[arguments->Instance]![call >> 8].Kind;
        PrefetchNodes(new ReadOnlySpan<uint>(arguments->Batch.Instances, (int)arguments->Batch.Count), call >> 8);
        for (batchCursor = 0; batchCursor < arguments->Batch.Count; batchCursor++)
        {
            request = single;
            try
            {
                if (kind == NodeKind.Condition)
                {
                    TickFromCursor<CheckCall>(single, arguments);
                }
                else if ((NodeOperation)single == NodeOperation.StartAndTick)
                {
                    TickFromCursor<StartCall>(single, arguments);
                }
                else
                {
                    TickFromCursor<TickCall>(single, arguments);
                }
                break;
            }
            catch (Exception problem)
            {
                ReportFault(problem);
                arguments->Batch.Results[batchCursor] = (byte)NodeStatus.Failure;
            }
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    void TickFromCursor<TCall>(uint call, NodeArguments* arguments) where TCall : struct, INodeCall
    {
        ref BTNode[]? all = ref MemoryMarshal.GetArrayDataReference(agents);
        uint* instances = arguments->Batch.Instances;
        (nuint count, nuint script) = (arguments->Batch.Count, call >> 8);
        for (nuint i = batchCursor; i < count; i++)
        {
            batchCursor = (uint)i;
            BTNode node = NodeOf(ref all, instance = instances[i], script);
            arguments->Batch.Results[i] = node.Kind == TCall.Kind && !node.HasFaulted() ? TCall.Call(this, node, arguments->Dt) : CallOther(node, arguments);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    void PrefetchNodes(ReadOnlySpan<uint> instances, nuint script)
    {
        ref BTNode[]? all = ref MemoryMarshal.GetArrayDataReference(agents);
        foreach (uint agent in Sse.IsSupported ? instances : [])
        {
            byte* node = (byte*)Unsafe.As<BTNode, nint>(ref NodeOf(ref all, agent, script));
            Sse.Prefetch0(node);
            Sse.Prefetch0(node + 40);
        }
    }

    /// <summary>Without checks: every agent of a batch has all its nodes.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static ref BTNode NodeOf(ref BTNode[]? all, uint agent, nuint script) =>
        ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(Unsafe.Add(ref all, agent)!), script);

    [MethodImpl(MethodImplOptions.NoInlining)]
    byte CallOther(BTNode node, NodeArguments* arguments) =>
        node.HasFaulted() ? (byte)NodeStatus.Failure : (byte)Call(node, (NodeOperation)request, arguments).Code;

    interface INodeCall
    {
        static abstract NodeKind Kind { get; }

        static abstract byte Call(TreeModule module, BTNode node, float dt);
    }

    struct CheckCall : INodeCall
    {
        public static NodeKind Kind => NodeKind.Condition;

        public static byte Call(TreeModule module, BTNode node, float dt) =>
            Unsafe.As<ConditionNode>(node).ConditionCheck(dt, node.Board!) ? (byte)NodeStatus.Success : (byte)NodeStatus.Failure;
    }

    struct TickCall : INodeCall
    {
        public static NodeKind Kind => NodeKind.Action;

        public static byte Call(TreeModule module, BTNode node, float dt) => (byte)((Flow)Unsafe.As<ActionNode>(node).Tick(dt, node.Board!)).Code;
    }

    struct StartCall : INodeCall
    {
        public static NodeKind Kind => NodeKind.Action;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static byte Call(TreeModule module, BTNode node, float dt)
        {
            module.starting = true;
            Unsafe.As<ActionNode>(node).OnStart(node.Board!);
            module.starting = false;
            return TickCall.Call(module, node, dt);
        }
    }
}
