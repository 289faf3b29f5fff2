using System.Numerics;
using CreatorEngine;

namespace TreeNodes;

/// <summary>Runs for a number of ticks, and tells of every call.</summary>
public sealed class Work : ActionNode
{
    [Port(Default = "1")] readonly InPort<int> ticks;
    int done;

    public override void OnStart(BlackBoard blackBoard)
    {
        done = 0;
        Log($"{Name} starts on {Entity.Name}");
    }

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => ++done < ticks.Value ? NodeStatus.Running : NodeStatus.Success;

    public override void OnAbort(BlackBoard blackBoard) => Log($"{Name} aborted, alive={Entity.IsAlive}");
}

public sealed class WhileSafe : ConditionDecoratorNode
{
    public override bool ConditionCheck(float deltaTime, BlackBoard blackBoard) => !blackBoard.HasKey("danger");
}

public sealed class RecoveryNode : CompositeNode
{
    [Port("number_of_retries", Default = "1")] readonly InPort<int> limit;
    int retries;

    public override void OnStart(BlackBoard blackBoard) => retries = 0;

    public override Flow Tick(float deltaTime, BlackBoard blackBoard) => Flow.TickChild(IsChildRunning(1) ? 1 : 0);

    public override Flow OnChildReturned(int child, NodeStatus status, BlackBoard blackBoard) => (child, status) switch
    {
        (0, NodeStatus.Failure) when retries++ < limit.Value => Flow.TickChild(1),
        (1, NodeStatus.Success) => Flow.TickChild(0),
        _ => status,
    };
}

public sealed class RateController : DecoratorNode
{
    [Port(Default = "10")] readonly InPort<float> hz;
    double due;

    public override Flow Tick(float deltaTime, BlackBoard blackBoard) =>
        IsChildRunning() || Time.Elapsed >= due ? Flow.TickChild() : NodeStatus.Running;

    public override Flow OnChildReturned(int child, NodeStatus status, BlackBoard blackBoard)
    {
        due = status == NodeStatus.Success ? Time.Elapsed + (1 / hz.Value) : due;
        return status;
    }
}

public enum Gait { Walk, Run }

/// <summary>Passes each input on to an output.</summary>
public sealed class Relay : ActionNode
{
    readonly InPort<bool> flag;
    [Port(Default = "2.5")] readonly InPort<float> speed;
    readonly InPort<string> text;
    readonly InPort<Vector3> way;
    readonly InPort<Entity> target;
    readonly InPort<Gait> gait;
    readonly OutPort<bool> flagOut;
    readonly OutPort<string> textOut;
    readonly OutPort<Vector3> wayOut;
    readonly OutPort<Entity> targetOut;
    readonly OutPort<Gait> gaitOut;
    readonly InOutPort<int> count;

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        flagOut.Set(flag.Value);
        textOut.Set(text.Value);
        wayOut.Set(way.Value * speed.Value);
        targetOut.Set(target.Value);
        gaitOut.Set(gait.Value);
        count.Set(count.Value + 1);
        return NodeStatus.Success;
    }
}

/// <summary>Reads and writes a key of every type.</summary>
public sealed class Churn : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        blackBoard.SetBool("b", !blackBoard.GetBool("b"));
        blackBoard.SetInt("i", blackBoard.GetInt("i") + 1);
        blackBoard.SetFloat("f", blackBoard.GetFloat("f") + deltaTime);
        blackBoard.SetString("상태", blackBoard.GetString("상태") == "낮" ? "밤" : "낮");
        blackBoard.SetVector2("v2", Vector2.One * blackBoard.GetInt("i"));
        blackBoard.SetVector3("v3", new Vector3(blackBoard.GetVector2("v2"), 1));
        blackBoard.SetVector4("v4", new Vector4(blackBoard.GetVector3("v3"), 2));
        blackBoard.SetEntity("e", blackBoard.GetVector4("v4").W == 2 ? blackBoard.GetEntity("target") : Entity);
        return NodeStatus.Success;
    }
}

