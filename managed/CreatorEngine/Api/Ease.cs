namespace CreatorEngine;

/// <summary>How a tween's pace changes. <c>In</c> starts slowly, <c>Out</c> ends slowly, and <c>InOut</c> does both.</summary>
public enum Ease
{
    Linear,
    InSine, OutSine, InOutSine,
    InQuad, OutQuad, InOutQuad,
    InCubic, OutCubic, InOutCubic,
    InQuart, OutQuart, InOutQuart,
    InQuint, OutQuint, InOutQuint,
    InExpo, OutExpo, InOutExpo,
    InCirc, OutCirc, InOutCirc,
    InBack, OutBack, InOutBack,
    InElastic, OutElastic, InOutElastic,
    InBounce, OutBounce, InOutBounce,
}

/// <summary>Evaluates an <see cref="Ease"/>.</summary>
public static class Easing
{
    const double Overshoot = 1.70158;

    /// <summary>How far along a tween is when this part of its time has passed. <c>Back</c> and <c>Elastic</c> leave 0 to 1 on the way.</summary>
    public static float At(this Ease ease, float time) => (float)Exactly(ease, time);

    internal static double Exactly(Ease ease, double time)
    {
        if (ease == Ease.Linear || time is <= 0 or >= 1)
        {
            return Math.Clamp(time, 0, 1);
        }
        int form = (ease - Ease.InSine) % 3;
        // Two curves are customarily tuned for their InOut form.
        Ease curve = ease is Ease.InOutBack or Ease.InOutElastic ? ease : ease - form;
        return form switch
        {
            0 => Rise(curve, time),
            1 => 1 - Rise(curve, 1 - time),
            _ => time < 0.5 ? Rise(curve, 2 * time) / 2 : 1 - (Rise(curve, 2 - (2 * time)) / 2),
        };
    }

    static double Rise(Ease curve, double t) => curve switch
    {
        Ease.InSine => 1 - Math.Cos(t * Math.PI / 2),
        Ease.InQuad => t * t,
        Ease.InCubic => t * t * t,
        Ease.InQuart => t * t * t * t,
        Ease.InQuint => t * t * t * t * t,
        Ease.InExpo => Math.Pow(2, 10 * (t - 1)),
        Ease.InCirc => 1 - Math.Sqrt(1 - (t * t)),
        Ease.InBack => Back(t, Overshoot),
        Ease.InOutBack => Back(t, Overshoot * 1.525),
        Ease.InElastic => Elastic(t, period: 0.3),
        Ease.InOutElastic => Elastic(t, period: 0.45),
        Ease.InBounce => 1 - Bounce(1 - t),
        _ => throw new ArgumentOutOfRangeException(nameof(curve), "this is no member of Ease"),
    };

    static double Back(double t, double overshoot) => t * t * (((overshoot + 1) * t) - overshoot);

    static double Elastic(double t, double period) => Math.Pow(2, 10 * (t - 1)) * Math.Cos((t - 1) * Math.Tau / period);

    /// <summary>A fall, then three hops that each reach a quarter of the height before.</summary>
    static double Bounce(double t)
    {
        double x = t * 2.75;
        (double top, double height) = x switch
        {
            < 1 => (0, 1),
            < 2 => (1.5, 0.25),
            < 2.5 => (2.25, 0.0625),
            _ => (2.625, 0.015625),
        };
        return 1 - height + ((x - top) * (x - top));
    }
}
