namespace Arena;

/// <summary>What outlives the scenes: the score, the boons, the menus and the pace of time.</summary>
public sealed class Game : Behaviour
{
    float slowFor;

    public static Game Current { get; private set; } = null!;

    public Menus Menus => GetComponent<Menus>()!;

    public Display Display => GetComponentInChildren<Display>()!;

    /// <summary>False until someone takes the controls. The hero plays itself meanwhile.</summary>
    public bool HasPlayer { get; set; }

    public List<Boon> Boons { get; } = [];

    public int Score { get; private set; }

    /// <summary>Enemies felled since the hero was last hurt.</summary>
    public int Streak { get; set; }

    public int Multiplier => Math.Min(1 + Streak / 3, 5);

    public float Clock { get; private set; }

    public override void Awake() => Current = this;

    public void Begin(bool hasPlayer)
    {
        (HasPlayer, Score, Streak, Clock) = (hasPlayer, 0, 0, 0);
        Boons.Clear();
        Menus.Close();
        Scene.Load("Courtyard");
    }

    public void Earn(int points) => Score += points * Multiplier;

    /// <summary>Slows time for a moment, so that a blow has weight.</summary>
    public void Linger(float seconds) => slowFor = MathF.Max(slowFor, seconds);

    /// <summary>Adds a line to the story in the log.</summary>
    public void Tell(string line) => Log($"{Clock,5:0.0} s  {line}");

    public override void LateUpdate(float dt)
    {
        Clock += dt;
        slowFor -= Time.UnscaledDeltaTime;
        Time.TimeScale = Menus.StopsTime ? 0 : slowFor > 0 ? 0.15f : 1;
    }
}
