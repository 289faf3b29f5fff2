namespace Arena;

/// <summary>Hands the hero from its tree to the player, once there is one.</summary>
[ExecutionOrder(-10)]
public sealed class Hero : Behaviour
{
    Fighter fighter = null!;
    Controls controls = null!;
    BehaviorTree autopilot = null!;

    public override void Awake()
    {
        fighter = GetComponent<Fighter>()!;
        autopilot = GetComponent<BehaviorTree>()!;
        controls = fighter.Level.Keeper.GetComponent<Controls>()!;
        fighter.Level.Hero = fighter;
    }

    public override void Update(float dt)
    {
        if (!controls.HasPlayer || Time.TimeScale == 0)
        {
            return;
        }

        autopilot.Enabled = false;
        Vector3 move = Controls.Move;
        fighter.Legs.Move(move);
        if (Controls.Roll)
        {
            fighter.Roll(move);
        }
        else if (Controls.Attack)
        {
            // Without the mouse, a swing finds the nearest enemy by itself.
            fighter.Attack(Controls.Aim ?? fighter.NearestEnemy(fighter.Reach + 1)?.Position ?? fighter.Position + move);
        }
    }
}
