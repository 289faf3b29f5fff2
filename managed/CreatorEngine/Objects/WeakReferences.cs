using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Objects;

/// <summary>Both of the framework's classes of weak reference.</summary>
internal static class WeakReferences
{
    public static object? TargetOf(object reference) => reference is WeakReference plain
        ? plain.Target
        : Unsafe.As<WeakReference<object>>(reference).TryGetTarget(out object? target) ? target : null;

    public static IEnumerable<object?> ContentsOf(object reference) => [TargetOf(reference)];

    public static void SetTarget(object reference, object? target)
    {
        if (reference is WeakReference plain)
        {
            plain.Target = target;
        }
        else if (reference.GetType().GenericTypeArguments[0].IsInstanceOfType(target))
        {
            Unsafe.As<WeakReference<object>>(reference).SetTarget(target);
        }
    }

    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicConstructors, typeof(WeakReference<>))]
    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicConstructors, typeof(WeakReference))]
    public static object Create(Type type, object? target) =>
        Activator.CreateInstance(type, [type.GenericTypeArguments is [var held] && !held.IsInstanceOfType(target) ? null : target])!;
}
