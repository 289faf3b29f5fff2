namespace Arena;

/// <summary>Runs one scene from its first wave to its gate, or to the end of the game.</summary>
public sealed class Level : Behaviour
{
    [SerializeField] string title = "";
    [SerializeField] Wave[] waves = [];
    [SerializeField, Tooltip("Enemies come in at its children.")] Entity doors;
    [SerializeField, Tooltip("Without one, the last wave wins the game.")] Gate? gate;
    [SerializeField] Hero hero = null!;

    int squadsSent;

    /// <summary>Null on the title screen.</summary>
    public static Level? Current { get; private set; }

    public Hero Hero => hero;

    public Gate? Gate => gate;

    public List<Fighter> Enemies { get; } = [];

    public string Caption { get; private set; } = "";

    public bool IsOver { get; private set; }

    static Game Game => Game.Current;

    public override void Awake() => (Current, Caption) = (this, title);

    public override void OnDestroy() => Current = null;

    public override async void Start()
    {
        Game.Tell($"The hero enters {title}, with {Game.Score} points.");
        for (int number = 1; number <= waves.Length && !IsOver; number++)
        {
            Caption = $"{title}, wave {number} of {waves.Length}";
            await Fight(waves[number - 1]);
            if (number == waves.Length && gate is null)
            {
                End(won: true);
            }
            await Reward();
        }
        if (!IsOver)
        {
            Caption = "Go through the gate";
            gate?.Open();
        }
    }

    public async Task Send(Wave wave)
    {
        foreach (Wave.Squad squad in wave.squads)
        {
            float due = Game.Clock + squad.Wait;
            await Scope.WaitUntil(() => Game.Clock >= due || Enemies.Count == 0);
            Transform door = doors.GetChild(squadsSent++ % doors.ChildCount).Transform;
            for (int i = 0; i < squad.Count && !IsOver; i++)
            {
                squad.Enemy.Instantiate(door.TransformPoint(new(i % 3 - 1, 0, 0)), door.WorldRotation);
                await Scope.Delay(0.35f);
            }
        }
    }

    public async void End(bool won)
    {
        if (IsOver)
        {
            return;
        }
        IsOver = true;
        Game.Linger(1.2f);
        Sound.PlayMusic(won ? "Victory" : "Defeat", 0.3f, loop: false);
        Game.Tell($"{(won ? "Victory" : "Defeat")}, with {hero.Fighter.Health} health and {Game.Score} points.");
        hero.Fighter.Cheer();
        Enemies.ForEach(enemy => enemy.Cheer());
        await Scope.Delay(2);
        Game.Menus.Open<EndMenu>().Show(won);
    }

    async Task Fight(Wave wave)
    {
        await Scope.Delay(0.5f);
        if (Game.HasPlayer)
        {
            Saves.Save(Saves.Checkpoint);
        }
        Game.Tell($"{Caption}: {wave.title}.");
        Game.Display.Announce(wave.title);
        Sound.Play("Horn");
        Sound.PlayMusic(wave.music, 1.5f);
        foreach (Prefab thing in wave.supplies)
        {
            if (NavMesh.RandomPoint(hero.Fighter.Position, 12, out Vector3 place))
            {
                thing.Instantiate(place + Vector3.UnitY * Random.Range(9f, 14f));
            }
        }
        await Scope.Delay(1.5f);
        await Send(wave);
        await Scope.WaitUntil(() => Enemies.Count == 0);
    }

    async Task Reward()
    {
        Game.Linger(0.6f);
        await Scope.Delay(1.8f);
        if (!IsOver)
        {
            BoonMenu menu = Game.Menus.Open<BoonMenu>();
            menu.Deal();
            await Scope.WaitUntil(() => menu.Chosen is not null);
            Boon boon = menu.Chosen!;
            Game.Tell($"With {hero.Fighter.Health} health left, the hero chooses {boon.title}.");
            Game.Boons.Add(boon);
            hero.Take(boon);
            hero.Fighter.Heal(25);
        }
    }
}
