namespace Arena;

/// <summary>Bobs where a guard fell, until a wounded hero drinks it.</summary>
public sealed class Potion : Behaviour
{
    [SerializeField] int strength = 30;

    Level level = null!;
    float age;

    public override void Awake() => level = Level.Find();

    public override void Update(float dt)
    {
        age += dt;
        Transform.LocalPosition = Transform.LocalPosition with { Y = 0.5f + 0.12f * MathF.Sin(age * 4) };
        Fighter hero = level.Hero;
        if (!level.IsOver && hero.HealthShare < 1 && Ground.Distance(hero.Position, Transform.WorldPosition) < 0.9f)
        {
            hero.Heal(strength);
            level.Keeper.Tell($"The hero drinks a potion, and has {hero.Health} health.");
            Entity.Destroy();
        }
    }
}
