using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using CreatorEngine.Hosting;

namespace CreatorEngine.Generated;

/// <summary>
/// The script compiler turns <c>Opened?.Invoke(x)</c> into <c>Raise.Of(Opened)?.Invoke(x)</c>. A handler of another
/// script then answers for what it throws, and the other handlers and the script that raised the event go on.
/// </summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class Raise
{
    /// <summary>Anything else is called as it is.</summary>
    [return: NotNullIfNotNull(nameof(other))]
    public static T Of<T>(T other) where T : allows ref struct => other;

    [return: NotNullIfNotNull(nameof(handlers))]
    public static Actions? Of(Action? handlers) => handlers is null ? null : new(handlers);

    [return: NotNullIfNotNull(nameof(handlers))]
    public static Actions<T1>? Of<T1>(Action<T1>? handlers) => handlers is null ? null : new(handlers);

    [return: NotNullIfNotNull(nameof(handlers))]
    public static Actions<T1, T2>? Of<T1, T2>(Action<T1, T2>? handlers) => handlers is null ? null : new(handlers);

    [return: NotNullIfNotNull(nameof(handlers))]
    public static Actions<T1, T2, T3>? Of<T1, T2, T3>(Action<T1, T2, T3>? handlers) => handlers is null ? null : new(handlers);

    [return: NotNullIfNotNull(nameof(handlers))]
    public static Actions<T1, T2, T3, T4>? Of<T1, T2, T3, T4>(Action<T1, T2, T3, T4>? handlers) => handlers is null ? null : new(handlers);

    [return: NotNullIfNotNull(nameof(handlers))]
    public static Handlers? Of(EventHandler? handlers) => handlers is null ? null : new(handlers);

    [return: NotNullIfNotNull(nameof(handlers))]
    public static Handlers<T>? Of<T>(EventHandler<T>? handlers) => handlers is null ? null : new(handlers);

    /// <summary>For an event that is raised without a test for null.</summary>
    [SuppressMessage("Usage", "CA2201", Justification = "It is what the call would have thrown.")]
    public static T Sure<T>(T? handlers) where T : struct => handlers ?? throw new NullReferenceException();

    public static T Sure<T>(T? other) where T : class => other!;

    static void Each<THandler, TArguments>(THandler handlers, TArguments arguments, Action<THandler, TArguments> call) where THandler : Delegate
    {
        foreach (THandler handler in Delegate.EnumerateInvocationList(handlers))
        {
            try
            {
                call(handler, arguments);
            }
            catch (Exception problem) when (OtherScriptOf(handler) is { } subscriber)
            {
                ScriptWorld.Current.Faults.Report(problem, subscriber, null);
            }
        }
    }

    static Script? OtherScriptOf(Delegate handler) =>
        GameThread.World is { } world && StateMachines.ScriptOf(handler.Target) is { } script && script != world.RunningScript ? script : null;

    public readonly struct Actions(Action handlers)
    {
        public void Invoke() => Each(handlers, 0, static (handler, _) => handler());
    }

    public readonly struct Actions<T1>(Action<T1> handlers)
    {
        public void Invoke(T1 a) => Each(handlers, a, static (handler, sent) => handler(sent));
    }

    public readonly struct Actions<T1, T2>(Action<T1, T2> handlers)
    {
        public void Invoke(T1 a, T2 b) => Each(handlers, (a, b), static (handler, sent) => handler(sent.a, sent.b));
    }

    public readonly struct Actions<T1, T2, T3>(Action<T1, T2, T3> handlers)
    {
        public void Invoke(T1 a, T2 b, T3 c) => Each(handlers, (a, b, c), static (handler, sent) => handler(sent.a, sent.b, sent.c));
    }

    public readonly struct Actions<T1, T2, T3, T4>(Action<T1, T2, T3, T4> handlers)
    {
        public void Invoke(T1 a, T2 b, T3 c, T4 d) => Each(handlers, (a, b, c, d), static (handler, sent) => handler(sent.a, sent.b, sent.c, sent.d));
    }

    public readonly struct Handlers(EventHandler handlers)
    {
        public void Invoke(object? sender, EventArgs news) => Each(handlers, (sender, news), static (handler, sent) => handler(sent.sender, sent.news));
    }

    public readonly struct Handlers<T>(EventHandler<T> handlers)
    {
        public void Invoke(object? sender, T news) => Each(handlers, (sender, news), static (handler, sent) => handler(sent.sender, sent.news));
    }
}
