using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>How the saved delegates of one type, method and class of target are bound again, or why they cannot be.</summary>
internal sealed class DelegatePlan
{
    readonly Type type;
    readonly MethodInfo? method;
    readonly Rebinding? rebinding;

    /// <summary>Binding is slow, so the next delegate for the same class of target is a copy of the last.</summary>
    Delegate? model;
    Type? modelTarget;

    /// <param name="target">Null if it has none, or one that has no record.</param>
    /// <param name="isTrusted">Whether the snapshot has never left this process.</param>
    public DelegatePlan(Type type, SavedMethod old, SavedType? target, SavedTypeMap types, bool isTrusted)
    {
        this.type = type;
        if (types.IsRebuilt(old.Holder))
        {
            rebinding = new(old, target, types);
            (method, Loss) = (rebinding.Method, rebinding.Loss);
        }
        else if ((method = types.FindUnchanged(old)) is null)
        {
            Loss = old.Name.StartsWith('<') ? Loss.Lambda(old, types.Code.WhyUnmatched(old.Holder)) : Loss.Method(old);
        }
        if (Loss is null && !isTrusted && !types.Running.Delegates.MayBeBound(method!, target is null ? null : types.Find(target)))
        {
            Loss = new($"it held {Reflect.Describe(old)}, of which the game's code makes no delegate", "");
        }
    }

    public Loss? Loss { get; }

    /// <summary>The fields that lead from the saved target to the one that it has now.</summary>
    public IReadOnlyList<FieldInfo> Path => rebinding?.Path ?? [];

    public bool NeedsTarget => rebinding?.IsStateless != true;

    /// <summary>Null if the method does not fit the delegate's type or the target.</summary>
    public Delegate? Bind(object? target)
    {
        if (target is not null && target.GetType() == modelTarget)
        {
            object copy = Blanks.Copy(model!);
            FieldOffsets.ReferenceAt(copy, 0) = target;
            return (Delegate)copy;
        }
        if (target is null && NeedsTarget && !method!.IsStatic)
        {
            return null;
        }
        Delegate? bound = rebinding is not null ? rebinding.Bind(type, target) : Delegate.CreateDelegate(type, target, method!, throwOnBindFailure: false);
        if (bound is not null && target is not null && FieldOffsets.ReferenceAt(bound, 0) == target)
        {
            // Without its target, so that it keeps nothing alive.
            (model, modelTarget) = ((Delegate)Blanks.Copy(bound), target.GetType());
            FieldOffsets.ReferenceAt(model, 0) = null;
        }
        return bound;
    }
}
