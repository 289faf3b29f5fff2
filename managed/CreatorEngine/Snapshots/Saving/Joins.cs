using System.Runtime.InteropServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;

namespace CreatorEngine.Snapshots.Saving;

/// <summary>
/// <c>WhenAll</c>, <c>WhenEach</c> and <c>Unwrap</c> only count the tasks that they wait for. This finds where a snapshot lacks
/// one of them, such as a timer's or a thread's, so that the restored wait would never end.
/// </summary>
internal sealed class Joins
{
    readonly Dictionary<object, (int Tasks, int Number)> lacking = new(ReferenceEqualityComparer.Instance);

    /// <summary>Those that wait for a task which was not added.</summary>
    public IEnumerable<(int Number, string What)> Incomplete => lacking.Where(each => each.Value.Tasks > 0)
        .Select(each => (each.Value.Number, Tasks.IsJoin(each.Key) ? "a Task.WhenAll" : each.Key is Task ? "a task" : "a Task.WhenEach"));

    /// <summary>Whether it is that of the tasks which <c>WhenEach</c> has yet to yield.</summary>
    public static bool IsQueue(Type type) => type.BaseType == typeof(Queue<Task>) && type.DeclaringType == typeof(Task);

    public void Clear() => lacking.Clear();

    /// <summary>Call it once for each unfinished task that is saved, and for each such queue.</summary>
    public void Add(object work, int number)
    {
        if (AwaitedBy(work) is > 0 and int count)
        {
            lacking[work] = (lacking.GetValueOrDefault(work).Tasks + count, number);
        }
        object? next = work is Task task ? Tasks.ContinuationsOf(task) : null;
        foreach (object? each in next is List<object?> all ? CollectionsMarshal.AsSpan(all) : new(ref next))
        {
            if (each is Task or Queue<Task>)
            {
                CollectionsMarshal.GetValueRefOrAddDefault(lacking, each, out _).Tasks--;
            }
        }
    }

    /// <summary>A join of the game's own tasks lacks only those that nothing can complete any more.</summary>
    static int AwaitedBy(object work) => work switch
    {
        Queue<Task> finished => CounterOf(work) - finished.Count,
        Task task when Tasks.IsJoin(task) => Tasks.IsPlainPromise(task) ? 0 : CounterOf(work),
        _ => work.GetType().Name == "UnwrapPromise`1" ? 1 : 0,
    };

    static int CounterOf(object work) =>
        (int)Array.Find(Reflect.OwnFields(work.GetType()), field => field.Name.Contains("remaining", StringComparison.OrdinalIgnoreCase))!.GetValue(work)!;
}
