using System.Reflection;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Hosting;

/// <summary>What the framework knows of a task, and has no public member for.</summary>
internal static class Tasks
{
    const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;

    public static Task Cancelled { get; } = Task.FromCanceled(new CancellationToken(canceled: true));

    public static void TryCancel(Task? task, CancellationToken token = default) => _ = task is not null && TrySetCanceled(task, token);

    /// <summary>Whether something has awaited a failed task, or read its exception.</summary>
    public static bool IsObserved(Task failed)
    {
        object? details = typeof(Task).GetField("m_contingentProperties", Hidden)!.GetValue(failed);
        object? holder = Type.GetType("System.Threading.Tasks.Task+ContingentProperties")!.GetField("m_exceptionsHolder", Hidden)!.GetValue(details);
        return (bool)Type.GetType("System.Threading.Tasks.TaskExceptionHolder")!.GetField("m_isHandled", Hidden)!.GetValue(holder)!;
    }

    /// <summary>Whether a thread is running a task's delegate, or is about to. An await has no such status.</summary>
    public static bool IsOnThread(Task task) => task.Status is TaskStatus.WaitingToRun or TaskStatus.Running;

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "m_continuationObject")]
    public static extern ref object? ContinuationsOf(Task task);

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    static extern bool TrySetCanceled(Task task, CancellationToken token);
}
