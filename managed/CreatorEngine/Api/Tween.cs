using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>A value on its way to another, which a <see cref="Scope"/> starts and ends. It moves once a frame, after <c>Update</c>.</summary>
public sealed class Tween
{
    /// <summary>For <see cref="Repeat"/>.</summary>
    public const int Forever = -1;

    // All state is in plain fields, so that swaps and snapshots carry it as they do a game's own objects.
    readonly Wait wait;
    readonly Subject subject;
    readonly double seconds;
    readonly Ease ease;
    readonly bool unscaled;
    double elapsed;
    int passes = 1;
    bool turnsBack;

    internal Tween(Scope scope, Subject subject, float seconds, Ease ease, bool unscaled)
    {
        if (!(seconds >= 0))
        {
            throw new ArgumentOutOfRangeException(nameof(seconds), "a tween takes 0 seconds or more");
        }
        if (ease is < Ease.Linear or > Ease.InOutBounce)
        {
            throw new ArgumentOutOfRangeException(nameof(ease), "this is no member of Ease");
        }
        (this.subject, this.seconds, this.ease, this.unscaled) = (subject, seconds, ease, unscaled);
        wait = new Wait(scope) { Frame = Time.FrameCount + 1, Tween = this };
    }

    internal enum Subject { Nothing, Single, Double, Vector2, Vector3, Vector4, Quaternion, Color, LocalPosition, LocalRotation, LocalScale }

    /// <summary>False once it has reached its end, was stopped, or its scope has ended.</summary>
    public bool IsPlaying { get; private set; }

    /// <summary>Whether it has reached its end.</summary>
    public bool IsFinished { get; private set; }

    /// <summary>Done when it finishes or is stopped, and cancelled with its scope. For <c>Task.WhenAll</c>.</summary>
    public Task Task => wait.Task;

    internal Vector4 From { get; init; }
    internal Vector4 To { get; init; }
    internal double FromNumber { get; init; }
    internal double ToNumber { get; init; }

    /// <summary>The action of its subject's type. Null once it is over, and for a transform.</summary>
    internal Delegate? Apply { get; set; }

    internal Transform Target { get; init; }

    public TaskAwaiter GetAwaiter() => wait.Task.GetAwaiter();

    /// <summary>Makes it play this many times in all, or <see cref="Forever"/>.</summary>
    /// <param name="times">Each way counts as one.</param>
    /// <param name="backAndForth">Every second pass runs backward.</param>
    public Tween Repeat(int times, bool backAndForth = false)
    {
        if (times < 1 && times != Forever)
        {
            throw new ArgumentOutOfRangeException(nameof(times), "a tween plays at least once, or Tween.Forever");
        }
        (passes, turnsBack) = (times, backAndForth);
        return this;
    }

    /// <summary>Leaves the value where it is. What awaits the tween goes on when awaits next resume.</summary>
    public void Stop() => (IsPlaying, Apply) = (false, null);

    /// <summary>Gives the last value now, and stops. It does nothing to a tween that is over.</summary>
    public void Finish()
    {
        if (IsPlaying)
        {
            Delegate? apply = Apply;
            Stop();
            IsFinished = true;
            Show(apply, turnsBack && passes % 2 == 0 ? 0 : 1);
        }
    }

    internal Tween Start()
    {
        if (!wait.Scope.HasEnded)
        {
            IsPlaying = true;
            if (seconds == 0)
            {
                Finish();
            }
            else
            {
                Show(Apply, 0);
            }
        }
        wait.Scope.Poll(wait);
        return this;
    }

    /// <summary>Plays a frame. False if its wait is not to be finished now.</summary>
    internal bool Advance(ScriptWorld world)
    {
        try
        {
            if (IsPlaying)
            {
                Move(unscaled ? Time.UnscaledDeltaTime : Time.DeltaTime);
            }
        }
        catch (Exception problem)
        {
            // Most tweens are not awaited, so their task would keep the fault to itself.
            world.Faults.Report(problem, wait.Scope.Owner, null);
            Scope.Cancel(wait);
        }
        return !IsPlaying && !wait.Task.IsCompleted;
    }

    void Move(float delta)
    {
        elapsed += delta;
        double turns = elapsed / seconds;
        if (subject >= Subject.LocalPosition && !Target.Entity.IsAlive)
        {
            Stop();
        }
        else if (passes != Forever && turns >= passes * (1 - Awaits.RelativeTolerance))
        {
            Finish();
        }
        else if (delta > 0)
        {
            Show(Apply, turnsBack ? 1 - Math.Abs(1 - (turns % 2)) : turns % 1);
        }
    }

    void Show(Delegate? apply, double time)
    {
        double amount = Easing.Exactly(ease, time);
        double number = amount == 0 ? FromNumber : amount == 1 ? ToNumber : FromNumber + ((ToNumber - FromNumber) * amount);
        Vector4 value = amount == 0 ? From : amount == 1 ? To : Between((float)amount);
        Transform target = Target;
        switch (subject)
        {
            case Subject.Single: ((Action<float>)apply!)((float)number); break;
            case Subject.Double: ((Action<double>)apply!)(number); break;
            case Subject.Vector2: ((Action<Vector2>)apply!)(value.AsVector2()); break;
            case Subject.Vector3: ((Action<Vector3>)apply!)(value.AsVector3()); break;
            case Subject.Vector4: ((Action<Vector4>)apply!)(value); break;
            case Subject.Quaternion: ((Action<Quaternion>)apply!)(value.AsQuaternion()); break;
            case Subject.Color: ((Action<Color>)apply!)(Vector4.Max(value, Vector4.Zero) with { W = Math.Clamp(value.W, 0, 1) }); break;
            case Subject.LocalPosition when target.Entity.IsAlive: target.LocalPosition = value.AsVector3(); break;
            case Subject.LocalRotation when target.Entity.IsAlive: target.LocalRotation = value.AsQuaternion(); break;
            case Subject.LocalScale when target.Entity.IsAlive: target.LocalScale = value.AsVector3(); break;
        }
    }

    Vector4 Between(float amount) => subject is Subject.Quaternion or Subject.LocalRotation
        ? Quaternion.Normalize(Quaternion.Slerp(From.AsQuaternion(), To.AsQuaternion(), amount)).AsVector4()
        : From + ((To - From) * amount);
}
