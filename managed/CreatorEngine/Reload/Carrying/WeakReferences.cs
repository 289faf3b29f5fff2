namespace CreatorEngine.Reload.Carrying;

/// <summary>Both of the framework's classes of weak reference.</summary>
internal static class WeakReferences
{
    public static object? TargetOf(object reference)
    {
        if (reference is WeakReference plain)
        {
            return plain.Target;
        }
        object?[] target = [null];
        reference.GetType().GetMethod(nameof(WeakReference<>.TryGetTarget))!.Invoke(reference, target);
        return target[0];
    }

    public static object Create(Type type, object? target) =>
        Activator.CreateInstance(type, [type.GenericTypeArguments is [var held] && !held.IsInstanceOfType(target) ? null : target])!;
}
