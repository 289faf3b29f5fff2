using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload;

/// <summary>Ends what is under way and cannot go on in the new code. That runs old code, such as <c>finally</c> blocks.</summary>
/// <param name="world">The world.</param>
/// <param name="restarts">Tells of a script whether its new class starts its own work again, so that there is nothing to warn of.</param>
internal sealed class Endings(ScriptWorld world, Func<Script, bool> restarts)
{
    readonly Dictionary<(string What, string Why), int> cancelled = [];

    /// <summary>The iterators and timers that were disposed, and why.</summary>
    public Dictionary<object, Loss> Disposed { get; } = new(ReferenceEqualityComparer.Instance);

    public IEnumerable<Report> Reports => cancelled.Select(each => new Report(
        ReportLevel.Warning, $"the swap cancelled {each.Key.What}{(each.Value > 1 ? $" ({each.Value} times)" : "")}: {each.Key.Why}", "OnReloaded can start it again"));

    /// <summary>False if there was nothing to end. Otherwise the graph is out of date.</summary>
    public bool Run(OldGraph graph)
    {
        List<Action> steps = [];
        foreach (Item item in graph.Special)
        {
            if (EndingOf(item) is { } step)
            {
                steps.Add(step);
            }
        }
        steps.ForEach(step => step());
        world.Running = null;
        return steps.Count > 0;
    }

    static string WhyOf(Item item) =>
        item.Values.OfType<Item>().FirstOrDefault(part => part.Conversion.Loss is not null)?.Loss?.Why is { } why ? $"it {why}" : item.Loss!.Cause;

    Action? EndingOf(Item item) => item.Source switch
    {
        Script { OwnScope: { HasEnded: false } scope } when item.Conversion.Target is null => () => scope.End(world),
        Scope scope when item.Values.Any(value => value is Item { Source: CancellationTokenSource, Loss: not null }) =>
            Listed($"the token of {scope.Owner.GetType().Name}.Scope", "a callback that is registered on it cannot be carried", scope, () => scope.CancelToken(world)),
        _ when item.Loss is null => null,
        AsyncCall { Machine: { } machine } call => Listed($"a {Reflect.NameOf(machine.GetType())}, and whatever awaits it", WhyOf(item), call.Scope, call.Cancel),
        Wait { Task.IsCompleted: false } wait => Listed(
            $"a {(wait.Tween is null ? "WaitUntil" : "tween")} of {wait.Scope.Owner.GetType().Name}", item.Loss.Cause, wait.Scope, () => Scope.Cancel(wait)),
        Cleanup cleanup when item.Holder?.Holder?.Source is Scope scope => Listed(
            $"a {(cleanup.Handler is null ? "clean-up" : "subscription")} of {scope.Owner.GetType().Name}", item.Loss.Cause, scope, () => scope.CleanUp(world, cleanup)),
        IDisposable owned when (owned is Timer or System.ComponentModel.Component || Reflect.IsStateMachine(owned.GetType())) && Disposed.TryAdd(owned, item.Loss) =>
            () => Dispose(owned),
        _ => null,
    };

    Action Listed(string what, string why, Scope? scope, Action end)
    {
        if (scope is null || !restarts(scope.Owner))
        {
            cancelled[(what, why)] = cancelled.GetValueOrDefault((what, why)) + 1;
        }
        return end;
    }

    void Dispose(IDisposable abandoned)
    {
        try
        {
            abandoned.Dispose();
        }
        catch (Exception problem)
        {
            world.Faults.Report(problem, null, $"an abandoned {Reflect.NameOf(abandoned.GetType())}");
        }
    }
}
