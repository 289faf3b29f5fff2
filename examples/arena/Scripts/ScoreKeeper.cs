namespace Arena;

/// <summary>Keeps the score, and tells the story, across scenes and games.</summary>
public sealed class ScoreKeeper : Behaviour
{
    const float NewsSeconds = 4;

    float clock;
    float newsAge;
    string news = "";

    public int Score { get; private set; }

    public int Best { get; private set; }

    /// <summary>The one that an earlier scene left, or a new one.</summary>
    public static ScoreKeeper FindOrCreate()
    {
        Entity keeper = Entity.Find(nameof(ScoreKeeper));
        return (keeper.IsAlive ? keeper : Prefab.Load(nameof(ScoreKeeper)).Instantiate()).GetComponent<ScoreKeeper>()!;
    }

    public override void Awake() => Entity.DontDestroyOnLoad();

    public void Add(int points)
    {
        Score += points;
        Best = Math.Max(Best, Score);
    }

    public void StartOver()
    {
        Score = 0;
        clock = 0;
    }

    /// <summary>Adds a line to the story, in the log and on the screen.</summary>
    public void Tell(string line)
    {
        Log($"{clock,5:0.0} s  {line}");
        news = line;
        newsAge = 0;
    }

    public override void Update(float dt)
    {
        clock += dt;
        newsAge += dt;
    }

    public override void LateUpdate(float dt)
    {
        Hud.Panel(ScreenPlace.TopRight.Shifted(-16, 16), new(150, 70), Palette.Shade);
        Hud.Text($"{Score}", ScreenPlace.TopRight.Shifted(-30, 24), 36, Palette.Gold);
        Hud.Text($"best {Best}", ScreenPlace.TopRight.Shifted(-30, 61), 17);
        if (newsAge < NewsSeconds)
        {
            Hud.Text(news, ScreenPlace.Bottom.Shifted(0, -90), 24, Color.White with { A = MathF.Min(NewsSeconds - newsAge, 1) });
        }
    }
}
