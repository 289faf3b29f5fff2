using CreatorEngine;

namespace Tests;

public delegate void Chime();

/// <summary>Resumes and calls the other scripts of its entity in its second frame.</summary>
public class Publisher : Behaviour
{
    int frames;

    public event Chime? Chimed;

    public TaskCompletionSource Opened { get; } = new();

    public override void Update(float dt)
    {
        if (++frames == 2)
        {
            Opened.SetResult();
        }
        Log($"publisher {frames}");
        if (frames > 1)
        {
            Chimed?.Invoke();
        }
    }
}

public class BadAwaiter : Steady
{
    public override async void Start()
    {
        await GetComponent<Publisher>()!.Opened.Task;
        Fail.With("boom");
    }
}

public class BadSubscriber : Behaviour
{
    public override void Start() => GetComponent<Publisher>()!.Chimed += Hear;

    void Hear() => Fail.With($"boom on {Entity.Name}");
}

public class BadWorker : Behaviour
{
    public async Task Work()
    {
        await Scope.NextFrame();
        Fail.With("boom");
    }
}

public class Employer : Steady
{
    public override async void Start() => await Entity.AddComponent<BadWorker>().Work();
}

public class KeptBadTask : Behaviour
{
    static Task[] kept = [];

    public override async void Start()
    {
        kept = [Work("lost"), Work("caught"), Task.Run(() => Fail.With("away"))];
        SpinWait.SpinUntil(() => kept[2].IsCompleted);
        await Scope.Delay(0.05f);
        try
        {
            await kept[1];
        }
        catch (InvalidOperationException)
        {
        }
    }

    async Task Work(string cause)
    {
        await Scope.NextFrame();
        Fail.With(cause);
    }
}
