using CreatorEngine;

namespace Bench;

public sealed class IsDead : ConditionNode
{
    public override bool ConditionCheck(float deltaTime, BlackBoard blackBoard) => blackBoard.GetFloat("health") <= 0;
}

public sealed class IsHurt : ConditionNode
{
    public override bool ConditionCheck(float deltaTime, BlackBoard blackBoard) => blackBoard.GetFloat("health") < 30;
}

public sealed class CanSee : ConditionNode
{
    public override bool ConditionCheck(float deltaTime, BlackBoard blackBoard) => blackBoard.GetFloat("distance") < 20;
}

public sealed class InRange : ConditionNode
{
    public override bool ConditionCheck(float deltaTime, BlackBoard blackBoard) => blackBoard.GetFloat("distance") < 2;
}

public sealed class Die : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => Guard.Do(blackBoard, 1);
}

public sealed class Flee : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => Guard.Do(blackBoard, 2);
}

public sealed class Attack : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => Guard.Do(blackBoard, 3);
}

public sealed class Chase : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => Guard.Do(blackBoard, 4);
}

public sealed class Wait : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => Guard.Do(blackBoard, 5);
}

public sealed class Patrol : ActionNode
{
    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard) => Guard.Do(blackBoard, 6);
}

static class Guard
{
    public static NodeStatus Do(BlackBoard blackBoard, float action)
    {
        blackBoard.SetFloat("action", action);
        return NodeStatus.Success;
    }
}
