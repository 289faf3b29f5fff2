namespace Arena;

// The leaves with which the hero plays itself. They call what the player's controls call.

/// <summary>Finds the nearest enemy, or else the open gate. If the hero is badly hurt, a heart comes first.</summary>
public sealed class FindGoal : ConditionNode
{
    OutPort<Entity> goal;
    OutPort<bool> hostile;

    public override bool ConditionCheck(float dt, BlackBoard board)
    {
        Hero hero = GetComponent<Hero>()!;
        Entity heart = hero.Fighter.HealthShare < 0.6f ? Entity.FindWithTag("Heart") : Entity.None;
        Entity exit = Level.Current!.Gate is { IsOpen: true } gate ? gate.Entity : Entity.None;
        Entity found = heart.IsAlive ? heart : hero.NearestEnemy?.Entity ?? exit;
        goal.Set(found);
        hostile.Set(found.IsAlive && found.HasComponent<Enemy>());
        return found.IsAlive;
    }
}

/// <summary>Whether at least this many enemies are close, with a slam ready for them.</summary>
public sealed class IsMobbed : ConditionNode
{
    InPort<int> by;

    public override bool ConditionCheck(float dt, BlackBoard board) =>
        GetComponent<Hero>()!.SlamCharge >= 1 && Level.Current!.Enemies.Count(enemy => enemy.DistanceTo(Entity) < 3) >= by.Value;
}

public sealed class SeesShockwave : ConditionNode
{
    public override bool ConditionCheck(float dt, BlackBoard board) =>
        Entity.FindAll<Shockwave>().Exists(wave => wave.GapTo(Transform.WorldPosition) is > -0.4f and < 2);
}

/// <summary>Rolls aside if a swing nearby is about to land.</summary>
public sealed class Dodge : ConditionNode
{
    public override bool ConditionCheck(float dt, BlackBoard board) =>
        Level.Current!.Enemies.Find(Threatens) is { } enemy && GetComponent<Hero>()!.Roll(enemy.Transform.Right);

    bool Threatens(Fighter enemy) =>
        enemy.State == "Attack" && enemy.GetComponent<Animator>()!.StateProgress() is > 0.33f and < 0.45f &&
        enemy.DistanceTo(Entity) < enemy.Reach * enemy.Transform.LocalScale.Y + 0.5f;
}

public sealed class Jump : ConditionNode
{
    public override bool ConditionCheck(float dt, BlackBoard board) => GetComponent<Hero>()!.Jump();
}

public sealed class Slam : ConditionNode
{
    public override bool ConditionCheck(float dt, BlackBoard board) => GetComponent<Hero>()!.Slam();
}

public sealed class Strike : ConditionNode
{
    InPort<Entity> target;

    public override bool ConditionCheck(float dt, BlackBoard board) =>
        target.Value.IsAlive && GetComponent<Hero>()!.Strike(target.Value.Transform.WorldPosition);
}
