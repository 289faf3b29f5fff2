using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using CreatorEngine;
using CreatorEngine.Generated;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;

/// <summary>Captures the oldest pending await with the engine's walker, and starts a copy of it later.</summary>
public sealed class Rewind
{
    const DynamicallyAccessedMemberTypes Fields = DynamicallyAccessedMemberTypes.NonPublicFields;

    readonly Node machine;
    readonly Scope scope;
    readonly float secondsLeft;

    [DynamicDependency(Fields, typeof(TaskAwaiter))]
    [DynamicDependency(Fields, typeof(CallBuilder<ValueTuple>))]
    public Rewind()
    {
        Awaits awaits = ScriptWorld.Current.Awaits;
        AsyncCall call = awaits.Calls.First();
        var graph = new Capture();
        machine = graph.AddRoot(call.Machine)!;
        graph.Explore();
        scope = call.Scope!;
        secondsLeft = (float)(awaits.Pending.OfType<Wait>().Single(wait => wait.Task == call.Awaited).Due - Time.Elapsed);
    }

    public void Restore()
    {
        var call = new AsyncCall(null);
        Task delay = scope.Delay(secondsLeft);
        object? Build(object? value) => value switch
        {
            AsyncCall => call,
            Task => delay,
            Node node => Copy(node),
            _ => value,
        };
        object Copy(Node node)
        {
            object copy = Reflect.CreateBlank(node.Source.GetType());
            for (int slot = 0; slot < node.Values.Length; slot++)
            {
                node.Layout.Fields[slot].SetValue(copy, Build(node.Values[slot]));
            }
            return copy;
        }
        call.Begin((IAsyncStateMachine)Copy(machine));
        TaskAwaiter awaiter = delay.GetAwaiter();
        awaiter.UnsafeOnCompleted(call.Await(ref awaiter)!);
    }

    /// <summary>Stops at scripts, and at what ties the call to its world.</summary>
    sealed class Capture : ObjectGraph<Node>
    {
        protected override Node? CreateNode(object value) => value is Script or AsyncCall or Task || Layout.FieldsOf(value.GetType(), Form.Fields) is not { Length: > 0 } fields
            ? null
            : new(value, new(Form.Fields) { Fields = fields });
    }
}
