using CreatorEngine;

namespace Tests;

public static class Fail
{
    public static void With(string cause) => throw new InvalidOperationException(cause);
}

public class Steady : Behaviour
{
    public override void Update(float dt) => Log("steady");
}

public class BadConstructor : Behaviour
{
    public BadConstructor() => Fail.With("boom");

    public override void Update(float dt) => Log("must not run");
}

public class BadStatic : Behaviour
{
    static BadStatic() => Fail.With("boom");
}

public class BadAwake : Steady
{
    public override void Awake() => Fail.With("boom");
}

public class BadUpdate : Behaviour
{
    public override void Update(float dt)
    {
        if (Entity.Name != "Healthy")
        {
            Fail.With("boom");
        }
        Log("healthy");
    }
}

public class BadEvent : Behaviour, IReceiver<Damage>
{
    public override void Update(float dt) => Entity.Send(new Damage());

    public void Receive(in Damage message) => Fail.With("boom");
}

public class BadAsync : Behaviour
{
    public override async void Update(float dt)
    {
        await Scope.NextFrame();
        Fail.With("boom");
    }
}

public class BadAfterYield : Behaviour
{
    public override async void Start()
    {
        await Task.Yield();
        Fail.With("boom");
    }
}

public class BadCondition : Behaviour
{
    public override async void Start() => await Scope.WaitUntil(() =>
    {
        Fail.With("boom");
        return true;
    });
}

public class BadCleanup : Behaviour
{
    public override void Start()
    {
        Scope.RegisterCleanup(() => Fail.With("boom"));
        RemoveFromEntity();
    }
}

public class BadAfterWork : Behaviour
{
    public override async void Start()
    {
        await Task.Run(() => Thread.Sleep(5));
        Fail.With("boom");
    }
}

public class BadThread : Behaviour
{
    public override void Start()
    {
        var thread = new Thread(() => Fail.With("boom"));
        thread.Start();
        thread.Join();
    }
}

public class BadTask : Behaviour
{
    public override void Start() => _ = Work();

    public override void Update(float dt)
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    async Task Work()
    {
        await Scope.NextFrame();
        Fail.With("boom");
    }
}

public class BadParent : Behaviour
{
    public override void Start()
    {
        Entity.Create("Child").AddComponent<BadAwake>();
        Log("parent goes on");
    }
}

public abstract class Stuck : Behaviour
{
    /// <summary>The test's report handler ends this.</summary>
    protected void Spin(Action? work = null)
    {
        while (!File.Exists(Entity.Name))
        {
            work?.Invoke();
            Thread.Sleep(10);
        }
        Application.Quit();
    }
}

public class StuckUpdate : Stuck
{
    public override void Update(float dt) => Spin();
}

public class StuckSpawning : Stuck
{
    public override void Start() => Spin(() => Entity.Create().AddComponent<Mover>());
}

public class StuckAfterWork : Stuck
{
    public override async void Start()
    {
        await Task.Run(() => Thread.Sleep(5));
        Spin();
    }
}

public class QuietBadTask : Behaviour
{
    public override void Start() => _ = Work();

    async Task Work()
    {
        await Scope.NextFrame();
        Fail.With("boom");
    }
}

public class Stubborn : Behaviour
{
    public override async void Awake()
    {
        try
        {
            while (true)
            {
                await Task.WhenAny(Scope.Delay(9), Scope.WaitUntil(() => false));
            }
        }
        finally
        {
            Log("the race ended");
        }
    }

    public override async void Start()
    {
        while (true)
        {
            try
            {
                await Scope.Delay(9);
            }
            catch (OperationCanceledException)
            {
            }
        }
    }
}

public class Overreacher : Behaviour
{
    readonly int[] slots = new int[2];

    public override async void Start()
    {
        await Scope.NextFrame();
        slots[Time.FrameCount + 2] = 1;
    }
}

public class Skipper : Behaviour
{
    public override async void Start()
    {
        foreach (OperationCanceledException thrown in new[] { new SkipException(), new OperationCanceledException("skipped") })
        {
            Task scene = Play(thrown);
            try
            {
                await scene;
            }
            catch (OperationCanceledException caught)
            {
                Log($"{caught == thrown} {scene.Status}");
            }
        }
    }

    async Task Play(Exception ending)
    {
        await Scope.NextFrame();
        throw ending;
    }

    sealed class SkipException : OperationCanceledException;
}
