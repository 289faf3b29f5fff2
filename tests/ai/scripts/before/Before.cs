using CreatorEngine;

public sealed class Count : ActionNode
{
    readonly InPort<int> step;
    int total;

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        Log($"before {total += step.Value}");
        return NodeStatus.Running;
    }

    public override void OnAbort(BlackBoard blackBoard) => Log("aborted");
}

public sealed class Leaving : ActionNode
{
    int ticks;

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        Log($"leaving {++ticks}");
        return NodeStatus.Running;
    }
}

public sealed class Shifting : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => NodeStatus.Running;
}
