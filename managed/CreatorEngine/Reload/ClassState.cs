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

    static readonly int? FlagsOffset = FindFlagsOffset();

    /// <summary>True as well where that cannot be told.</summary>
    public static bool IsInitialized(Type type) => FlagsOffset is not { } offset || HasFlag(type, offset);

    /// <summary>Whether reading its static fields runs no code, and may find something.</summary>
    public static bool HasStatics(Type type) =>
        !type.ContainsGenericParameters && !type.IsEnum && (IsInitialized(type) || (type.TypeInitializer is null && !type.IsGenericType));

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
