using System.Numerics;
using CreatorEngine;

namespace Tests;

public class TweenOfANumber : Behaviour
{
    public override async void Start()
    {
        Tween tween = Scope.Tween(10, 20, 1, value => Log($"{FrameCount}: {value}"));
        await tween;
        Log($"{FrameCount}: {tween.IsPlaying} {tween.IsFinished}");
    }
}

public class TweenBesideADelay : Behaviour
{
    public override async void Start()
    {
        foreach (float seconds in new[] { 0.1f, 0.3f, 0.35f, 1f, 0.001f })
        {
            (Task delay, Task tween) = (Scope.Delay(seconds), Scope.Tween(0, 1, seconds, _ => { }).Task);
            await Task.WhenAny(delay, tween);
            ulong first = FrameCount;
            await Task.WhenAll(delay, tween);
            Log($"{FrameCount - first}");
        }
    }
}

public class TweenOfEachType : Behaviour
{
    public override void Start()
    {
        Quaternion farRound = Quaternion.CreateFromAxisAngle(Vector3.UnitY, float.DegreesToRadians(270));
        Scope.Tween(1e15, 1e15 + 2, 1, value => Show($"{value:F0}"));
        Scope.Tween(Vector2.Zero, new(2, 4), 1, value => Show(value));
        Scope.Tween(Vector3.Zero, new(4, 8, 12), 1, value => Show(value), Ease.InQuad);
        Scope.Tween(Vector4.Zero, Vector4.One, 1, value => Show(value));
        Scope.Tween(Color.Red, Color.Blue with { A = 0 }, 1, value => Show($"{value.R} {value.B} {value.A}"));
        Scope.Tween(Color.White, default, 1, value => Show($"{value.R} {value.A}"), Ease.OutBack);
        Scope.MoveTo(Transform, new(0, 6, 0), 1);
        Scope.RotateTo(Transform, farRound, 1);
        Scope.ScaleTo(Transform, new(3), 1);
        Scope.Tween(Quaternion.Identity, farRound, 1, value =>
            Show($"{Transform.LocalPosition} {Transform.LocalScale} {Transform.LocalEulerAngles.Y:F0} {Vector3.Transform(Vector3.UnitZ, value).X:F2}"));
    }

    static void Show(object value)
    {
        if (FrameCount == 2)
        {
            Log($"{value}");
        }
    }
}

public class TweenInAPause : Behaviour
{
    public override async void Start()
    {
        Scope.Tween(0, 1, 1, value => Log($"game {value}"));
        await Scope.Tween(0, 1, 1, value => Log($"menu {value}"), unscaled: true);
        await Scope.DelayUnscaled(1);
        Log($"waited until {FrameCount}");
    }
}

public class TweenCutShort : Behaviour
{
    float value;

    public override async void Start()
    {
        Entity other = Entity.Create("Other");
        Tween stopped = Scope.Tween(0, 8, 2, next => value = next), finished = Scope.MoveTo(Transform, Vector3.One, 9);
        Tween orphan = Scope.MoveTo(other.Transform, Vector3.One, 9);
        await Scope.Delay(0.75f);
        stopped.Stop();
        stopped.Finish();
        finished.Finish();
        other.Destroy();
        await Task.WhenAll(stopped.Task, finished.Task, orphan.Task);
        Log($"{FrameCount}: {value} {stopped.IsFinished} {Transform.LocalPosition} {finished.IsFinished} {orphan.IsFinished}");
        await Scope.Tween(0, 5, 0, next => Log($"at once {next}"));
    }
}

public class TweenBackAndForth : Behaviour
{
    public override async void Start()
    {
        List<float> seen = [];
        await Scope.Tween(0, 4, 1, seen.Add).Repeat(2, backAndForth: true);
        await Scope.Tween(0, 4, 1, seen.Add).Repeat(2);
        Log(string.Join(" ", seen));
    }
}

public class TweenWithoutEnd : Behaviour
{
    float glow;

    public override async void Start()
    {
        Scope.RotateTo(Transform, new(0, 1, 0, 0), 0.1f, Ease.InOutElastic).Repeat(Tween.Forever, backAndForth: true);
        Tween endless = Scope.Tween(0, 1, 1, value => glow = value).Repeat(Tween.Forever);
        try
        {
            await endless;
            Log("resumed");
        }
        finally
        {
            Log($"{endless.IsPlaying} {glow}");
        }
    }
}

public class TweenThatThrows : Behaviour
{
    public override void Start() => Scope.Tween(0, 1, 1, value => Log(value > 0 ? throw new InvalidOperationException("too far") : "fine"));

    public override void Update(float dt) => Log("update");
}

public class TweenEasings : Behaviour
{
    public override void Start()
    {
        foreach (Ease ease in new[] { Ease.InSine, Ease.OutCubic, Ease.InOutQuint, Ease.OutExpo, Ease.InCirc, Ease.InBack, Ease.InOutBack, Ease.OutElastic, Ease.InOutElastic, Ease.OutBounce })
        {
            Log($"{ease} {ease.At(0.3f):F4} {ease.At(0.8f):F4}");
        }
        Log($"{Enum.GetValues<Ease>().Count(ease => ease.At(0) == 0 && ease.At(1) == 1 && Math.Abs(ease.At(0.9999f) - 1) < 0.02f && Math.Abs(ease.At(0.0001f)) < 0.02f)}");
    }
}
