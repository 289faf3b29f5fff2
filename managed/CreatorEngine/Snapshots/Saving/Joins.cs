using System.Reflection;
using System.Runtime.InteropServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;

namespace CreatorEngine.Snapshots.Saving;

/// <summary>
/// The task of <c>Task.WhenAll</c> only counts those that it waits for. This finds where a snapshot lacks one of them, such as
/// a timer's or a thread's, so that the restored wait would never end.
/// </summary>
internal sealed class Joins
{
    static readonly Type Join = Task.WhenAll(new TaskCompletionSource().Task, new TaskCompletionSource().Task).GetType();
    static readonly FieldInfo Remaining = Join.GetField("_remainingToComplete", Reflect.OwnInstance)!;

    readonly Dictionary<object, (int Tasks, string Label)> lacking = new(ReferenceEqualityComparer.Instance);

    /// <summary>The labels of those that wait for a task which was not added.</summary>
    public IEnumerable<string> Incomplete => lacking.Values.Where(each => each.Tasks > 0).Select(each => each.Label);

    public void Clear() => lacking.Clear();

    /// <summary>Call it once for each unfinished task that is saved.</summary>
    public void Add(Task task, string label)
    {
        if (task.GetType() == Join)
        {
            lacking[task] = (lacking.GetValueOrDefault(task).Tasks + (int)Remaining.GetValue(task)!, label);
        }
        object? next = Tasks.ContinuationsOf(task);
        foreach (object? each in next is List<object?> all ? CollectionsMarshal.AsSpan(all) : new(ref next))
        {
            if (each?.GetType() == Join)
            {
                CollectionsMarshal.GetValueRefOrAddDefault(lacking, each, out _).Tasks--;
            }
        }
    }
}
