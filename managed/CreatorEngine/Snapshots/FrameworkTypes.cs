using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Text;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;

namespace CreatorEngine.Snapshots;

/// <summary>What snapshots know of the framework: the types that they hold field by field, and what those rely on.</summary>
internal static class FrameworkTypes
{
    static readonly HashSet<string> PlainStructs =
    [
        "Decimal", "DateTime", "DateTimeOffset", "DateOnly", "TimeOnly", "TimeSpan", "Guid", "Half", "Int128", "UInt128", "Index", "Range", "Rune",
        "Vector2", "Vector3", "Vector4", "Quaternion", "Plane", "Matrix3x2", "Matrix4x4", "Complex", "Vector64", "Vector128", "Vector256", "Vector512",
        "Point", "PointF", "Size", "SizeF", "Rectangle", "RectangleF", "BitVector32",
    ];

    static readonly HashSet<string> Namespaces = ["System.Collections.Generic", "System.Collections.ObjectModel", "System.Linq"];

    /// <summary>Any game may come to hold these without naming them. Each stands for the types inside it too.</summary>
    static readonly HashSet<string> Common =
    [
        "Object", "ValueType", "Nullable", "ValueTuple", "StrongBox", "Random", "EventArgs", "List", "Dictionary", "HashSet", "KeyValuePair", "ReadOnlyCollection",
        "NonRandomizedStringEqualityComparer", "RandomizedStringEqualityComparer", "ComparisonComparer", "DelegateEqualityComparer", "Comparer", "EqualityComparer",
        "ArrayEnumerator", "CharEnumerator", "SZGenericArrayEnumerator", "SZGenericArrayEnumeratorBase", "GenericEmptyEnumerator", "GenericEmptyEnumeratorBase",
        "Exception", "ArgumentException", "AggregateException", "OperationCanceledException", "TaskCanceledException",
        "Task", "TaskCompletionSource", "VoidTaskResult", "ValueTask", "TaskExceptionHolder", "ExceptionDispatchInfo",
        "TaskContinuation", "AwaitTaskContinuation", "SynchronizationContextAwaitTaskContinuation", "CapturedSchedulerAndExecutionContext",
        "CancellationToken", "CancellationTokenSource", "CancellationTokenRegistration", "ManualResetValueTaskSourceCore",
        "TaskAwaiter", "ValueTaskAwaiter", "ConfiguredTaskAwaitable", "ConfiguredValueTaskAwaitable", "YieldAwaitable", "AsyncTaskMethodBuilder",
    ];

    static readonly HashSet<string> Others =
    [
        "Tuple", "Lazy", "LazyHelper", "Version", "BigInteger", "Lock", "SemaphoreSlim", "ArrayList", "ArraySegment", "BitArray", "DictionaryEntry",
        "Memory", "ReadOnlyMemory", "Progress", "UnwrapPromise", "ThreadPool",
        "ImmutableArray", "ImmutableList", "ImmutableQueue", "ImmutableStack", "ImmutableSortedSet", "ImmutableSortedDictionary",
        "ConfiguredCancelableAsyncEnumerable", "AsyncValueTaskMethodBuilder", "AsyncVoidMethodBuilder", "AsyncIteratorMethodBuilder",
    ];

    /// <summary>The types of which others are made.</summary>
    static readonly Dictionary<string, string> PartsOf = new()
    {
        ["LazyHelper"] = "Lazy",
        ["LinkedListNode"] = "LinkedList",
        ["TreeSet"] = "SortedDictionary",
        ["SortedSet"] = "SortedDictionary",
        ["Stack"] = "SortedSet SortedDictionary",
        ["Queue"] = "TakeLast SkipLast WhenEach",
        ["ThreadPool"] = "WhenEach",
        ["AsyncIteratorMethodBuilder"] = "WhenEach",
        ["UnwrapPromise"] = "Unwrap",
        ["Collection"] = "KeyedCollection ObservableCollection",
    };

    public static HashSet<string> Assemblies { get; } =
        ["System.Private.CoreLib", "System.Collections", "System.Collections.Immutable", "System.Linq", "System.ObjectModel", "System.Runtime.Numerics"];

    /// <summary>In a game that is compiled ahead of time: the full names of those whose fields it knows.</summary>
    public static HashSet<string>? Compiled { get; set; }

