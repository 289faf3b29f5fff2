namespace Arena;

// Actions for the trees. Each agent has its own object for each node, so fields hold one agent's state.

/// <summary>Heads for an entity until it is within a share of the fighter's reach.</summary>
public sealed class GoTo : ActionNode
{
    InPort<Entity> target;
    [Port(Default = "0.2")] InPort<float> within;
    [Port(Default = "1")] InPort<float> pace;

    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        if (!target.Value.IsAlive)
        {
            return NodeStatus.Failure;
        }

        Fighter self = GetComponent<Fighter>()!;
        Vector3 goal = target.Value.Transform.WorldPosition;
        if (Ground.Distance(self.Position, goal) <= self.Reach * within.Value)
        {
            return NodeStatus.Success;
        }
        self.Legs.Approach(goal, pace.Value);
        return NodeStatus.Running;
    }
}

/// <summary>Swings once, and runs until the swing is over. Fails if the fighter is busy.</summary>
public sealed class Swing : ActionNode
{
    InPort<Entity> target;
    bool begun;

    public override void OnStart(BlackBoard board) => begun = false;

    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        Fighter self = GetComponent<Fighter>()!;
        if (begun)
        {
            return self.IsSwinging ? NodeStatus.Running : NodeStatus.Success;
        }
        begun = self.Attack(target.Value.Transform.WorldPosition);
        return begun ? NodeStatus.Running : NodeStatus.Failure;
    }
}

/// <summary>Rolls sideways out of an enemy's way.</summary>
public sealed class Dodge : ActionNode
{
    InPort<Entity> from;

    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        Fighter self = GetComponent<Fighter>()!;
        Vector3 towards = Ground.Direction(self.Position, from.Value.Transform.WorldPosition);
        return self.Roll(Vector3.Cross(Vector3.UnitY, towards)) ? NodeStatus.Success : NodeStatus.Failure;
    }
}

/// <summary>Picks the next child of the guard's post, round and round. Fails if there is none.</summary>
public sealed class NextWaypoint : ActionNode
{
    InPort<Entity> post;
    OutPort<Entity> waypoint;
    int visited;

    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        if (!post.Value.IsAlive || post.Value.ChildCount == 0)
        {
            return NodeStatus.Failure;
        }
        waypoint.Set(post.Value.GetChild(visited++ % post.Value.ChildCount));
        return NodeStatus.Success;
    }
}

/// <summary>Shouts, so that the guards within earshot look farther.</summary>
public sealed class RaiseAlarm : ActionNode
{
    InPort<float> earshot;

    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        Fighter self = GetComponent<Fighter>()!;
        self.Shout("!");
        self.Level.Keeper.Tell($"{Entity.Name} sees the hero and gives chase.");
        foreach (Fighter other in self.Level.Fighters)
        {
            if (!self.Opposes(other) && Ground.Distance(self.Position, other.Position) < earshot.Value)
            {
                other.GetComponent<BehaviorTree>()!.BlackBoard.SetFloat("sight", 30);
            }
        }
        return NodeStatus.Success;
    }
}
