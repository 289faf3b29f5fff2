using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics.X86;

namespace CreatorEngine.Hosting;

/// <summary>Owns the objects of C# tree nodes, and performs what the native executor asks of them.</summary>
[HostModule]
internal sealed unsafe partial class TreeModule : ScriptModule
{
    readonly WorldBridge world;
    readonly byte* ticking;

    // What is being performed, as numbers, which are cheaper to store than a reference.
    uint request;
    uint instance;
    bool starting;

    AnnouncedAgents announced;
    uint announcements;

    public TreeModule(WorldBridge world, uint firstOperation)
    {
        this.world = world;
        ticking = world.Ticking;
        lentBoard = new BlackBoard(world);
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
            (AgentScripts[] all, uint id, int node) = (agents, instance, RunningNode);
            AgentScripts scripts = id < all.Length ? all[id] : default;
            return (uint)node < scripts.Own?.Length && scripts.Own[node] is { } own ? own : (uint)node < scripts.Shared?.Length ? scripts.Shared[node].Object : null;
        }
    }

    public override uint Turn => instance;

    /// <summary>The request that a node is serving.</summary>
    uint RunningCall
    {
        get
        {
            Waypoint* point = passed;
            return point != null ? point->Request : request;
        }
    }

    /// <summary>Its number among its tree's scripts, or -1.</summary>
    int RunningNode => RunningCall is var call && (NodeOperation)call is > NodeOperation.None and < NodeOperation.Create ? (int)(call >> 8) : -1;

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
                if (passed != null)
                {
                    StopAt(Waypoint.After(passed, NodeStatus.Failure), run->Arguments);
                    passed = null;
                }
                request = TreeCalls.Resume(run->Executor, (uint)NodeStatus.Failure, 0);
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
                Announce(arguments->Upcoming);
            }
            Flow flow = NodeStatus.Failure;
            if ((NodeOperation)call < NodeOperation.Create)
            {
                flow = Call(call, arguments);
            }
            else
            {
                PerformOther(call, arguments);
            }
            request = 0;
            call = resume(executor, flow.Code, flow.Child);
        }
    }

    void PerformOther(uint call, NodeArguments* arguments)
    {
        switch ((NodeOperation)call)
        {
            case NodeOperation.Follow: Follow(arguments); break;
            case NodeOperation.Create: Create(arguments->Agent, instance); break;
            case NodeOperation.Release: Release(instance); break;
            default: TickBatch(call, arguments); break;
        }
        passed = null;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void Announce(uint upcoming)
    {
        if (Sse.IsSupported)
        {
            ref uint waiting = ref announced[(int)(announcements++ % AnnouncedAgents.Count)];
            Prefetch(upcoming, waiting);
            waiting = upcoming;
        }
    }

    /// <summary>It goes by the object's own kind, so no reload can make it call one as another.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    Flow Call(uint call, NodeArguments* arguments)
    {
        ownBoardsWanted = 2 * Lead;
        BTNode node = ObjectOf(instance, (int)(call >> 8));
        var operation = (NodeOperation)call;
        if (node.HasFaulted())
        {
            return NodeStatus.Failure;
        }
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
        Script? node = AnswerableScript;
        string doing = (NodeOperation)RunningCall switch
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
