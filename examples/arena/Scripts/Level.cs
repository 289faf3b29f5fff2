namespace Arena;

/// <summary>Referees one scene: it knows who is in it, and decides when it is won or lost.</summary>
[ExecutionOrder(10)]
public sealed class Level : Behaviour
{
    enum Phase { Fighting, Leaving, Won, Lost }

    [SerializeField] string title = "";
    [SerializeField] Vector2 halfSize = new(11, 8);
    // Without a gate and a scene behind it, clearing the level wins the game.
    [SerializeField] Entity gate;
    [SerializeField] string next = "";

    Phase phase;

    public List<Fighter> Fighters { get; } = [];

    public List<Obstacle> Obstacles { get; } = [];

    public Fighter Hero { get; set; } = null!;

    public ScoreKeeper Keeper { get; private set; } = null!;

    public bool IsOver => phase is Phase.Won or Phase.Lost;

    /// <summary>The open gate, or a dead entity.</summary>
    public Entity Exit => phase == Phase.Leaving ? gate : default;

    /// <summary>The level of the current scene. It is the scene's first entity, so it wakes before the others.</summary>
    public static Level Find() => Entity.Find(nameof(Level)).GetComponent<Level>()!;

    public override void Awake() => Keeper = ScoreKeeper.FindOrCreate();

    public override void Start() => Keeper.Tell($"The hero enters {title}, with {Keeper.Score} points.");

    /// <summary>The nearest point at which a body of this radius is within the walls.</summary>
    public Vector3 Confine(Vector3 point, float radius)
    {
        var limit = new Vector3(halfSize.X - radius, 0, halfSize.Y - radius);
        return Vector3.Clamp(point, -limit, limit);
    }

    public void Remove(Fighter fallen)
    {
        Fighters.Remove(fallen);
        if (phase != Phase.Fighting)
        {
            return;
        }
        if (fallen == Hero)
        {
            End(Phase.Lost, $"The hero falls. Defeat, with {Keeper.Score} points.");
            return;
        }
        Keeper.Add(fallen.Bounty);
        Keeper.Tell($"{fallen.Entity.Name} falls, for {fallen.Bounty} points.");
        if (Fighters.Count == 1)
        {
            Clear();
        }
    }

    public override void Update(float dt)
    {
        if (phase == Phase.Leaving && Ground.Distance(Hero.Position, gate.Transform.WorldPosition) < 1.4f)
        {
            Scene.Load(next);
        }
        else if (IsOver && Controls.Restart)
        {
            Keeper.StartOver();
            Scene.Load("Main");
        }
    }

    public override void LateUpdate(float dt)
    {
        Hud.Panel(ScreenPlace.TopLeft.Shifted(16, 16), new(290, 70), Palette.Shade);
        Hud.Text(phase == Phase.Leaving ? "Go through the gate" : title, ScreenPlace.TopLeft.Shifted(30, 26), 22);
        Hud.Bar(Hero.HealthShare, ScreenPlace.TopLeft.Shifted(32, 58), new(258, 14), Palette.Health);
        if (IsOver)
        {
            ScreenPlace middle = ScreenPlace.At(0.5f, 0.22f).Aligned(0.5f, 0.5f);
            Hud.Panel(middle, new(440, 150), Palette.Shade);
            Hud.Text(phase == Phase.Won ? "Victory" : "Defeat", middle.Shifted(0, -20), 76, phase == Phase.Won ? Palette.Gold : Palette.Danger);
            Hud.Text("Press R to play again", middle.Shifted(0, 46), 22);
        }
    }

    void Clear()
    {
        if (gate.IsAlive)
        {
            phase = Phase.Leaving;
            gate.GetComponent<Gate>()!.IsOpen = true;
            Keeper.Tell("The gate opens.");
        }
        else
        {
            Keeper.Add(Hero.Health * 10);
            End(Phase.Won, $"Victory, with {Hero.Health} health to spare and {Keeper.Score} points.");
        }
    }

    async void End(Phase outcome, string line)
    {
        phase = outcome;
        Keeper.Tell(line);
        foreach (Fighter survivor in Fighters)
        {
            survivor.Cheer();
        }

        // With no one watching, the run ends here. The scope cancels this wait if a new game starts first.
        await Scope.Delay(2);
        if (!Screen.HasWindow)
        {
            Application.Quit();
        }
    }
}
