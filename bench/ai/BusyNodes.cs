using CreatorEngine;

namespace Bench;

/// <summary>An action of busy_guard.hpp.</summary>
public abstract class BusyAction(float number, int duration) : ActionNode
{
    int ticks;

    public override void OnStart(BlackBoard blackBoard) => ticks = 0;

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        blackBoard.SetFloat("action", blackBoard.GetFloat("action") + number);
        return ++ticks < duration ? NodeStatus.Running : NodeStatus.Success;
    }

    public override void OnAbort(BlackBoard blackBoard) => blackBoard.SetFloat("action", blackBoard.GetFloat("action") + 100);
}

public sealed class Dying() : BusyAction(1, 30);

public sealed class Fleeing() : BusyAction(2, 20);

public sealed class Attacking() : BusyAction(3, 3);

public sealed class Chasing() : BusyAction(4, 12);

public sealed class Waiting() : BusyAction(5, 5);

public sealed class Patrolling() : BusyAction(6, 20);
