using System.Numerics;
using CreatorEngine;

// Moves at the pace that its tree chooses, and tells its animator.
public class Agent : Behaviour
{
    Animator animator = null!;
    BlackBoard board = null!;
    Vector3 heading;

    public override void Awake()
    {
        animator = Entity.GetComponent<Animator>()!;
        board = Entity.GetComponent<BehaviorTree>()!.BlackBoard;
        heading = new Vector3(Random.Range(-1f, 1f), 0, Random.Range(-1f, 1f));
        board.SetFloat("Stamina", Random.Range(0f, 3f));
    }

    public override void Update(float dt)
    {
        float pace = board.GetFloat("Pace");
        Transform.LocalPosition += heading * pace * dt;
        animator.SetFloat("Pace", pace);
    }
}

public class IsTired : ConditionNode
{
    public override bool ConditionCheck(float dt, BlackBoard board) => board.GetFloat("Stamina") < 0;
}

public class Rest : ActionNode
{
    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        float stamina = board.GetFloat("Stamina") + (4 * dt);
        board.SetFloat("Stamina", stamina);
        board.SetFloat("Pace", 0);
        return stamina < 3 ? NodeStatus.Running : NodeStatus.Success;
    }
}

public class Roam : ActionNode
{
    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        float stamina = board.GetFloat("Stamina") - dt;
        board.SetFloat("Stamina", stamina);
        board.SetFloat("Pace", 1 + stamina);
        return NodeStatus.Success;
    }
}
