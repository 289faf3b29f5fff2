namespace Arena;

/// <summary>What a fighter is worth to the hero. How it fights is in its tree.</summary>
public sealed class Enemy : Behaviour
{
    [SerializeField] int bounty = 100;
    [SerializeField] Loot? loot;
    [SerializeField] Prefab? puff;

    Fighter fighter = null!;

    public override void Awake()
    {
        fighter = GetComponent<Fighter>()!;
        fighter.Died += Fall;
        Level.Current!.Enemies.Add(fighter);
        puff?.Instantiate(fighter.Position);
    }

    public override void LateUpdate(float dt)
    {
        if (fighter.HealthShare is > 0 and < 1 && !HasComponent<Warlord>())
        {
            Hud.Bar(fighter.HealthShare, ScreenPlace.Over(Transform.TransformPoint(new(0, 2.1f, 0))), new(44, 6), Palette.Danger);
        }
    }

    async void Fall()
    {
        Game game = Game.Current;
        game.Earn(bounty);
        game.Streak++;
        game.Linger(0.07f);
        Level.Current!.Enemies.Remove(fighter);
        Level.Current.Hero.Fighter.Heal(game.Boons.Sum(boon => boon.healthPerKill));
        loot?.Drop(fighter.Position);
        Sound.Play("Fall", pitch: Random.Range(0.9f, 1.1f) / Transform.LocalScale.Y);

        await Scope.Delay(0.6f);
        GetComponent<CharacterController>()!.Enabled = false;
        await Scope.Delay(0.8f);
        puff?.Instantiate(fighter.Position);
        Entity.Destroy();
    }
}
