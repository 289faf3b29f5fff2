using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

namespace CreatorEngine.Hosting;

/// <summary>What the framework knows of a task, and has no public member for.</summary>
internal static class Tasks
{
    const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;

    public static Task Cancelled { get; } = Task.FromCanceled(new CancellationToken(canceled: true));

    public static void TryCancel(Task? task, CancellationToken token = default) => _ = task is not null && TrySetCanceled(task, token);

    /// <summary>Whether a cancellation has a class, a message or a cause of its own, which whoever awaits it must get.</summary>
    public static bool SaysMoreThanItsToken(OperationCanceledException cancellation) => cancellation.InnerException is not null
        || (cancellation.GetType() == typeof(TaskCanceledException) ? cancellation.Message != new TaskCanceledException().Message
            : cancellation.GetType() != typeof(OperationCanceledException) || cancellation.Message != new OperationCanceledException().Message);

    /// <summary>Whether a task has failed, or has kept such a cancellation.</summary>
    public static bool KeepsException(Task task) => task.IsFaulted
        || (task.IsCanceled && GetCancellationExceptionDispatchInfo(task)?.SourceException is OperationCanceledException kept && SaysMoreThanItsToken(kept));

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

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    static extern ExceptionDispatchInfo? GetCancellationExceptionDispatchInfo(Task task);
}
