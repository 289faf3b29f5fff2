using CreatorEngine;

// Stands for a prebuilt assembly, and for a library.
public class Counter : Behaviour
{
    int awakenings;

    public override void Awake() => awakenings++;

    public override void Update(float dt) => Log($"{Ledger.Version()} {awakenings}");
}

public class Ledger
{
    public static int Entries { get; private set; }

    public int Total { get; private set; }

    public static string Version() => "first";

    public static int LineOfCall([System.Runtime.CompilerServices.CallerLineNumber] int line = 0) => line;

    public void Add(int amount) => (Total, Entries) = (Total + amount, Entries + 1);
}

public class Sentry : Behaviour
{
    static readonly List<int> Rounds = [1];
    Func<int>? count;

    public override async void Start()
    {
        count = () => Rounds.Count;
        try
        {
            await Scope.Delay(count());
        }
        finally
        {
            Log("relieved");
        }
    }
}

public static class Latest<T>
{
    public static T? Value { get; set; }
}