/// <summary>Makes a new string in every tick, and fails if it did not find the last.</summary>
public sealed class Scribble : ActionNode
{
    int count;

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        bool intact = count == 0 || blackBoard.GetString("note") == $"note {count}";
        blackBoard.SetString("note", "a literal");
        intact &= blackBoard.GetString("note") == "a literal";
        blackBoard.SetString("note", $"note {++count}");
        return intact ? NodeStatus.Success : NodeStatus.Failure;
    }
}

public sealed class BadTick : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => throw new InvalidOperationException("boom-tick");
}

public sealed class Fragile : ConditionNode
{
    public override bool ConditionCheck(float deltaTime, BlackBoard blackBoard) =>
        blackBoard.HasKey("broken") ? throw new InvalidOperationException("boom-check") : deltaTime > 0;
}

public sealed class BadConstructor : ConditionNode
{
    public BadConstructor() => throw new InvalidOperationException("boom-constructor");

    public override bool ConditionCheck(float deltaTime, BlackBoard blackBoard) => true;
}

public sealed class BadAbort : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => NodeStatus.Running;

    public override void OnAbort(BlackBoard blackBoard) => throw new InvalidOperationException("boom-abort");
}

/// <summary>Uses the tree of the entity called Agent from outside.</summary>
public sealed class Overseer : Behaviour
{
    BehaviorTree tree = null!;
    BlackBoard board = null!;

    public override void Start()
    {
        tree = Entity.Find("Agent").GetComponent<BehaviorTree>()!;
        board = tree.BlackBoard;
        board.SetInt("made", 1);
        board.RemoveKey("old");
        tree.TickInterval = 2;
        tree.Batched = true;
        Log($"{string.Join(' ', board.Keys)} {board.GetType("hp")} {tree.Status is null} {tree.TickInterval} {tree.Batched}");
        var other = new Thread(() => Complaint = Attempt());
        other.Start();
        other.Join();
        Log(Complaint);
    }

    public override void LateUpdate(float deltaTime) => Log(tree.IsAlive ? $"{tree.Status}" : Attempt());

    string Complaint { get; set; } = "";

    string Attempt()
    {
        try
        {
            return $"{board.GetInt("made")}";
        }
        catch (InvalidOperationException problem)
        {
            return problem.Message;
        }
    }
}

/// <summary>It has no state, so agents share its object.</summary>
public sealed class Introduce : ActionNode
{
    [Port(Default = "0")] readonly InPort<int> number;

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        Log($"{Name} of {Entity.Name}: {number.Value}, {blackBoard.HasKey("secret")}");
        return NodeStatus.Success;
    }
}

/// <summary>It has no state either, but tells its objects apart.</summary>
public sealed class Enlist : ActionNode
{
    static readonly HashSet<object> Seen = [];

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        Seen.Add(this);
        blackBoard.SetInt("enlisted", Seen.Count);
        return NodeStatus.Success;
    }
}

/// <summary>Its object is shared, and answers for an async call.</summary>
public sealed class FailLater : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        if (blackBoard.HasKey("doomed"))
        {
            blackBoard.RemoveKey("doomed");
            Fail();
        }
        return NodeStatus.Success;
    }

    static async void Fail()
    {
        await Task.Yield();
        throw new InvalidOperationException("boom-later");
    }
}

/// <summary>Its object is shared, and it tells blackboards apart.</summary>
public sealed class Collect : ActionNode
{
    static readonly HashSet<BlackBoard> Seen = [];

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        Seen.Add(blackBoard);
        Log(string.Join(' ', Seen.Select(each => each.GetInt("count"))));
        return NodeStatus.Success;
    }
}

public sealed class Tally : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        blackBoard.SetInt("count", blackBoard.GetInt("count") + 1);
        return blackBoard.GetInt("count") % 3 == 0 ? NodeStatus.Running : NodeStatus.Success;
    }
}
