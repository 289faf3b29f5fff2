using System.Numerics;
using CreatorEngine;

namespace Saga;

public interface IListener
{
    void Hear(int news);
}

public class Extra : Behaviour, IListener
{
    int heard;

    void IListener.Hear(int news) => Log($"extra {Entity.Name} heard {heard += news}");

    public override async void Start()
    {
        try
        {
            await Scope.Delay(100);
        }
        finally
        {
            Log($"extra leaves in {Time.FrameCount}");
        }
    }
}

/// <summary>Has running code of many kinds under way in every frame.</summary>
public class Plot : Behaviour
{
    static Action<string>? tell;

    readonly SemaphoreSlim door = new(1);
    readonly IEnumerator<int> steps = Count(3, step => step * 2).GetEnumerator();
    TaskCompletionSource<string> answer = new();
    Task<int>? failed;
    float level;

    event Action<int>? News;

    public override void Start()
    {
        tell = Log;
        Action[] threads = [Nest, Race, Cancel, Ask, Share, Share, Stream, Fail, Visit, Fade, Gather];
        Array.ForEach(threads, thread => thread());
    }

    public override void Update(float dt)
    {
        steps.MoveNext();
        tell!($"plot {steps.Current} {level}");
        News?.Invoke(steps.Current);
        if (Time.FrameCount % 7 == 0)
        {
            (TaskCompletionSource<string> asked, answer) = (answer, new());
            asked.SetResult($"yes in {Time.FrameCount}");
        }
    }

    static IEnumerable<T> Count<T>(int first, Func<int, T> make)
    {
        for (int step = first; ; step++)
        {
            foreach (int part in new List<int> { step, -step })
            {
                yield return make(part);
            }
        }
    }

    async Task<T> After<T>(float seconds, T result)
    {
        await Scope.Delay(seconds);
        return result;
    }

    async ValueTask<int> Twice(int number) => await After(0.04f, number) + await After(0.05f, number);

    async void Nest()
    {
        for (int round = 1; ; round++)
        {
            int[] all = await Task.WhenAll(After(0.1f, round), Twice(round).AsTask());
            await Task.WhenAll(Scope.NextFrame(), After(0.03f, "text"));
            await Task.Yield();
            Log($"nest {all[0]} {all[1]} in {Time.FrameCount}");
        }
    }

    async void Race()
    {
        while (true)
        {
            ulong goal = Time.FrameCount + (ulong)Random.Next(9);
            Task slow = Scope.Delay(0.08f), sure = Scope.WaitUntil(() => Time.FrameCount >= goal);
            Log($"race {await Task.WhenAny(slow, sure) == slow} {await await Task.WhenAny(After(0.06f, 1), After(0.05f, 2), After(0.07f, 3))}");
        }
    }

    async void Cancel()
    {
        while (true)
        {
            using var source = CancellationTokenSource.CreateLinkedTokenSource(Scope.Token);
            ulong began = Time.FrameCount;
            source.Token.Register(() => Log($"cancelled what began in {began}"));
            Task waiting = Scope.Delay(9).WaitAsync(source.Token);
            await Scope.Delay(0.11f);
            source.Cancel();
            await Scope.Delay(0.03f);
            Log($"cancel {waiting.Status}");
        }
    }

    async void Ask()
    {
        while (true)
        {
            Log($"ask {await answer.Task}");
        }
    }

    async void Share()
    {
        for (int mine = Random.Next(100); ; mine++)
        {
            await door.WaitAsync();
            await Scope.Delay(0.07f);
            Log($"share {mine} in {Time.FrameCount}");
            door.Release();
            await Scope.NextFrame();
        }
    }

    async IAsyncEnumerable<int> Drip()
    {
        for (int drop = 0; ; drop++)
        {
            yield return await After(0.06f, drop);
        }
    }

    async void Stream()
    {
        await foreach (int drop in Drip())
        {
            Log($"stream {drop}");
        }
    }

    async void Fail()
    {
        while (true)
        {
            failed = Task.FromException<int>(new ArgumentException($"bad {Time.FrameCount}", "luck"));
            _ = failed.Exception;
            await Scope.Delay(0.09f);
            try
            {
                await failed;
            }
            catch (ArgumentException problem)
            {
                await Scope.NextFrame();
                Log($"fail {problem.Message}");
            }
        }
    }

    async void Visit()
    {
        for (int guest = 0; ; guest++)
        {
            Extra extra = Entity.Create($"guest {guest}").AddComponent<Extra>()!;
            extra.Scope.Subscribe<Action<int>>(handler => News += handler, handler => News -= handler, ((IListener)extra).Hear);
            Action leave = extra.Entity.Destroy;
            Action<int> count = news => level += news;
            News += count;
            await Scope.Delay(0.12f);
            News -= count;
            leave();
        }
    }

    async void Gather()
    {
        IProgress<int> progress = new Progress<int>(share => Log($"gathered {share} in {Time.FrameCount}"));
        while (true)
        {
            // The script compiler makes this of Task.WhenEach, but these scripts are also built without it.
            await foreach (Task<int> done in CreatorEngine.Generated.Joining.Task.WhenEach(After(0.09f, 1), After(0.03f, 2), After(0.03f, 3)))
            {
                progress.Report(await done);
            }
            progress.Report(await After(0.03f, After(0.08f, 4)).Unwrap());
        }
    }

    async void Fade()
    {
        while (true)
        {
            await Scope.Tween(level, 1f, 0.13f, value => level = value, Ease.InOutQuad);
            await Scope.MoveTo(Transform, new Vector3(Random.NextSingle()), 0.05f);
        }
    }
}
