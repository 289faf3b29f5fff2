using CreatorEngine;

public sealed class Count : ActionNode
{
    [Port(Default = "after")] readonly InPort<string> word;
    readonly InPort<int> step;
    int total;

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        Log($"{word.Value} {total += step.Value}");
        return NodeStatus.Running;
    }

    public override void OnAbort(BlackBoard blackBoard) => Log("aborted");
}

public sealed class Arriving : ConditionNode
{
    public override bool ConditionCheck(float deltaTime, BlackBoard blackBoard) => blackBoard.GetInt("hp") == 9;
}

public sealed class Shifting : ConditionNode
{
    public override bool ConditionCheck(float deltaTime, BlackBoard blackBoard) => true;
}
