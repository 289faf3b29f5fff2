using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Reload;

/// <summary>
/// Tells whether a class's static fields have been set up, without setting them up as reading one would. The runtime
/// has no public way to ask, so its own record is read, after a trial on a class of ours shows that this works.
/// </summary>
internal static unsafe class ClassState
{
    const int InitializedFlag = 1;

    static readonly int? FlagsOffset = RuntimeFeature.IsDynamicCodeSupported ? FindFlagsOffset() : null;

    /// <summary>In code that is compiled ahead of time, a class keeps the address of its initializer only until that has run.</summary>
    static readonly ConcurrentDictionary<Type, nint> Initializers = [];

    /// <summary>True as well where that cannot be told.</summary>
    public static bool IsInitialized(Type type) => RuntimeFeature.IsDynamicCodeSupported
        ? FlagsOffset is not { } offset || HasFlag(type, offset)
        : PendingInitializerOf(null, type.TypeHandle) is not (not 0 and var place) || *(nint*)place == 0;

    /// <summary>Whether reading its static fields runs no code, and may find something.</summary>
    public static bool HasStatics(Type type) =>
        !type.ContainsGenericParameters && !type.IsEnum && (IsInitialized(type) || (type.TypeInitializer is null && !type.IsGenericType));

    /// <summary>For code that is compiled ahead of time. Call it while a class is being set up, so that it can be again.</summary>
    public static void NoteInitializer(Type type) => Initializers[type] = *(nint*)PendingInitializerOf(null, type.TypeHandle);

    /// <summary>Has its initializer run again when the class is next used. False unless it was compiled ahead of time, and noted.</summary>
    public static bool TryForget(Type type)
    {
        if (RuntimeFeature.IsDynamicCodeSupported || !Initializers.TryGetValue(type, out nint initializer))
        {
            return false;
        }
        *(nint*)PendingInitializerOf(null, type.TypeHandle) = initializer;
        return true;
    }

    /// <summary>Runs the initializer of a class that has been set up.</summary>
    public static void InitializeAgain(Type type)
    {
        if (RuntimeFeature.IsDynamicCodeSupported)
        {
            ((delegate*<void>)type.TypeInitializer!.MethodHandle.GetFunctionPointer())();
        }
        else if (TryForget(type))
        {
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);
        }
    }

    [UnsafeAccessor(UnsafeAccessorKind.StaticMethod, Name = "GetStaticClassConstructionContext")]
    static extern nint PendingInitializerOf(
        [UnsafeAccessorType("Internal.Runtime.TypeLoader.TypeLoaderEnvironment, System.Private.TypeLoader")] object? owner, RuntimeTypeHandle type);

    static bool HasFlag(Type type, int offset) => (**(int**)(type.TypeHandle.Value + offset) & InitializedFlag) != 0;

    static int? FindFlagsOffset()
    {
        FieldInfo? field = typeof(object).Assembly.GetType("System.Runtime.CompilerServices.MethodTable")?.GetField("AuxiliaryData");
        if (field?.GetCustomAttribute<FieldOffsetAttribute>()?.Value is not { } offset || HasFlag(typeof(Trial), offset))
        {
            return null;
        }
        RuntimeHelpers.RunClassConstructor(typeof(Trial).TypeHandle);
        return HasFlag(typeof(Trial), offset) ? offset : null;
    }

    static class Trial
    {
        public static readonly object Value = new();
    }
}
