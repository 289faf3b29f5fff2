namespace Arena;

// Conditions for the trees. Each puts what it finds on the blackboard, through a port.

/// <summary>Whether an enemy is in sight. One that was seen is followed twice as far.</summary>
public sealed class SeesEnemy : ConditionNode
{
    InPort<float> range;
    OutPort<Entity> enemy;
    bool alert;

    public override bool ConditionCheck(float dt, BlackBoard board)
    {
        Fighter? nearest = GetComponent<Fighter>()!.NearestEnemy(range.Value * (alert ? 2 : 1));
        alert = nearest is not null;
        enemy.Set(nearest?.Entity ?? default);
        return alert;
    }
}

/// <summary>Whether an enemy's swing is well under way and would hit.</summary>
public sealed class IsThreatened : ConditionNode
{
    OutPort<Entity> by;

    public override bool ConditionCheck(float dt, BlackBoard board)
    {
        Fighter self = GetComponent<Fighter>()!;
        foreach (Fighter other in self.Level.Fighters)
        {
            if (other.IsSwinging && other.Covers(self) && other.GetComponent<Animator>()!.StateProgress() is > 0.33f and < 0.45f)
            {
                by.Set(other.Entity);
                return true;
            }
        }
        return false;
    }
}

/// <summary>Whether it is hurt and there is a potion to be had.</summary>
public sealed class WantsPotion : ConditionNode
{
    InPort<float> below;
    OutPort<Entity> potion;

    public override bool ConditionCheck(float dt, BlackBoard board)
    {
        Entity found = Entity.FindWithTag("Potion");
        potion.Set(found);
        return found.IsAlive && GetComponent<Fighter>()!.HealthShare < below.Value;
    }
}

public sealed class SeesExit : ConditionNode
{
    OutPort<Entity> exit;

    public override bool ConditionCheck(float dt, BlackBoard board)
    {
        Entity found = GetComponent<Fighter>()!.Level.Exit;
        exit.Set(found);
        return found.IsAlive;
    }
}
