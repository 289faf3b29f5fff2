using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Snapshots.Code;

namespace CreatorEngine.Snapshots.Saving;

/// <summary>Notices the scripts' work on other threads that nothing in the game holds, which a restored game would be without.</summary>
internal static class OtherThreads
{
    /// <summary>Enough for the thread of a finished task to leave it, on a busy machine too.</summary>
    static readonly TimeSpan Patience = TimeSpan.FromMilliseconds(100);

    /// <summary>Lets brief work finish. Null if none is left, or if the game has marked some as not to be saved.</summary>
    public static (string Cause, string Remedy)? Refusal(ScriptWorld world, GameCode code)
    {
        WaitForQueuedWork();
        if (!world.Awaits.HasWorkElsewhere || KeptTasks.HasUnsavedWork(world) || SpinWait.SpinUntil(() => !world.Awaits.HasWorkElsewhere, Patience))
        {
            return null;
        }
        string starters = string.Join(" or ", code.Types.Where(type => !Reflect.IsCompilerMade(type) && code.Describe(type)?.StartsThreads == true).Select(Reflect.NameOf));
        return ($"{(starters == "" ? "a script" : starters)} has started work that another thread is doing",
            "save when it is done, or keep its task or thread in a field that is marked [NotSaved], and start it again in OnRestored");
    }

    /// <summary>Work is counted only once a thread has begun it. The pool takes its queue in order.</summary>
    static void WaitForQueuedWork()
    {
        if (ThreadPool.PendingWorkItemCount > 0)
        {
            var reached = new TaskCompletionSource();
            ThreadPool.UnsafeQueueUserWorkItem(static done => done.SetResult(), reached, preferLocal: false);
            reached.Task.Wait(Patience);
        }
    }
}
