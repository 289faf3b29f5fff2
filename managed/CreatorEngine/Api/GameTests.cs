using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace CreatorEngine;

/// <summary>
/// Has <c>creator test</c> call a behaviour's public method, which takes nothing and returns void or a Task, on a new entity
/// in a fresh world. It fails by throwing, or when any error is reported.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class GameTestAttribute : Attribute
{
    /// <summary>The scene that plays when the test begins. Default: an empty one.</summary>
    public string? Scene { get; set; }

    /// <summary>The game time, unscaled, after which the test fails.</summary>
    public double Seconds { get; set; } = 600;
}

/// <summary>What a test expects. Each throws an <see cref="ExpectationException"/> that shows the expression.</summary>
public static class Expect
{
    public static void True([DoesNotReturnIf(false)] bool condition, [CallerArgumentExpression(nameof(condition))] string what = "")
    {
        if (!condition)
        {
            throw new ExpectationException($"not true: {what}");
        }
    }

    public static void False([DoesNotReturnIf(true)] bool condition, [CallerArgumentExpression(nameof(condition))] string what = "")
    {
        if (condition)
        {
            throw new ExpectationException($"not false: {what}");
        }
    }

    public static void Equal<T>(T expected, T actual, [CallerArgumentExpression(nameof(actual))] string what = "")
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
        {
            throw new ExpectationException($"{what} is {Show(actual)}, not {Show(expected)}");
        }
    }

    /// <summary>That they are at most <paramref name="tolerance"/> apart.</summary>
    public static void Near(double expected, double actual, double tolerance = 1e-3, [CallerArgumentExpression(nameof(actual))] string what = "")
    {
        if (!(Math.Abs(expected - actual) <= tolerance))
        {
            throw new ExpectationException($"{what} is {actual:G7}, not within {tolerance:G7} of {expected:G7}");
        }
    }

    /// <summary>That they are at most <paramref name="tolerance"/> apart.</summary>
    public static void Near(Vector3 expected, Vector3 actual, double tolerance = 1e-3, [CallerArgumentExpression(nameof(actual))] string what = "")
    {
        if (!(Vector3.Distance(expected, actual) <= tolerance))
        {
            throw new ExpectationException($"{what} is {actual}, not within {tolerance:G7} of {expected}");
        }
    }

    /// <summary>Gives what was thrown. Any other exception passes through.</summary>
    public static T Throws<T>(Action action, [CallerArgumentExpression(nameof(action))] string what = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new ExpectationException($"no {typeof(T).Name} was thrown by {what}");
    }

    static string Show<T>(T value) => value is string text ? $"\"{text}\"" : value?.ToString() ?? "null";
}

/// <summary>What <see cref="Expect"/> throws.</summary>
public sealed class ExpectationException(string message) : Exception(message);