    /// <summary>Hashes, which differ from one process to the next, and what belongs to threads.</summary>
    static readonly HashSet<string> LeftOut =
    [
        "Dictionary._buckets", "Dictionary._fastModMultiplier", "Dictionary.hashCode", "HashSet._buckets", "HashSet._fastModMultiplier", "HashSet.HashCode",
        "Grouping._hashCode", "Grouping._hashNext", "Task.m_taskId", "Task.m_completionEvent", "AwaitTaskContinuation.m_continuationId",
        "CancellationTokenSource._kernelEvent", "CancellationTokenSource._locked", "CancellationTokenSource.ExecutingCallbackId",
        "SemaphoreSlim.m_waitHandle", "ExceptionDispatchInfo._dispatchState",
    ];

    /// <summary>The methods of which the framework makes delegates when it serves a game. A lambda goes by the method that it is in.</summary>
    static readonly HashSet<string> Callbacks =
    [
        "Utilities.CombinePredicates", "Utilities.CombineSelectors", "EnumerableSorter..cctor", "TaskCompletionSource.SetResult", "YieldAwaiter.RunAction",
        "SynchronizationContextAwaitTaskContinuation..cctor", "AsyncStateMachineBox.MoveNext", "ValueTaskAwaiter..cctor", "ValueTaskSourceAsTask..cctor",
        "ManualResetValueTaskSourceCoreShared.CompletionSentinel", "CancellationToken.Register", "LinkedNCancellationTokenSource..cctor",
        "CancellationPromise..ctor", "DelayPromiseWithCancellation..ctor", "Progress.InvokeHandlers", "ThreadPool..cctor",
    ];

    /// <summary>No game changes one, nor tells two equal ones apart.</summary>
    static readonly HashSet<string> Constants =
    [
        "Regex", "SearchValues", "CompositeFormat", "CultureInfo", "Encoding", "JsonSerializerOptions", "FrozenDictionary", "FrozenSet", "ImmutableDictionary", "ImmutableHashSet",
    ];

    /// <summary>The objects of which a process or a world has one. Files number them in this order, so add only at the end.</summary>
    public static object[] Singletons(ScriptWorld world)
    {
        var finished = new TaskCompletionSource();
        finished.SetResult();
        return
        [
            world.Flow ?? new object(), world.Awaits.Context, world.Random, Tasks.ContinuationsOf(finished.Task)!, Task.CompletedTask, TaskScheduler.Default,
            Random.Shared, EventArgs.Empty, ReferenceEqualityComparer.Instance, CultureInfo.InvariantCulture, Encoding.UTF8,
            StringComparer.Ordinal, StringComparer.OrdinalIgnoreCase, StringComparer.InvariantCulture, StringComparer.InvariantCultureIgnoreCase,
        ];
    }

    /// <summary>A native integer is none: it may be an address.</summary>
    public static bool IsPlain(Type type) => type.IsPrimitive
        ? type != typeof(nint) && type != typeof(nuint)
        : type is { IsValueType: true, IsNested: false } && Reflect.IsFrameworks(type) && PlainStructs.Contains(ShortName(type));

    public static bool IsListed(Type type)
    {
        Type outer = Outermost(type);
        return Assemblies.Contains(type.Assembly.GetName().Name!) && Compiled?.Contains(Reflect.DefinitionOf(type).FullName!) != false
            && (Namespaces.Contains(outer.Namespace ?? "") || Common.Contains(ShortName(outer)) || Others.Contains(ShortName(outer)) || ShortName(type) == "CompleteOnInvokePromise"
                || (type.IsPublic && (type.IsAssignableTo(typeof(Exception)) || InlineBuffer.Is(type))));
    }

    /// <summary>Whether a listed type may be part of a game's state, going by the names of the types and methods that its code uses.</summary>
    public static bool MayBeHeld(Type type, HashSet<string> named)
    {
        string outer = ShortName(Outermost(type));
        return IsListed(type) && (Common.Contains(outer) || outer == nameof(TaskFactory) || named.Contains(outer) || named.Overlaps(PartsOf.GetValueOrDefault(outer, "").Split(' '))
            || (type.Assembly == typeof(Enumerable).Assembly && named.Contains(nameof(Enumerable)))
            || (type.IsAssignableTo(typeof(Exception)) && Reflect.OwnFields(type).Length == 0));
    }

    public static bool IsState(Type type, FieldInfo field) => ShortName(Outermost(field.DeclaringType!)) switch
    {
        nameof(Exception) => field.Name is "_message" or "_innerException" or "_HResult",
        nameof(Lock) => false,
        // A box keeps caches there, which it takes for granted to be of its own making.
        nameof(Task) when ShortName(type) == "AsyncStateMachineBox" && field.Name is "m_action" or "m_stateObject" => false,
        var owner => !LeftOut.Contains($"{owner}.{field.Name}"),
    };

