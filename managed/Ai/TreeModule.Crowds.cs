using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics.X86;

namespace CreatorEngine.Hosting;

// The loops that serve many agents for one request. They have no handlers, which would keep variables out of registers.
internal sealed unsafe partial class TreeModule
{
    /// <summary>Records are fetched this many agents ahead, and what they point to half as many.</summary>
    const uint Lead = 24;

    /// <summary>An agent's own nodes were allocated straight after their array, and the collector keeps them so.</summary>
    const int OwnBytesANode = 64;
    const int MostOwnBytes = 640;

    /// <summary>The one whose node is being called, during <see cref="NodeOperation.Follow"/>. Otherwise null.</summary>
    Waypoint* passed;
    uint batchCursor;

    /// <summary>Agents' own blackboards lie far apart, so nodes that cannot keep one are given this.</summary>
    readonly BlackBoard lentBoard;

    /// <summary>For how many more agents their own are fetched, since a node has needed one.</summary>
    uint ownBoardsWanted;

    /// <summary>Calls the nodes along the executor's links, from one agent to the next, until only the executor can go on.</summary>
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    void Follow(NodeArguments* arguments)
    {
        Waypoint* at = passed = arguments->Waypoint;
        TreeAgent* agent = arguments->Agent;
        do
        {
            (SharedNode[] shared, BlackBoard lent) = (agents[instance].Shared!, lentBoard.LendTo(agent));
            do
            {
                passed = at;
                ref SharedNode node = ref shared[at->Request >> 8];
                BlackBoard board = node.NeedsAgent ? Introduce(node.Object!) : lent;
                // As branches, so that the processor guesses each result and runs ahead.
                if (node.Shortcut == Shortcut.Check)
                {
                    if (Unsafe.As<ConditionNode>(node.Object!).ConditionCheck(arguments->Dt, board))
                    {
                        at = Waypoint.After(at, NodeStatus.Success);
                    }
                    else
                    {
                        at = Waypoint.After(at, NodeStatus.Failure);
                    }
                    continue;
                }
                NodeStatus status = node.Shortcut == Shortcut.Tick ? Unsafe.As<ActionNode>(node.Object!).Tick(arguments->Dt, board) : TickLeaf(at->Request, arguments);
                if (status == NodeStatus.Success)
                {
                    at = Waypoint.After(at, NodeStatus.Success);
                }
                else
                {
                    at = Waypoint.After(at, (uint)status <= (uint)NodeStatus.Running ? status : NodeStatus.Failure);
                }
            }
            while (at->Kind == WaypointKind.Script);
            if (at != arguments->Crowd.Waypoints + agent->Rest && !TryRest(agent, at, arguments->Crowd.Waypoints))
            {
                StopAt(at, arguments);
                return;
            }
            at = BeginNextAgent(&arguments->Crowd, out agent);
            arguments->Dt = arguments->Crowd.Dt;
        }
        while (at != null);
        arguments->Waypoint = null;
    }

    /// <summary>Gives a shared object to the agent whose turn it is, and returns that agent's own blackboard.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    BlackBoard Introduce(BTNode shared)
    {
        ownBoardsWanted = 2 * Lead;
        ref AgentScripts scripts = ref agents[instance];
        WorldBridge.Lend(shared, scripts.Owner);
        return shared.Board = scripts.Board!;
    }

    void StopAt(Waypoint* reached, NodeArguments* arguments)
    {
        arguments->Waypoint = reached;
        arguments->Passed = passed;
        arguments->Instance = instance;
    }

    /// <summary>False unless it is a rest with the node words that the agent has.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static bool TryRest(TreeAgent* agent, Waypoint* reached, Waypoint* all)
    {
        if (reached->Kind != WaypointKind.Rest || reached->Words != all[agent->Rest].Words)
        {
            return false;
        }
        agent->Status = reached->Status;
        agent->Rest = (ushort)(reached - all);
        return true;
    }

