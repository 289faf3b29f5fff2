using System.Collections;
using System.Reflection;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload;

/// <summary>The subscriptions that need more of a swap than to be carried with the event that holds them.</summary>
internal static class Subscriptions
{
    /// <summary>Those of scopes whose event is out of the swap's sight, such as a static one of the framework.</summary>
    public static List<Item> Outside(OldGraph graph)
    {
        List<Item> all = graph.Special.FindAll(item => item is { Source: Cleanup { Handler: not null }, Loss: null });
        IEnumerable<Item> holders = all.Count == 0 ? [] : graph.Items.Where(item => item.Source is not Cleanup && item.Conversion.Machine is null);
        HashSet<object> held = new(
            holders.SelectMany(item => item.Values).OfType<Item>().Select(item => item.Source).OfType<Delegate>().SelectMany(call => call.GetInvocationList()),
            ReferenceEqualityComparer.Instance);
        return all.FindAll(item => ((Cleanup)item.Source).Handler is { } handler && graph.ItemOf(handler) is not null && !handler.GetInvocationList().Any(held.Contains));
    }

    /// <summary>
    /// A script that adds a handler to an event or a list in <c>OnReloaded</c> means it to replace those that it had there.
    /// Call this before that hook, and what it gives after it.
    /// </summary>
    public static Action WatchForRepeats(OldGraph graph, Func<Type, bool> restarts)
    {
        List<Action> checks = [];
        foreach (Item item in graph.Special.Where(item => item.Result is Delegate call && call.GetInvocationList().Any(part => OwnerOf(part, restarts) is not null)))
        {
            if (item.Holder is not { } holder)
            {
                continue;
            }
            if (holder.Conversion.Successors.ElementAtOrDefault(item.Slot) is { IsInitOnly: false } field && holder.Conversion.Machine is null && holder.Result is not ValueType)
            {
                checks.Add(WatchField(field, holder.Result, restarts));
            }
            else if (holder is { Conversion.Form: Form.Collection, Result: IList list })
            {
                Delegate[] before = [.. list.OfType<Delegate>()];
                checks.Add(() => Replaced(before, [.. list.OfType<Delegate>()], restarts).ForEach(stale => list.RemoveAt(IndexOf(list, stale))));
            }
        }
        return () => checks.ForEach(check => check());
    }

    static int IndexOf(IList list, Delegate call) => list.Cast<object>().TakeWhile(each => !ReferenceEquals(each, call)).Count();

    static Action WatchField(FieldInfo field, object? holder, Func<Type, bool> restarts)
    {
        Delegate[] Read() => (field.GetValue(holder) as Delegate)?.GetInvocationList() ?? [];
        Delegate[] before = Read();
        return () =>
        {
            if (Replaced(before, Read(), restarts) is { Count: > 0 } stale)
            {
                field.SetValue(holder, Delegate.Combine([.. Read().Except<Delegate>(stale, ReferenceEqualityComparer.Instance)]));
            }
        };
    }

    static List<Delegate> Replaced(Delegate[] before, Delegate[] now, Func<Type, bool> restarts)
    {
        HashSet<object?> renewing = [.. now.Except<Delegate>(before, ReferenceEqualityComparer.Instance).Select(added => OwnerOf(added, restarts))];
        return [.. now.Intersect<Delegate>(before, ReferenceEqualityComparer.Instance).Where(kept => OwnerOf(kept, restarts) is { } owner && renewing.Contains(owner))];
    }

    /// <summary>The script, else the class, whose code a handler is. Null unless that overrides <c>OnReloaded</c>.</summary>
    static object? OwnerOf(Delegate handler, Func<Type, bool> restarts) => StateMachines.ScriptOf(handler.Target) is { } script
        ? (restarts(script.GetType()) ? script : null)
        : handler.Method.DeclaringType is { } type && Reflect.WrittenClassOf(type) is var owner && restarts(owner) ? owner : null;
}
