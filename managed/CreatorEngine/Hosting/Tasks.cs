using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

namespace CreatorEngine.Hosting;

/// <summary>What the framework knows of a task, and has no public member for.</summary>
internal static class Tasks
{
    const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;

    /// <summary>An option that means nothing to a task without a delegate, and so serves as a mark.</summary>
    const TaskCreationOptions JoinsPlainPromises = TaskCreationOptions.PreferFairness;

    static readonly Type Join = Task.WhenAll(new TaskCompletionSource().Task, new TaskCompletionSource().Task).GetType();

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

    /// <summary><see cref="Task"/> or <see cref="Task{T}"/>, for a class that is or derives from one.</summary>
    public static Type PlainClassOf(Type type) => type == typeof(Task) || Objects.Reflect.DefinitionOf(type) == typeof(Task<>) ? type : PlainClassOf(type.BaseType!);

    /// <summary>Whether it is what <c>WhenAll</c> makes of tasks without results, which does not hold them.</summary>
    public static bool IsJoin(object task) => task.GetType() == Join;

    /// <summary>Whether only a call can complete it, such as <c>SetResult</c>, and no thread or timer of its own.</summary>
    public static bool IsPlainPromise(Task task) => IsJoin(task)
        ? task.CreationOptions.HasFlag(JoinsPlainPromises)
        : task.Status == TaskStatus.WaitingForActivation && task.GetType() == PlainClassOf(task.GetType());

    /// <summary>Notes on a join that it waits for plain promises alone, which snapshots cannot find out later.</summary>
    public static Task WhenAll(ReadOnlySpan<Task> tasks)
    {
        Task join = Task.WhenAll(tasks);
        bool isPlain = IsJoin(join);
        foreach (Task task in tasks)
        {
            isPlain = isPlain && (task.IsCompleted || IsPlainPromise(task));
        }
        if (isPlain)
        {
            Interlocked.Or(ref FlagsOf(join), (int)JoinsPlainPromises);
        }
        return join;
    }

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "m_continuationObject")]
    public static extern ref object? ContinuationsOf(Task task);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "m_stateFlags")]
    static extern ref int FlagsOf(Task task);

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    static extern bool TrySetCanceled(Task task, CancellationToken token);

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    static extern ExceptionDispatchInfo? GetCancellationExceptionDispatchInfo(Task task);
}
