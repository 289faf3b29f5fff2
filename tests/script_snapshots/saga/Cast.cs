using CreatorEngine;

namespace Saga;

public class Weapon : DataAsset
{
    public int damage;
    public int Wear { get; set; }
}

public class Walk : ActionNode
{
    InPort<int> pace;
    BlackBoard? own;
    int walked;

    public override void OnStart(BlackBoard blackBoard) => (walked, own) = (0, blackBoard);

    public override NodeStatus Tick(float deltaTime, BlackBoard blackBoard)
    {
        own!.SetInt("walked", walked += pace.Value);
        Log($"walk {Name} {Entity.Name} {blackBoard.GetInt("walked")} {own == blackBoard}");
        return walked < 12 ? NodeStatus.Running : NodeStatus.Success;
    }
}

public class Mood : AniBehaviour
{
    int frames;

    public override void Update(float deltaTime) => frames++;

    public override void Exit() => Log($"mood {Animator.CurrentState()} after {frames}");
}

/// <summary>Holds the engine's objects.</summary>
public class Cast : Behaviour
{
    Animator animator = null!;
    BlackBoard board = null!;
    Weapon sword = null!;

    public override void Awake() => (animator, board, sword) = (GetComponent<Animator>()!, GetComponent<BehaviorTree>()!.BlackBoard, DataAsset.Load<Weapon>("Sword"));

    public override void Update(float dt)
    {
        if (Random.Chance(0.3f))
        {
            animator.SetTrigger("Flip");
        }
        board.SetString("name", $"turn {Time.FrameCount}");
        Log($"cast {animator == GetComponent<Animator>()} {board.GetString("name")} {sword == DataAsset.Load<Weapon>("Sword")} {sword.Wear += sword.damage}");
    }
}
