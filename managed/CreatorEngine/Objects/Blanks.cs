using System.Reflection;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Objects;

/// <summary>Makes the objects of one type with all fields empty. It runs no constructor, and no static initializer either.</summary>
internal sealed unsafe class Blanks(Type type)
{
    static readonly delegate*<nint, object> AllocateUnchecked = RuntimeFeature.IsDynamicCodeSupported
        ? (delegate*<nint, object>)typeof(RuntimeTypeHandle).GetMethods(Reflect.OwnStatic)
            .Single(method => method.Name == "InternalAllocNoChecks" && method.GetParameters() is [{ ParameterType.IsPointer: true }]).MethodHandle.GetFunctionPointer()
        : null;

    readonly RuntimeTypeHandle handle = Activated(type);

    /// <summary>The collector itself frees the handle of a weak reference, and would crash on a blank one.</summary>
    readonly bool isWeak = Layout.FormOf(type) == Form.Weak;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public object Create() => isWeak ? WeakReferences.Create(type, null) : RuntimeFeature.IsDynamicCodeSupported ? AllocateUnchecked(handle.Value) : RawNewObject(null, handle);

    /// <summary>An object's fields in a new object.</summary>
    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "MemberwiseClone")]
    public static extern object Copy(object original);

    /// <summary>The runtime's allocator checks nothing, and expects the assemblies to have been readied.</summary>
    static RuntimeTypeHandle Activated(Type type)
    {
        if (type.IsAbstract || type.IsByRefLike || type.ContainsGenericParameters || type.HasElementType || type == typeof(string) || Nullable.GetUnderlyingType(type) is not null)
        {
            throw new ArgumentException($"there are no blank objects of {Reflect.NameOf(type)}");
        }
        foreach (Module module in RuntimeFeature.IsDynamicCodeSupported ? Reflect.Lineage(type).Select(level => level.Module).Distinct() : [])
        {
            RuntimeHelpers.RunModuleConstructor(module.ModuleHandle);
        }
        return type.TypeHandle;
    }

    [UnsafeAccessor(UnsafeAccessorKind.StaticMethod)]
    static extern object RawNewObject([UnsafeAccessorType("Internal.Runtime.Augments.RuntimeAugments, System.Private.CoreLib")] object? owner, RuntimeTypeHandle type);
}