    /// <summary>Gives its first waypoint, or null unless it is at a rest that leads to a script.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    Waypoint* BeginNextAgent(Crowd* crowd, out TreeAgent* agent)
    {
        for (uint position = crowd->Position; position < crowd->Count; crowd->Position = ++position)
        {
            uint* ids = crowd->Ids + position;
            if (Sse.IsSupported && position + Lead < crowd->Count)
            {
                Sse.Prefetch0(crowd->Records + ids[Lead]);
                Sse.Prefetch0((byte*)(crowd->Records + ids[Lead]) + sizeof(TreeAgent) - 1);
                Sse.Prefetch0(crowd->Records[ids[Lead / 2]].Cells.Words);
                Prefetch(ids[Lead], ids[Lead / 2]);
            }
            TreeAgent* next = agent = crowd->Records + *ids;
            if (next->Flags == TreeAgent.Released)
            {
                continue;
            }
            Waypoint* first = Waypoint.After(crowd->Waypoints + next->Rest, NodeStatus.Success);
            if (next->Flags != 0 || first->Kind != WaypointKind.Script || ticking[next->Component.Index] == 0)
            {
                return null;
            }
            (instance, crowd->Position) = (*ids, position + 1);
            ++*crowd->Ticks;
            return first;
        }
        agent = null;
        return null;
    }

    /// <summary>Fetches the references of one agent, and follows those of another. An address that goes stale does no harm.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void Prefetch(uint later, uint sooner)
    {
        AgentScripts[] all = agents;
        if (later < (uint)all.Length && sooner < (uint)all.Length)
        {
            byte* entry = (byte*)Unsafe.AsPointer(ref all[later]);
            Sse.Prefetch0(entry);
            Sse.Prefetch0(entry + 16);
            if (ownBoardsWanted == 0)
            {
                return;
            }
            ownBoardsWanted--;
            ref AgentScripts scripts = ref all[sooner];
            byte* board = (byte*)Unsafe.As<BlackBoard?, nint>(ref scripts.Board);
            Sse.Prefetch0(board);
            Sse.Prefetch0(board + 32);
            if (scripts.Own is not null)
            {
                byte* own = (byte*)Unsafe.As<BTNode?[]?, nint>(ref scripts.Own);
                for (int offset = Math.Min(scripts.Shared!.Length * OwnBytesANode, MostOwnBytes); offset >= 0; offset -= 64)
                {
                    Sse.Prefetch0(own + offset);
                }
            }
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    NodeStatus TickLeaf(uint call, NodeArguments* arguments) => (NodeStatus)Call(call, arguments).Code;

    [MethodImpl(MethodImplOptions.NoInlining)]
    void TickBatch(uint call, NodeArguments* arguments)
    {
        uint single = call - (NodeOperation.TickBatch - NodeOperation.Tick);
        for (batchCursor = 0; batchCursor < arguments->Batch.Count; batchCursor++)
        {
            request = single;
            try
            {
                TickFromCursor(single, arguments);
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
    void TickFromCursor(uint call, NodeArguments* arguments)
    {
        uint* instances = arguments->Batch.Instances;
        for (uint i = batchCursor, count = arguments->Batch.Count; i < count; i++)
        {
            batchCursor = i;
            ref SharedNode node = ref agents[instance = instances[i]].Shared![call >> 8];
            BlackBoard board = node.NeedsAgent ? Introduce(node.Object!) : lentBoard.LendTo((TreeAgent*)arguments->Batch.Records + instances[i]);
            if (Sse.IsSupported && node.Object is null && i + Lead < count && agents[instances[i + Lead]].Own is { } later)
            {
                Sse.Prefetch0((byte*)Unsafe.As<BTNode?, nint>(ref later[call >> 8]) + 32);
            }
            if (node.Shortcut == Shortcut.Check)
            {
                // Without a branch, which is the point of a batch.
                bool holds = Unsafe.As<ConditionNode>(node.Object!).ConditionCheck(arguments->Dt, board);
                arguments->Batch.Results[i] = Unsafe.BitCast<bool, byte>(!holds);
            }
            else
            {
                Flow flow = node.Shortcut == Shortcut.Tick ? Unsafe.As<ActionNode>(node.Object!).Tick(arguments->Dt, board) : TickLeaf(call, arguments);
                arguments->Batch.Results[i] = (byte)flow.Code;
            }
        }
    }
}
