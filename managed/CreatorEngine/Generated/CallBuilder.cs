using System.ComponentModel;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Generated;

/// <summary>
/// Runs the async methods of script assemblies. The generator declares the framework's builders again in each such
/// assembly, where the C# compiler looks first, and those lead here.
/// </summary>
[EditorBrowsable(EditorBrowsableState.Never)]
[Saved]
public struct CallBuilder<T>(bool isVoid)
{
    AsyncTaskMethodBuilder<T> promise;
    AsyncCall? call;

    /// <summary>What it threw before its first wait, until <see cref="Start"/> knows whose it is.</summary>
    Exception? earlyFailure;

    public Task<T> Task => promise.Task;

    internal readonly bool HasWaited => call is not null;

    public void Start<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine
    {
        promise.Start(ref machine);
        if (earlyFailure is { } problem)
        {
            Fail(problem, StateMachines.ScriptOf(machine) ?? GameThread.World?.AnswerableScript);
        }
    }

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion where TMachine : IAsyncStateMachine
    {
        if (CallOf(ref machine).Await(ref awaiter) is { } resume)
        {
            awaiter.OnCompleted(resume);
        }
    }

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion where TMachine : IAsyncStateMachine
    {
        if (CallOf(ref machine).Await(ref awaiter) is { } resume)
        {
            awaiter.UnsafeOnCompleted(resume);
        }
    }

    public void SetResult(T result)
    {
        call?.Finish();
        if (!isVoid)
        {
            promise.SetResult(result);
        }
    }

    public void SetException(Exception problem)
    {
        if (call is null)
        {
            earlyFailure = problem;
            return;
        }
        call.Finish();
        Fail(problem, call.Answerable);
    }

    AsyncCall CallOf<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine
    {
        if (call is null)
        {
            // This builder is a field of the machine, which may be copied into a box only after it has its call.
            call = new AsyncCall(isVoid ? null : promise.Task);
            call.Begin(machine);
        }
        return call;
    }

    void Fail(Exception problem, Script? answerable)
    {
        ScriptWorld? world = GameThread.World;
        if (problem is OperationCanceledException cancellation)
        {
            if (!isVoid && Tasks.SaysMoreThanItsToken(cancellation))
            {
                promise.SetException(problem);
                return;
            }
            // A task that kept the exception would keep its stack, and with it this generation of code.
            Tasks.TryCancel(isVoid ? null : promise.Task, cancellation.CancellationToken);
        }
        else if (!isVoid)
        {
            world?.Faults.NoteFailure(promise.Task, problem, answerable);
            promise.SetException(problem);
        }
        else if (world is not null)
        {
            world.Faults.Report(problem, answerable, answerable is null ? "an async method" : null);
        }
        else
        {
            LiveWorlds.Post(later => later.Faults.Report(problem, answerable, answerable is null ? "an async method" : null));
        }
    }
}
