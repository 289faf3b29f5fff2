namespace CreatorEngine.Generator;

/// <summary>
/// The C# compiler finds the builders of async methods by name, and looks in the assembly that it compiles first. These
/// hand every <c>async void</c> and <c>async Task</c> method and lambda to the engine, which no attribute could do.
/// </summary>
internal static class AsyncBuilders
{
    const string Tasks = "global::System.Threading.Tasks";

    public static string Source { get; } = $$"""

        namespace System.Runtime.CompilerServices
        {
        {{Builder("AsyncVoidMethodBuilder", result: null, task: null)}}
        {{Builder("AsyncTaskMethodBuilder", result: null, $"{Tasks}.Task")}}
        {{Builder("AsyncTaskMethodBuilder<T>", "T", $"{Tasks}.Task<T>")}}
        }

        """;

    static string Builder(string name, string? result, string? task) => $$"""
            internal struct {{name}}
            {
                {{Code.Generated}}.CallBuilder<{{result ?? "global::System.ValueTuple"}}> inner;

                public static {{name}} Create() => new() { inner = new(isVoid: {{(task is null ? "true" : "false")}}) };
                {{(task is null ? "" : $"public {task} Task => inner.Task;")}}
                public void Start<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine => inner.Start(ref machine);
                public void SetStateMachine(IAsyncStateMachine machine) { }
                public void SetResult({{(result is null ? "" : "T result")}}) => inner.SetResult({{(result is null ? "default" : "result")}});
                public void SetException(global::System.Exception problem) => inner.SetException(problem);
                public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
                    where TAwaiter : INotifyCompletion where TMachine : IAsyncStateMachine => inner.AwaitOnCompleted(ref awaiter, ref machine);
                public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
                    where TAwaiter : ICriticalNotifyCompletion where TMachine : IAsyncStateMachine => inner.AwaitUnsafeOnCompleted(ref awaiter, ref machine);
            }
        """;
}