    public static bool IsCallback(MethodInfo method) => Assemblies.Contains(method.Module.Assembly.GetName().Name!)
        && Callbacks.Contains($"{ShortName(Reflect.WrittenClassOf(method.DeclaringType!))}.{Reflect.Bracketed(method.Name) ?? method.Name}");

    /// <summary>Whether a static readonly field of this type is better worked out again than saved.</summary>
    public static bool IsConstant(Type type) => Reflect.IsFrameworks(type) && Constants.Contains(ShortName(type))
        && Array.TrueForAll(type.GenericTypeArguments, argument => argument == typeof(string) || !Reflect.ContainsReferences(argument));

    /// <summary>What the framework takes a field of a wider type to hold, without looking. Null if it takes nothing for granted.</summary>
    public static Func<object, bool>? ExpectationOf(FieldInfo field) => !Reflect.IsFrameworks(field.DeclaringType!) ? null : field.Name switch
    {
        "_obj" => value => typeof(Task).IsInstanceOfType(value)
            ? field.DeclaringType!.GenericTypeArguments is not [var result] || Reflect.Lineage(value.GetType()).Any(level => IsOf(level, typeof(Task<>), result))
            : field.DeclaringType!.GenericTypeArguments is [var yielded]
                ? value.GetType().GetInterfaces().Any(face => IsOf(face, typeof(System.Threading.Tasks.Sources.IValueTaskSource<>), yielded))
                : value is System.Threading.Tasks.Sources.IValueTaskSource,
        "_capturedContext" => value => value is ExecutionContext or SynchronizationContext or TaskScheduler || value.GetType().Name == "CapturedSchedulerAndExecutionContext",
        "_object" when field.DeclaringType!.GenericTypeArguments is [var item] => value => IsMemoryOf(item, value, ShortName(field.DeclaringType) == "ReadOnlyMemory"),
        "_items" when field.FieldType.IsArray => value => value.GetType() == field.FieldType,
        _ => null,
    };

    /// <summary>Tells of an object whether its fields agree where the framework relies on that. Null if it checks all itself.</summary>
    public static Func<object, bool>? InvariantOf(Type type)
    {
        Type? level = Reflect.Lineage(type).FirstOrDefault(level => Reflect.IsFrameworks(level) && ShortName(level) is "List" or "BitArray" or "Task");
        int At(string name) => level!.GetField(name, Reflect.OwnInstance) is { } field ? FieldOffsets.Of(field) : -1;
        switch (level is null ? "" : ShortName(level))
        {
            case "List" when (At("_items"), At("_size")) is ( >= 0 and var items, >= 0 and var size):
                return list => FieldOffsets.ReferenceAt(list, items) is Array array && (uint)FieldOffsets.At<int>(list, size) <= array.Length;
            case "BitArray" when At("_array") is >= 0 and var words:
                return bits => FieldOffsets.ReferenceAt(bits, words) is Array array && (uint)((BitArray)bits).Length <= Buffer.ByteLength(array) / 4 * 32L;
            case "Task":
                return task => !Tasks.IsOnThread((Task)task) && Tasks.ContinuationsOf((Task)task) is var next
                    && (next is List<object?> all ? all.TrueForAll(IsContinuation) : IsContinuation(next) || next!.GetType() == typeof(object));
            default:
                return null;
        }
    }

    static bool IsContinuation(object? next) => next is null or Action
        || (Reflect.IsFrameworks(next.GetType()) && next.GetType().Name is var name
            && (name.EndsWith("TaskContinuation", StringComparison.Ordinal) || Saving.Joins.IsQueue(next.GetType()) || (next is Task && (name.Contains("Promise", StringComparison.Ordinal) || name.StartsWith("AsyncStateMachineBox", StringComparison.Ordinal)))));

    static bool IsMemoryOf(Type item, object value, bool isReadOnly) => value.GetType() switch
    {
        { IsSZArray: true } array => array.GetElementType() is var element && (element == item || (isReadOnly && !element!.IsValueType && element.IsAssignableTo(item))),
        _ when value is string => isReadOnly && item == typeof(char),
        var other => Reflect.Lineage(other).Any(level => IsOf(level, typeof(System.Buffers.MemoryManager<>), item)),
    };

    static bool IsOf(Type type, Type definition, Type argument) => Reflect.DefinitionOf(type) == definition && type.GenericTypeArguments[0] == argument;

    static Type Outermost(Type type) => type.DeclaringType is { } outer ? Outermost(outer) : type;

    static string ShortName(Type type) => type.Name.Split('`')[0];
}
