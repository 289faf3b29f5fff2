namespace Arena;

/// <summary>The game is played on level ground: these helpers leave height out.</summary>
public static class Ground
{
    public static Vector3 Offset(Vector3 from, Vector3 to) => (to - from) with { Y = 0 };

    public static float Distance(Vector3 from, Vector3 to) => Offset(from, to).Length();

    /// <summary>Of length 1, or zero if the points coincide.</summary>
    public static Vector3 Direction(Vector3 from, Vector3 to) =>
        Offset(from, to) / MathF.Max(Distance(from, to), 0.0001f);

    /// <summary>The share of a gap to close in one frame, so that easing is the same at any frame rate.</summary>
    public static float Ease(float rate, float dt) => 1 - MathF.Exp(-rate * dt);
}
