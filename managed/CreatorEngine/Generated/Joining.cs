using System.ComponentModel;
using System.Threading.Tasks.Sources;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using Work = System.Threading.Tasks.Task;

namespace CreatorEngine.Generated;

/// <summary>The script compiler puts this before <c>Task.WhenAll</c> and <c>Task.WhenEach</c>, so that snapshots can hold their waits.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class Joining
{
    /// <summary>It has the overloads of the framework's class, and gives what they give.</summary>
    public static class Task
    {
        public static Work WhenAll(params ReadOnlySpan<Work> tasks) => Tasks.WhenAll(tasks);

        public static Work WhenAll(params Work[] tasks) => tasks is null ? Work.WhenAll(tasks!) : Tasks.WhenAll(tasks);

        public static Work WhenAll(IEnumerable<Work> tasks) => WhenAll(tasks?.ToArray()!);

        public static Task<T[]> WhenAll<T>(params ReadOnlySpan<Task<T>> tasks) => Work.WhenAll(tasks);

        public static Task<T[]> WhenAll<T>(params Task<T>[] tasks) => Work.WhenAll(tasks);

        public static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks) => Work.WhenAll(tasks);

        public static IAsyncEnumerable<Work> WhenEach(params ReadOnlySpan<Work> tasks) => WithoutThreads(Work.WhenEach(tasks));

        public static IAsyncEnumerable<Work> WhenEach(params Work[] tasks) => WithoutThreads(Work.WhenEach(tasks));

        public static IAsyncEnumerable<Work> WhenEach(IEnumerable<Work> tasks) => WithoutThreads(Work.WhenEach(tasks));

        public static IAsyncEnumerable<Task<T>> WhenEach<T>(params ReadOnlySpan<Task<T>> tasks) => WithoutThreads(Work.WhenEach(tasks));

        public static IAsyncEnumerable<Task<T>> WhenEach<T>(params Task<T>[] tasks) => WithoutThreads(Work.WhenEach(tasks));

        public static IAsyncEnumerable<Task<T>> WhenEach<T>(IEnumerable<Task<T>> tasks) => WithoutThreads(Work.WhenEach(tasks));
    }

    /// <summary>The framework passes each finished task through its thread pool, so that chance would decide the frame in which it arrives.</summary>
    static T WithoutThreads<T>(T iterator) where T : class
    {
        if (Reflect.OwnFields(iterator.GetType()).Select(field => field.GetValue(iterator)).OfType<Queue<Work>>().FirstOrDefault() is { } queue
            && Array.Find(Reflect.OwnFields(queue.GetType()), field => field.FieldType == typeof(ManualResetValueTaskSourceCore<bool>)) is { } signal)
        {
            FieldOffsets.At<ManualResetValueTaskSourceCore<bool>>(queue, FieldOffsets.Of(signal)).RunContinuationsAsynchronously = false;
        }
        return iterator;
    }
}
