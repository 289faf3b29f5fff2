using System.Diagnostics.CodeAnalysis;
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

    /// <summary>
    /// The script whose async method a state machine runs. Code that never uses <c>this</c> may not hold it, and is then
    /// taken for the running script's, if that has such a method.
    /// </summary>
    public static Script? OwnerOf(IAsyncStateMachine machine, Script? running) =>
        ScriptOf(machine) ?? (PartsOf(machine.GetType()).InstanceClass?.IsInstanceOfType(running) == true ? running : null);

    /// <summary>The task behind an awaiter. Null for other awaiters.</summary>
    public static Task? TaskOf<TAwaiter>(ref TAwaiter awaiter) => AwaiterKind<TAwaiter>.HoldsTask ? Unsafe.As<TAwaiter, Task>(ref awaiter) : null;

    /// <summary>Whether <see cref="MakeAwaitThrow"/> works for an awaiter: that of a task or of a <see cref="ValueTask"/>.</summary>
    public static bool CanMakeThrow<TAwaiter>() => AwaiterKind<TAwaiter>.CanThrow;

    /// <summary>Puts something cancelled in the place of what a state machine awaits.</summary>
    public static void MakeAwaitThrow(IAsyncStateMachine machine)
    {
        foreach (FieldInfo field in PartsOf(machine.GetType()).Awaiters)
        {
            // An awaiter throws before it looks at the type of the result. A new one has no option that would keep it from that.
            object awaiter = Reflect.CreateBlank(field.FieldType);
            Unsafe.As<StrongBox<object>>(awaiter).Value = !IsTaskAwaiter(field.FieldType) && field.FieldType.GenericTypeArguments is [var result]
                ? CancelledTaskOf(result)
                : Tasks.Cancelled;
            field.SetValue(machine, awaiter);
        }
    }

    /// <summary>A <see cref="ValueTask{T}"/> looks at the type of its task. The dependency has that type compiled ahead of time.</summary>
    [DynamicDependency(nameof(ValueTask<>.AsTask), typeof(ValueTask<>))]
    static Task CancelledTaskOf(Type result)
    {
        var task = (Task)Reflect.CreateBlank(typeof(Task<>).MakeGenericType(result));
        Tasks.TryCancel(task);
        return task;
    }

    /// <summary>These start with their task.</summary>
    static bool IsTaskAwaiter(Type type) => Reflect.DefinitionOf(type) is var kind
        && (kind == typeof(TaskAwaiter) || kind == typeof(ConfiguredTaskAwaitable.ConfiguredTaskAwaiter)
            || kind == typeof(TaskAwaiter<>) || kind == typeof(ConfiguredTaskAwaitable<>.ConfiguredTaskAwaiter));

    /// <summary>These start with their task or its source.</summary>
    static bool IsValueTaskAwaiter(Type type) => Reflect.DefinitionOf(type) is var kind
        && (kind == typeof(ValueTaskAwaiter) || kind == typeof(ConfiguredValueTaskAwaitable.ConfiguredValueTaskAwaiter)
            || kind == typeof(ValueTaskAwaiter<>) || kind == typeof(ConfiguredValueTaskAwaitable<>.ConfiguredValueTaskAwaiter));

    static Parts PartsOf(Type type) => PartsByType.GetValue(type, Describe);

    [UnconditionalSuppressMessage("Trimming", "IL2075", Justification = "A game's assemblies are never trimmed.")]
    static Parts Describe(Type type)
    {
        FieldInfo[] fields = Reflect.OwnFields(type);
        Type owner = Reflect.WrittenClassOf(type);
        string? method = Reflect.Bracketed(type.Name)?.TrimStart('<').Split('>')[0];
        return new(
            Array.Exists(owner.GetMethods(Reflect.OwnInstance), each => each.Name == method) ? owner : null,
            Array.FindAll(fields, Reflect.IsLinkOutwards),
            Array.FindAll(fields, field => field.Name.StartsWith("<>u__", StringComparison.Ordinal) && (IsTaskAwaiter(field.FieldType) || IsValueTaskAwaiter(field.FieldType))));
    }

    sealed record Parts(Type? InstanceClass, FieldInfo[] Links, FieldInfo[] Awaiters);

    static class AwaiterKind<TAwaiter>
    {
        public static readonly bool HoldsTask = IsTaskAwaiter(typeof(TAwaiter));
        public static readonly bool CanThrow = HoldsTask || IsValueTaskAwaiter(typeof(TAwaiter));
    }
}
