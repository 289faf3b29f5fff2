using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics.X86;

namespace CreatorEngine.Hosting;

/// <summary>Owns the objects of C# tree nodes, and performs what the native executor asks of them.</summary>
[HostModule]
internal sealed unsafe partial class TreeModule : ScriptModule
{
    const int PrefetchedBytes = 640;

    readonly WorldBridge world;

    /// <summary>By native instance, then by script node.</summary>
    BTNode[]?[] agents = [];

    // What is being performed, as numbers, which are cheaper to store than a reference.
    uint request;
    uint instance;
    bool starting;

    AnnouncedAgents announced;
    uint announcements;

    public TreeModule(WorldBridge world, uint firstOperation)
    {
        this.world = world;
        System = TreeCalls.Connect(world.Address, firstOperation);
        Strings = new BoardStrings(world, System);
        world.AddView("BehaviorTreeComponent", static () => new BehaviorTree());
    }

    public nint System { get; }
    public BoardStrings Strings { get; }

    public override Script? RunningScript
    {
        get
        {
            (BTNode[]?[] all, uint agent, uint call) = (agents, instance, request);
            BTNode[]? nodes = agent < all.Length ? all[agent] : null;
            return (NodeOperation)call is > NodeOperation.None and < NodeOperation.Create && call >> 8 < nodes?.Length ? nodes[call >> 8] : null;
        }
    }

    public override void Perform(in ScriptCall call)
    {
        var run = (TreeRun*)call.Event.Data;
        for (request = run->First; request != 0;)
        {
            try
            {
                Play(run->Executor, run->Arguments);
            }
            catch (Exception problem)
            {
                ReportFault(problem);
                request = TreeCalls.Resume(run->Executor, (uint)NodeStatus.Failure, 0);
            }
        }
    }

    public override void VisitScripts(Func<Script, Script> visit)
    {
        foreach (BTNode[]? nodes in agents)
        {
            for (int i = 0; i < nodes?.Length; i++)
            {
                nodes[i] = (BTNode)visit(nodes[i]);
            }
        }
    }

    /// <summary>It has no try block, inside which a native call would need a slower transition.</summary>
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    void Play(nint executor, NodeArguments* arguments)
    {
        delegate* unmanaged<nint, uint, uint, uint> resume = TreeCalls.Resume;
        for (uint call = request; call != 0; request = call)
        {
            if (instance != arguments->Instance)
            {
                instance = arguments->Instance;
                Prefetch(arguments->Upcoming);
            }
            Flow flow = NodeStatus.Failure;
            if ((NodeOperation)call >= NodeOperation.TickBatch)
            {
                TickBatch(call, arguments);
            }
            else if ((NodeOperation)call >= NodeOperation.Create)
            {
                CreateOrRelease((NodeOperation)call, arguments);
            }
            else if (agents[arguments->Instance]![call >> 8] is { } node && !node.HasFaulted())
            {
                flow = Call(node, (NodeOperation)call, arguments);
            }
            request = 0;
            call = resume(executor, flow.Code, flow.Child);
        }
    }

    /// <summary>An agent's blackboard and nodes were allocated straight after their array, and the collector keeps them so.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void Prefetch(uint upcoming)
    {
        if (Sse.IsSupported && upcoming < agents.Length)
        {
            // The reference to the array is fetched first, and followed a few agents later.
            Sse.Prefetch0(Unsafe.AsPointer(ref agents[upcoming]));
            ref uint waiting = ref announced[(int)(announcements++ % AnnouncedAgents.Count)];
            (upcoming, waiting) = (waiting, upcoming);
            byte* start = (byte*)Unsafe.As<BTNode[]?, nint>(ref agents[upcoming]);
            for (int offset = 0; start != null && offset < PrefetchedBytes; offset += 64)
            {
                Sse.Prefetch0(start + offset);
            }
        }
    }

    /// <summary>It goes by the object's own kind, so no reload can make it call one as another.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    Flow Call(BTNode node, NodeOperation operation, NodeArguments* arguments)
    {
        if (operation > NodeOperation.StartAndTick)
        {
            return Notify(node, operation, arguments);
        }
        if (node.Kind == NodeKind.Condition)
        {
            return Unsafe.As<ConditionNode>(node).ConditionCheck(arguments->Dt, node.Board!) ? NodeStatus.Success : NodeStatus.Failure;
        }
        if (node.Kind == NodeKind.Action)
        {
            if (operation == NodeOperation.StartAndTick)
            {
                starting = true;
                Unsafe.As<ActionNode>(node).OnStart(node.Board!);
                starting = false;
            }
            return Unsafe.As<ActionNode>(node).Tick(arguments->Dt, node.Board!);
        }
        return TickParent(node, operation, arguments->Dt);
    }

    Flow TickParent(BTNode node, NodeOperation operation, float dt)
    {
        if (node is ConditionDecoratorNode guard)
        {
            return guard.ConditionCheck(dt, node.Board!) ? NodeStatus.Success : NodeStatus.Failure;
        }
        if (node is not ParentNode parent)
        {
            return NodeStatus.Failure;
        }
        if (operation == NodeOperation.StartAndTick)
        {
            starting = true;
            parent.OnStart(node.Board!);
            starting = false;
        }
        return parent.Tick(dt, node.Board!);
    }

    static Flow Notify(BTNode node, NodeOperation operation, NodeArguments* arguments)
    {
        if (operation == NodeOperation.ChildReturned && node is ParentNode parent)
        {
            return parent.OnChildReturned((int)arguments->Child, (NodeStatus)arguments->Status, node.Board!);
        }
        if (operation == NodeOperation.Abort)
        {
            (node as ActionNode)?.OnAbort(node.Board!);
            (node as ParentNode)?.OnAbort(node.Board!);
        }
        return NodeStatus.Failure;
    }

    void ReportFault(Exception problem)
    {
        Script? node = RunningScript;
        string doing = (NodeOperation)request switch
        {
            NodeOperation.Abort => nameof(ActionNode.OnAbort),
            NodeOperation.ChildReturned => nameof(ParentNode.OnChildReturned),
            _ when starting => nameof(ActionNode.OnStart),
            _ => node is ConditionNode or ConditionDecoratorNode ? nameof(ConditionNode.ConditionCheck) : nameof(ActionNode.Tick),
        };
        (request, starting) = (0, false);
        world.ReportFault(problem, node, node is null ? "a tree" : doing);
    }

    [InlineArray(Count)]
    struct AnnouncedAgents
    {
        public const int Count = 8;

        uint first;
    }
}
