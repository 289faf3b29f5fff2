using CreatorEngine;

namespace Tests;

public class Waiter : Behaviour
{
    public override async void Start()
    {
        await Scope.Delay(0.1f);
        Log($"delay {Time.FrameCount}");
        await Scope.NextFrame();
        Log($"next {Time.FrameCount}");
        await Scope.WaitUntil(() => Time.FrameCount >= 12);
        Log($"until {Time.FrameCount}");
        await Scope.Delay(0);
        Log($"zero {Time.FrameCount}");
    }
}

public class Sleeper : Behaviour
{
    public static event Action? Alarm;

    public static void Ring() => Alarm?.Invoke();

    public override void Start()
    {
        Scope.Subscribe(handler => Alarm += handler, handler => Alarm -= handler, () => Log("rung"));
        Sleep(Scope.Delay(1), "delay");
        Sleep(Task.Delay(Timeout.Infinite, Scope.Token), "token");
    }

    async void Sleep(Task wait, string kind)
    {
        try
        {
            await wait;
            Log("resumed");
        }
        finally
        {
            Log($"{kind} ended on {Entity.Name}");
        }
    }
}

public class Ringer : Behaviour
{
    public override void Start() => Sleeper.Ring();
}

public class Enemy : Behaviour
{
    public async void Die()
    {
        await Scope.Delay(0.05f);
        Log("enemy died");
    }
}

public class Bullet : Behaviour
{
    public override void Start()
    {
        Entity.FindAll<Enemy>()[0].Die();
        Entity.Destroy();
    }
}

public class Worker : Behaviour
{
    public override async void Start()
    {
        int gameThread = Environment.CurrentManagedThreadId;
        string refusal = await Task.Run(() =>
        {
            Log("from a thread");
            try
            {
                return Entity.Name;
            }
            catch (InvalidOperationException problem)
            {
                return problem.Message;
            }
        });
        Log(refusal);
        await Scope.NextFrame();
        Log($"back={Environment.CurrentManagedThreadId == gameThread}");
        Application.Quit();
    }
}

public class Bomb : Behaviour
{
    static readonly TaskCompletionSource Signal = new();

    public static void Trigger() => Signal.TrySetResult();

    public override void Start()
    {
        Explode(() => Task.WhenAny(Scope.Delay(60), Scope.WaitUntil(() => false)), "any");
        Explode(() => Signal.Task, "signal");
        Fuse.Burn(Scope);
    }

    async void Explode(Func<Task> wait, string kind)
    {
        try
        {
            await wait();
            Log("exploded");
        }
        finally
        {
            Log($"{kind} defused");
        }
    }
}

public static class Fuse
{
    public static async void Burn(Scope scope)
    {
        await Task.WhenAny(scope.Delay(60), scope.Delay(70));
        Script.Log("exploded");
    }
}

public class Detonator : Behaviour
{
    public override void Start() => Bomb.Trigger();
}
