using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Generated;

/// <summary>As <see cref="CallBuilder{T}"/>, for a method that returns a <see cref="ValueTask{T}"/>, which the script compiler marks with it.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
[Saved]
public struct ValueCallBuilder<T>
{
    CallBuilder<T> inner;
    T? result;
    bool hasResult;

    public ValueTask<T> Task => hasResult ? new(result!) : new(inner.Task);

    [SuppressMessage("Design", "CA1000", Justification = "The compiler looks for it here.")]
    public static ValueCallBuilder<T> Create() => default;

    /// <summary>A call that never waits makes no task.</summary>
    public void SetResult(T value)
    {
        if (inner.HasWaited)
        {
            inner.SetResult(value);
        }
        else
        {
            (result, hasResult) = (value, true);
        }
    }

    public void SetException(Exception problem) => inner.SetException(problem);

    public readonly void SetStateMachine(IAsyncStateMachine machine) { }

    public void Start<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine => inner.Start(ref machine);

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion where TMachine : IAsyncStateMachine => inner.AwaitOnCompleted(ref awaiter, ref machine);

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion where TMachine : IAsyncStateMachine => inner.AwaitUnsafeOnCompleted(ref awaiter, ref machine);
}

/// <summary>As <see cref="CallBuilder{T}"/>, for a method that returns a <see cref="ValueTask"/>, which the script compiler marks with it.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
[Saved]
public struct ValueCallBuilder
{
    ValueCallBuilder<ValueTuple> inner;

    public ValueTask Task => inner.Task is { IsCompletedSuccessfully: false } pending ? new(pending.AsTask()) : default;

    public static ValueCallBuilder Create() => default;

    public void SetResult() => inner.SetResult(default);

    public void SetException(Exception problem) => inner.SetException(problem);

    public readonly void SetStateMachine(IAsyncStateMachine machine) => inner.SetStateMachine(machine);

    public void Start<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine => inner.Start(ref machine);

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion where TMachine : IAsyncStateMachine => inner.AwaitOnCompleted(ref awaiter, ref machine);

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion where TMachine : IAsyncStateMachine => inner.AwaitUnsafeOnCompleted(ref awaiter, ref machine);
}
