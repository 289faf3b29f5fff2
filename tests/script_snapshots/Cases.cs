using System.Diagnostics;
using System.Text.RegularExpressions;
using CreatorEngine;

public class Unsavable : Behaviour
{
    public static Stream? Shared = new MemoryStream();
    public Thread Worker = new(() => { });
    public Dictionary<int, List<Stopwatch>> Clocks = new() { [1] = [new()] };
    public nint Address = 5, Nowhere;
    public Task? Joined, Held, Wrapped;
    public IAsyncEnumerable<Task>? Each;
    public Action Reflected = typeof(GC).GetMethod(nameof(GC.WaitForPendingFinalizers))!.CreateDelegate<Action>();

    public override async void Start()
    {
        _ = Shared;
        Joined = Task.WhenAll(Task.Delay(100_000), Scope.Delay(9));
        Held = Task.WhenAll(Scope.Delay(9), Joined, Scope.NextFrame(), Joined);
        var outer = new TaskCompletionSource<Task>();
        Wrapped = outer.Task.Unwrap();
        outer.SetResult(Task.Delay(100_000));
        Each = Task.WhenEach(Task.Delay(100_000), Scope.Delay(9));
        await Task.Delay(100_000, Scope.Token);
    }
}

public class Excused : Behaviour
{
    static readonly Regex Word = new("[a-z]+");

    [NotSaved]
    static int hooks;

    [NotSaved]
    readonly List<string> notes = ["fresh"];

    [NotSaved]
    MemoryStream? File { get; set; }

    [NotSaved]
    static MemoryStream? lastFile;

    int frames;

    public override void Awake() => Open("awake");

    public override void OnEnable() => hooks++;

    public override void OnDisable() => hooks++;

    public override void OnDestroy() => hooks++;

    public override void OnRestored() => Open($"restored, file {File is not null}, the last one open {lastFile?.CanRead}");

    public override void Update(float dt) => Log($"{++frames} {string.Join('+', notes)} {File!.CanRead} {Word.IsMatch("a")} {hooks}");

    void Open(string when)
    {
        Log(when);
        notes.Add("opened");
        lastFile = File = Scope.Own(new MemoryStream());
    }
}

/// <summary>Its thread is held by nothing in the first frame, and by a marked field in the second. It ends in the third.</summary>
public class Miner : Behaviour
{
    [NotSaved]
    static readonly SemaphoreSlim Begun = new(0), Shift = new(0);

    [NotSaved]
    readonly List<Task> work = [];

    [NotSaved]
    WeakReference<Task>? loose;

    public override void Update(float dt)
    {
        if (Time.FrameCount == 1)
        {
            loose = new(Task.Run(() => Begun.Release() == 0 && Shift.Wait(60_000)));
            Begun.Wait();
        }
        else if (Time.FrameCount == 2 && loose!.TryGetTarget(out Task? task))
        {
            work.Add(task);
        }
        else
        {
            Shift.Release();
            work[0].Wait();
        }
    }
}

public class LongChain : Behaviour
{
    Saga.Link? head;

    public override void Awake()
    {
        for (int i = 0; i < 300_000; i++)
        {
            head = new() { Next = head };
        }
    }

    public override void Update(float dt)
    {
        int length = 0;
        for (Saga.Link? link = head; link is not null; link = link.Next)
        {
            length++;
        }
        Log($"{length}");
    }
}

public class Tally : Behaviour
{
    [SerializeField]
    int sum;

    readonly int[] rolls = new int[4];

    public override void Update(float dt) => sum += rolls[Time.FrameCount % 4] += Random.Next(9);
}

public class Outsider : Behaviour
{
    [NotSaved]
    static event Action? Rang;

    int rings;

    public override void Awake() => Scope.Subscribe(handler => Rang += handler, handler => Rang -= handler, () => Log($"ring {++rings}"));

    public override void Update(float dt) => Rang?.Invoke();
}

public class Lingering : Behaviour
{
    [NotSaved]
    static readonly TaskCompletionSource Outside = new();

    [NotSaved]
    static CancellationToken token;

    public override async void Update(float dt)
    {
        if (Time.FrameCount != 3 || token.CanBeCanceled)
        {
            return;
        }
        token = Scope.Token;
        try
        {
            await Outside.Task;
        }
        finally
        {
            Log("the abandoned call went on");
        }
    }

    public override void OnRestored()
    {
        Outside.SetResult();
        Log($"token {token.IsCancellationRequested}");
    }
}

/// <summary>A test renames one method in a file to the other.</summary>
public class Bomb : Behaviour
{
    readonly Action? act = Whisper;

    public override void Update(float dt) => act?.Invoke();

    static void Whisper() => Log("whisper");

    public static void Explode() => Log("boom");
}

public class Toast : Behaviour
{
    SnapshotResult? shown;

    public override void Update(float dt)
    {
        Log(Snapshot.LastResult == shown ? "nothing new" : $"loaded {Snapshot.LastResult?.Slot}");
        shown = Snapshot.LastResult;
        Snapshot.Load("broken");
    }
}

public class SaveMenu : Behaviour
{
    [NotSaved]
    static int step;

    int coins;

    public override void OnRestored() => Log($"restored with {coins}");

    public override void Update(float dt)
    {
        coins += 10;
        switch (++step)
        {
            case 1:
                Log($"{Snapshot.LastResult is null} {Snapshot.Exists("../first")} {Snapshot.Save("../first", "Chapter één")} {Snapshot.Exists("../first")}");
                break;
            case 2:
                SnapshotInfo info = Snapshot.Info("../first")!;
                Log($"{info.Label} {info.FrameCount} {(DateTime.UtcNow - info.SavedAt).TotalHours < 1} {Snapshot.Info("none") is null} {Snapshot.List()[0].Slot}");
                Snapshot.Load("../first");
                break;
            case 3:
                Log($"{Snapshot.LastResult!.IsLoad} {Snapshot.LastResult.Succeeded} {coins} {Snapshot.Delete("../first")} {Snapshot.Delete("none")} {Snapshot.List().Count}");
                Snapshot.Load("broken");
                break;
            case 4:
                Log($"{Snapshot.LastResult!.Slot} {Snapshot.LastResult.Succeeded} {coins}");
                break;
        }
    }
}
