using System.ComponentModel;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>What a tick returns.</summary>
public enum NodeStatus
{
    Success,
    Failure,

    /// <summary>The kinds of a .bt file pass over a child that returns it. The others take it for Failure.</summary>
    Aborted,
    Running,

    /// <summary>The node takes no part, as a RunOnce that has run. From a leaf it counts as Failure.</summary>
    Skipped,
}

/// <summary>A node of a behaviour tree. As far as any code can tell, each tree instance has one object for each of its nodes.</summary>
public abstract unsafe class BTNode : Script
{
    [NotSaved]
    internal NodeKind Kind;

    /// <summary>Its number among the script nodes of its tree.</summary>
    [NotSaved]
    internal int Index;

    /// <summary>False during the constructor, and for a restored node that no tree has taken.</summary>
    [NotSaved]
    internal bool IsPlaced;

    /// <summary>That of the tree or subtree that it is in. Null during the constructor.</summary>
    internal BlackBoard? Board;

    private protected BTNode(NodeKind kind) => Kind = kind;

    /// <summary>The node's label in the file, or else its script's name.</summary>
    public string Name => !IsPlaced || this.IsRetired() ? GetType().Name : WorldBridge.Current.Read(Describe().Name);

    /// <summary>Its agent's record, after checking that the node is in a living tree.</summary>
    internal TreeAgent* Agent => IsPlaced && !this.IsRetired() ? Board!.Require() : ThrowOutsideTree(this);

    internal static TreeAgent* ThrowOutsideTree(BTNode? node) => throw new InvalidOperationException(node is not null && node.IsRetired()
        ? $"this {node.GetType().Name} is no longer part of a tree"
        : "a node has no ports or children until its constructor has returned; use them in OnStart or Tick");

    [EditorBrowsable(EditorBrowsableState.Never)]
    protected sealed override Script CreatePlaceholder(string className) => new MissingNode(className);

    [EditorBrowsable(EditorBrowsableState.Never)]
    protected sealed override void TakePlaceOf(Script old)
    {
        base.TakePlaceOf(old);
        (Index, Board, IsPlaced) = (((BTNode)old).Index, ((BTNode)old).Board, ((BTNode)old).IsPlaced);
    }

    private protected ScriptNodeRecord Describe()
    {
        ScriptNodeRecord record = default;
        _ = TreeCalls.DescribeNode(Agent, (uint)Index, &record);
        return record;
    }
}

/// <summary>A leaf that does something, for one tick or many.</summary>
public abstract class ActionNode() : BTNode(NodeKind.Action)
{
    /// <summary>Called before each tick that does not follow Running.</summary>
    public virtual void OnStart(BlackBoard blackBoard) { }

    /// <param name="deltaTime">Game seconds since the tree's last tick.</param>
    public abstract NodeStatus Tick(float deltaTime, BlackBoard blackBoard);

    /// <summary>Called once when the node is cut off after it returned Running.</summary>
    public virtual void OnAbort(BlackBoard blackBoard) { }
}

/// <summary>A leaf that succeeds if its condition holds.</summary>
public abstract class ConditionNode() : BTNode(NodeKind.Condition)
{
    /// <summary>Whether it holds. The time is the game seconds since the tree's last tick.</summary>
    public abstract bool ConditionCheck(float deltaTime, BlackBoard blackBoard);
}

/// <summary>Ticks its child while its condition holds. Otherwise it aborts the child and fails.</summary>
public abstract class ConditionDecoratorNode() : BTNode(NodeKind.Guard)
{
    /// <summary>Whether it holds. The time is the game seconds since the tree's last tick.</summary>
    public abstract bool ConditionCheck(float deltaTime, BlackBoard blackBoard);
}

/// <summary>What decorators and composites share: each call says what happens next.</summary>
public abstract unsafe class ParentNode : BTNode
{
    private protected ParentNode(NodeKind kind) : base(kind) { }

    public int ChildCount => (int)Describe().ChildCount;

    /// <summary>Whether a child returned Running, and has neither finished nor been aborted since.</summary>
    public bool IsChildRunning(int child = 0) => TreeCalls.IsChildRunning(Agent, (uint)Index, (uint)child) != 0;

    /// <summary>Called before each tick that does not follow Running.</summary>
    public virtual void OnStart(BlackBoard blackBoard) { }

    /// <summary>Called once in each tick that reaches the node. By default it ticks the first child.</summary>
    public virtual Flow Tick(float deltaTime, BlackBoard blackBoard) => Flow.TickChild();

    /// <summary>Called after each child that was ticked. By default the child's status is the node's.</summary>
    public virtual Flow OnChildReturned(int child, NodeStatus status, BlackBoard blackBoard) => status;

    /// <summary>Called once, after its children's, when the node is cut off after it returned Running.</summary>
    public virtual void OnAbort(BlackBoard blackBoard) { }
}

/// <summary>A node with exactly one child.</summary>
public abstract class DecoratorNode() : ParentNode(NodeKind.Decorator);

/// <summary>A node with one child or more.</summary>
public abstract class CompositeNode() : ParentNode(NodeKind.Composite);

/// <summary>
/// What a decorator or a composite does next: tick a child, or return a status, which converts to it.
/// Returning anything but Running aborts the children that are still running.
/// </summary>
public readonly struct Flow
{
    const uint TickCode = 8;
    const uint SwitchCode = 9;

    internal readonly uint Code;
    internal readonly uint Child;

    Flow(uint code, uint child) => (Code, Child) = (code, child);

    public static Flow TickChild(int child = 0) => new(TickCode, (uint)child);

    /// <summary>Ticks a child after aborting the others that are running.</summary>
    public static Flow SwitchTo(int child) => new(SwitchCode, (uint)child);

    public static implicit operator Flow(NodeStatus status) =>
        new((uint)status <= (uint)NodeStatus.Skipped ? (uint)status : (uint)NodeStatus.Failure, 0);
}

/// <summary>It fails whenever it is ticked.</summary>
internal sealed class MissingNode(string className) : BTNode(NodeKind.Missing), IPlaceholder
{
    public string ClassName => className;
}
