using System.ComponentModel;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Generated;

/// <summary>Only the await of a task can be cancelled from outside, so the script compiler has <c>Task.Yield()</c> give one.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class Awaitables
{
    public static T Of<T>(T other) => other;

    public static Task Of(YieldAwaitable yield)
    {
        // On the game thread, what is posted runs in the next frame. Elsewhere it may be done before it is awaited.
        var resumed = new TaskCompletionSource(GameThread.World is null ? TaskCreationOptions.RunContinuationsAsynchronously : 0);
        yield.GetAwaiter().UnsafeOnCompleted(resumed.SetResult);
        return resumed.Task;
    }
}
