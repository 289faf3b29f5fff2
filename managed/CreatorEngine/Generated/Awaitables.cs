using System.ComponentModel;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Generated;

/// <summary>What the script compiler adds to async code, so that a cancelled call runs its <c>finally</c> blocks and nothing else.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class Awaitables
{
    /// <summary>The filter of each <c>catch</c> around an await.</summary>
    public static bool MayCatch(Exception problem) => !(problem is OperationCanceledException && AsyncCall.IsUnwinding);

    public static T Of<T>(T other) => other;

    /// <summary>Only the await of a task can be cancelled from outside, so <c>Task.Yield()</c> is made one.</summary>
    public static Task Of(YieldAwaitable yield)
    {
        // On the game thread, what is posted runs in the next frame. Elsewhere it may be done before it is awaited.
        var resumed = new TaskCompletionSource(GameThread.World is null ? TaskCreationOptions.RunContinuationsAsynchronously : 0);
        yield.GetAwaiter().UnsafeOnCompleted(resumed.SetResult);
        return resumed.Task;
    }
}
