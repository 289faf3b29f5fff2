using static CreatorEngine.Tween;

namespace CreatorEngine;

public sealed partial class Scope
{
    /// <summary>Gives <paramref name="apply"/> the first value now, and another in each later frame until the last.</summary>
    /// <param name="from">The first value.</param>
    /// <param name="to">The last value, which is given exactly.</param>
    /// <param name="seconds">With 0, the last value is given at once.</param>
    /// <param name="apply">Puts a value where it belongs.</param>
    /// <param name="ease">How the pace changes.</param>
    /// <param name="unscaled">Whether it ignores <see cref="Time.TimeScale"/>, and so goes on in a paused game.</param>
    public Tween Tween(float from, float to, float seconds, Action<float> apply, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.Single, seconds, ease, unscaled) { FromNumber = from, ToNumber = to, Apply = Given(apply) }.Start();

    /// <inheritdoc cref="Tween(float, float, float, Action{float}, Ease, bool)"/>
    public Tween Tween(double from, double to, float seconds, Action<double> apply, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.Double, seconds, ease, unscaled) { FromNumber = from, ToNumber = to, Apply = Given(apply) }.Start();

    /// <inheritdoc cref="Tween(float, float, float, Action{float}, Ease, bool)"/>
    public Tween Tween(Vector2 from, Vector2 to, float seconds, Action<Vector2> apply, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.Vector2, seconds, ease, unscaled) { From = from.AsVector4(), To = to.AsVector4(), Apply = Given(apply) }.Start();

    /// <inheritdoc cref="Tween(float, float, float, Action{float}, Ease, bool)"/>
    public Tween Tween(Vector3 from, Vector3 to, float seconds, Action<Vector3> apply, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.Vector3, seconds, ease, unscaled) { From = from.AsVector4(), To = to.AsVector4(), Apply = Given(apply) }.Start();

    /// <inheritdoc cref="Tween(float, float, float, Action{float}, Ease, bool)"/>
    public Tween Tween(Vector4 from, Vector4 to, float seconds, Action<Vector4> apply, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.Vector4, seconds, ease, unscaled) { From = from, To = to, Apply = Given(apply) }.Start();

    /// <summary>Turns the shorter way.</summary>
    /// <inheritdoc cref="Tween(float, float, float, Action{float}, Ease, bool)"/>
    public Tween Tween(Quaternion from, Quaternion to, float seconds, Action<Quaternion> apply, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.Quaternion, seconds, ease, unscaled) { From = from.AsVector4(), To = to.AsVector4(), Apply = Given(apply) }.Start();

    /// <inheritdoc cref="Tween(float, float, float, Action{float}, Ease, bool)"/>
    public Tween Tween(Color from, Color to, float seconds, Action<Color> apply, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.Color, seconds, ease, unscaled) { From = from, To = to, Apply = Given(apply) }.Start();

    /// <summary>Tweens a local position from where it is. It stops if the entity is destroyed.</summary>
    public Tween MoveTo(Transform target, Vector3 to, float seconds, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.LocalPosition, seconds, ease, unscaled) { From = target.LocalPosition.AsVector4(), To = to.AsVector4(), Target = target }.Start();

    /// <summary>Tweens a local rotation from what it is, the shorter way. It stops if the entity is destroyed.</summary>
    public Tween RotateTo(Transform target, Quaternion to, float seconds, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.LocalRotation, seconds, ease, unscaled) { From = target.LocalRotation.AsVector4(), To = to.AsVector4(), Target = target }.Start();

    /// <summary>Tweens a local scale from what it is. It stops if the entity is destroyed.</summary>
    public Tween ScaleTo(Transform target, Vector3 to, float seconds, Ease ease = Ease.Linear, bool unscaled = false) =>
        new Tween(this, Subject.LocalScale, seconds, ease, unscaled) { From = target.LocalScale.AsVector4(), To = to.AsVector4(), Target = target }.Start();

    /// <summary>Like <see cref="Delay"/>, but it ignores <see cref="Time.TimeScale"/>.</summary>
    public Task DelayUnscaled(float seconds) => new Tween(this, Subject.Nothing, Math.Max(seconds, 0), Ease.Linear, unscaled: true).Start().Task;

    static Delegate Given(Delegate apply) => apply ?? throw new ArgumentNullException(nameof(apply));
}
