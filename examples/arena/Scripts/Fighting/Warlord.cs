namespace Arena;

/// <summary>The last fight: he calls for help at half his health, and then fights faster. His guards fall with him.</summary>
public sealed class Warlord : Behaviour
{
    [SerializeField] Wave help = null!;

    public override async void Start()
    {
        Fighter fighter = GetComponent<Fighter>()!;
        Game.Current.Display.Boss = fighter;
        fighter.Died += () => Level.Current!.Enemies.ForEach(enemy => enemy.Entity.Send(new Blow(Side.Hero, 999, new(0, 8, 0))));
        await Scope.WaitUntil(() => fighter.HealthShare <= 0.5f);

        Game.Current.Tell("The Warlord calls for help.");
        Game.Current.Display.Announce(help.title);
        Sound.Play("Horn", pitch: 0.75f);
        fighter.SwingSpeed *= 1.25f;
        GetComponent<NavAgent>()!.Speed *= 1.3f;
        GetComponent<BehaviorTree>()!.BlackBoard.SetBool("enraged", true);
        await Level.Current!.Send(help);
    }
}
