using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>Lines in the world. Each lasts for this frame, or for <c>seconds</c> of game time.</summary>
public static class DebugDraw
{
    const int CircleSides = 32;

    /// <summary>A straight line.</summary>
    public static void Line(Vector3 from, Vector3 to, Color color, float seconds = 0) =>
        PresentationCalls.Draw(new DebugLine { From = from, To = to, Color = color, Seconds = seconds });

    /// <summary>A level circle.</summary>
    public static void Circle(Vector3 center, float radius, Color color, float seconds = 0) =>
        Ellipse(center, Vector3.UnitX * radius, Vector3.UnitZ * radius, color, seconds);

    /// <summary>Three circles around a point.</summary>
    public static void Sphere(Vector3 center, float radius, Color color, float seconds = 0)
    {
        Circle(center, radius, color, seconds);
        Ellipse(center, Vector3.UnitX * radius, Vector3.UnitY * radius, color, seconds);
        Ellipse(center, Vector3.UnitY * radius, Vector3.UnitZ * radius, color, seconds);
    }

    /// <summary>The edges of a box along the axes.</summary>
    public static void Box(Vector3 center, Vector3 size, Color color, float seconds = 0)
    {
        Vector3 Corner(int bits) => center + size * (new Vector3(bits & 1, bits >> 1 & 1, bits >> 2) - new Vector3(0.5f));

        for (int corner = 0; corner < 8; corner++)
        {
            for (int axis = 1; axis < 8; axis *= 2)
            {
                if ((corner & axis) == 0)
                {
                    Line(Corner(corner), Corner(corner | axis), color, seconds);
                }
            }
        }
    }

    static void Ellipse(Vector3 center, Vector3 first, Vector3 second, Color color, float seconds)
    {
        Vector3 from = center + first;
        for (int side = 1; side <= CircleSides; side++)
        {
            (float sin, float cos) = MathF.SinCos(MathF.Tau * side / CircleSides);
            Vector3 to = center + first * cos + second * sin;
            Line(from, to, color, seconds);
            from = to;
        }
    }
}
