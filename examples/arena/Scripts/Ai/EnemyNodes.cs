namespace Arena;

// The leaves of the enemies' trees. Walking and seeing are the engine's Nav nodes.

/// <summary>Whether it is not reeling from a blow.</summary>
public sealed class IsSteady : ConditionNode
{
    public override bool ConditionCheck(float dt, BlackBoard board) => GetComponent<Fighter>()!.State != "Hurt";
}

/// <summary>Turns to the target, makes a move, and runs until that is over. Fails if the fighter is busy.</summary>
public sealed class Perform : ActionNode
{
    InPort<string> move;
    InPort<Entity> target;
    bool begun;

    public override void OnStart(BlackBoard board) => begun = false;

    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        Fighter self = GetComponent<Fighter>()!;
        if (begun)
        {
            return self.State == move.Value ? NodeStatus.Running : NodeStatus.Success;
        }
        begun = self.Perform(move.Value, target.Value.Transform.WorldPosition);
        return begun ? NodeStatus.Running : NodeStatus.Failure;
    }
}

public sealed class Hop : ActionNode
{
    InPort<Entity> towards;

    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        CharacterController body = GetComponent<CharacterController>()!;
        Transform.LookAt(towards.Value.Transform.WorldPosition with { Y = Transform.WorldPosition.Y });
        body.ForceMove(Transform.Forward * 4, 0.5f);
        body.Jump(6);
        return NodeStatus.Success;
    }
}

/// <summary>Finds a place to back off to, if the target is nearer than this.</summary>
public sealed class FindRetreat : ConditionNode
{
    InPort<Entity> from;
    InPort<float> nearerThan;
    OutPort<Vector3> place;

    public override bool ConditionCheck(float dt, BlackBoard board)
    {
        Vector3 away = Transform.WorldPosition - from.Value.Transform.WorldPosition;
        if (away.Length() >= nearerThan.Value || !NavMesh.NearestPoint(Transform.WorldPosition + away, 4, out Vector3 found))
        {
            return false;
        }
        place.Set(found);
        return true;
    }
}
