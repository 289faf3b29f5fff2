using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>The component that plays a behaviour tree.</summary>
public sealed unsafe class BehaviorTree : NativeComponent
{
    BlackBoard? board;

    internal BehaviorTree() { }

    /// <summary>It exists even if the tree could not be built, and outlives reloads of scripts and files.</summary>
    public BlackBoard BlackBoard => board ??= OpenBoard();

    /// <summary>What the root last returned. Null before the first tick.</summary>
    public NodeStatus? Status => Agent->Status == TreeAgent.NeverTicked ? null : (NodeStatus)Agent->Status;

    /// <summary>The tree ticks every n-th frame, staggered among agents, and is given the time that has passed.</summary>
    public int TickInterval
    {
        get => TreeCalls.ReadInterval(Module.System, this.NativeInstance());
        set
        {
            ArgumentOutOfRangeException.ThrowIfLessThan(value, 1);
            ArgumentOutOfRangeException.ThrowIfGreaterThan(value, ushort.MaxValue);
            TreeCalls.WriteInterval(Module.System, this.NativeInstance(), value);
        }
    }

    /// <summary>
    /// Lets it tick together with the other batched agents of its tree, node by node, which is faster.
    /// Its own nodes are called as before, but another agent's may be called between two of them.
    /// </summary>
    public bool Batched
    {
        get => TreeCalls.IsBatched(Agent) != 0;
        set => TreeCalls.SetBatched(Agent, value ? (byte)1 : (byte)0);
    }

    /// <summary>The .bt or .xml file that it plays. A change aborts what is running before the next tick.</summary>
    public string TreeName
    {
        get => ReadName(0);
        set => WriteName(0, value);
    }

    /// <summary>The .blackboard file that it starts from. Through a change, it keeps the values that were written.</summary>
    public string BlackBoardName
    {
        get => ReadName(1);
        set => WriteName(1, value);
    }

    TreeModule Module => this.RequireWorld().Module<TreeModule>();

    TreeAgent* Agent => TreeCalls.Agent(Module.System, this.NativeInstance());

    /// <summary>Before the next tick, aborts what is running and makes every node anew. The blackboard stays.</summary>
    public void Restart() => TreeCalls.Restart(Agent);

    BlackBoard OpenBoard()
    {
        WorldBridge world = this.RequireWorld();
        TreeAgent* agent = Agent;
        world.NoteHot(agent);
        world.NoteHot(agent->Cells.Words);
        return Module.BoardOf(agent, this.NativeInstance());
    }

    string ReadName(byte ofBlackboard)
    {
        NativeText name;
        TreeCalls.ReadName(Module.System, this.NativeInstance(), ofBlackboard, &name);
        return WorldBridge.Current.Read(name);
    }

    void WriteName(byte ofBlackboard, string name)
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        TreeCalls.WriteName(Module.System, this.NativeInstance(), ofBlackboard, text.Text);
    }
}
