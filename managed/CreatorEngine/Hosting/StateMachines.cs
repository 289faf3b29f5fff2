using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Hosting;

/// <summary>What the engine reads and writes in the objects that the C# compiler makes for async methods and lambdas.</summary>
internal static class StateMachines
{
    static readonly ConditionalWeakTable<Type, Parts> PartsByType = [];

    /// <summary>The script whose method made a state machine or a closure, or is a delegate's target. Null for other code.</summary>
    public static Script? ScriptOf(object? holder)
    {
        if (holder is null or Script || !Reflect.IsCompilerMade(holder.GetType()))
        {
            return holder as Script;
        }
        foreach (FieldInfo link in PartsOf(holder.GetType()).Links)
        {
            if (ScriptOf(link.GetValue(holder)) is { } script)
            {
                return script;
            }
        }
        return null;
    }

    /// <summary>The task behind an awaiter. Null for other awaiters.</summary>
    public static Task? TaskOf<TAwaiter>(ref TAwaiter awaiter) => AwaiterKind<TAwaiter>.HoldsTask ? Unsafe.As<TAwaiter, Task>(ref awaiter) : null;

    /// <summary>Puts a cancelled task in the place of the one that a state machine awaits.</summary>
    public static void MakeAwaitThrow(IAsyncStateMachine machine)
    {
        foreach (FieldInfo field in PartsOf(machine.GetType()).TaskAwaiters)
        {
            // An awaiter throws before it looks at the type of the result. A new one has no option that would keep it from that.
            object awaiter = Reflect.CreateBlank(field.FieldType);
            Unsafe.As<StrongBox<Task>>(awaiter).Value = Tasks.Cancelled;
            field.SetValue(machine, awaiter);
        }
    }

    /// <summary>These start with their task.</summary>
    static bool IsTaskAwaiter(Type type) => Reflect.DefinitionOf(type) is var kind
        && (kind == typeof(TaskAwaiter) || kind == typeof(ConfiguredTaskAwaitable.ConfiguredTaskAwaiter)
            || kind == typeof(TaskAwaiter<>) || kind == typeof(ConfiguredTaskAwaitable<>.ConfiguredTaskAwaiter));

    static Parts PartsOf(Type type) => PartsByType.GetValue(type, Describe);

    static Parts Describe(Type type)
    {
        FieldInfo[] fields = Reflect.OwnFields(type);
        return new(
            Array.FindAll(fields, Reflect.IsLinkOutwards),
            Array.FindAll(fields, field => field.Name.StartsWith("<>u__", StringComparison.Ordinal) && IsTaskAwaiter(field.FieldType)));
    }

    sealed record Parts(FieldInfo[] Links, FieldInfo[] TaskAwaiters);

    static class AwaiterKind<TAwaiter>
    {
        public static readonly bool HoldsTask = IsTaskAwaiter(typeof(TAwaiter));
    }
}
