using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload.Matching;

/// <summary>What one method of a delegate becomes in the new code.</summary>
internal sealed class Rebinding
{
    readonly MethodInfo? method;

    /// <summary>The links from the old target to the object that the new lambda belongs to.</summary>
    readonly List<FieldInfo> path = [];
    readonly bool isStateless;

    /// <summary>For a lambda that uses only <c>this</c> and has moved into a closure: the closure's field for that.</summary>
    readonly FieldInfo? ownerInClosure;

    /// <summary>Whether it was made through <c>base</c>, and so must not find an override.</summary>
    readonly bool isExact;

    public Rebinding(MethodInfo old, Type? target, Succession types)
    {
        IsChanged = types.IsOld(old);
        bool isLambda = old.Name.StartsWith('<') && old.DeclaringType is { } owner && types.IsOld(Reflect.DefinitionOf(owner));
        if (isLambda && types.Code.FindFunction(old) is { } function)
        {
            method = Instantiate(types.Code.NewMethodOf(function), old, types);
            isStateless = method is not null && (method.IsStatic || Closures.IsStateless(method.DeclaringType!));
            ownerInClosure = method is not null && function.New.Function!.Borrowed is ["this"] && target is not null && !Closures.Is(target)
                ? method.DeclaringType!.GetField("<>4__this", Reflect.OwnInstance)
                : null;
            string? problem = method is null || !HasSignatureOf(old, method, types) ? "has another signature now"
                : isStateless || ownerInClosure is not null ? null : FindTarget(target, function.New.Function!, types);
            Loss = problem is null ? null : Loss.Lambda(old, problem);
            return;
        }
        // Prebuilt code has no outline, but a local function that captures no variable has a name.
        bool hasName = !isLambda || (!types.Code.Knows(old.DeclaringType!) && old.Name.Contains(">g__", StringComparison.Ordinal));
        method = !IsChanged ? old : hasName ? FindByName(old, types) : null;
        Loss = method is not null ? null : isLambda ? Loss.Lambda(old, types.Code.WhyUnmatched(old.DeclaringType!)) : Loss.Method(old);
        isExact = old.IsVirtual && target is { IsValueType: false } && Reflect.Lineage(target)
            .TakeWhile(level => level != old.DeclaringType && level.IsAssignableTo(old.DeclaringType))
            .Any(level => Overrides(level, old) || (types.IsOld(level) && types.Code.OutlineOf(level)?.BaseDelegates.Contains(old.Name) == true));
    }

    public bool IsChanged { get; }

    public MethodInfo? Method => method;

    /// <inheritdoc cref="path"/>
    public IReadOnlyList<FieldInfo> Path => path;

    /// <summary>Whether it needs no target any more.</summary>
    public bool IsStateless => isStateless;

    /// <summary>Null if it can be bound.</summary>
    public Loss? Loss { get; }

    /// <summary>The old object whose successor the new delegate is bound to.</summary>
    public object? TargetOf(Delegate part) => Loss is not null || isStateless ? null : path.Aggregate(part.Target, (holder, link) => link.GetValue(holder));

    /// <summary>Null if the method does not fit the delegate's type.</summary>
    public Delegate? Bind(Type type, object? target)
    {
        target = isStateless ? method!.DeclaringType!.GetField("<>9", Reflect.OwnStatic)?.GetValue(null) : target;
        if (ownerInClosure is not null)
        {
            object closure = Activator.CreateInstance(ownerInClosure.DeclaringType!, nonPublic: true)!;
            ownerInClosure.SetValue(closure, target);
            target = closure;
        }
        Delegate? bound = Delegate.CreateDelegate(type, target, method!, throwOnBindFailure: false);
        return RuntimeFeature.IsDynamicCodeSupported && bound is not null && isExact && !method!.IsAbstract
            ? (Delegate)Activator.CreateInstance(type, target, method.MethodHandle.GetFunctionPointer())!
            : bound;
    }

    static bool Overrides(Type level, MethodInfo method) => level.GetMethods(Reflect.OwnInstance)
        .Any(other => other.Name == method.Name && other.GetBaseDefinition().HasSameMetadataDefinitionAs(method.GetBaseDefinition()));

    public static bool HasSignatureOf(MethodInfo old, MethodInfo method, Succession types) =>
        types.FindAll(old.GetParameters().Select(each => each.ParameterType))?.SequenceEqual(method.GetParameters().Select(each => each.ParameterType)) == true;

    static MethodInfo? FindByName(MethodInfo old, Succession types)
    {
        // A local function's name ends in numbers that depend on the members before it.
        static string NameOf(MethodInfo method) => method.Name.Split('|')[0];
        return types.Find(old.DeclaringType!) is not { } type || types.FindAll(old.GetGenericArguments()) is not { } arguments
            ? null
            : Reflect.Lineage(type).SelectMany(level => level.GetMethods(Reflect.OwnInstance | Reflect.OwnStatic))
                .Where(method => NameOf(method) == NameOf(old) && method.IsStatic == old.IsStatic)
                .Select(method => WithArguments(method, arguments))
                .FirstOrDefault(method => method is not null && HasSignatureOf(old, method, types));
    }

    /// <summary>Gives a lambda's definition the old one's type arguments: those of its class first, then those of its method.</summary>
    static MethodInfo? Instantiate(MethodInfo definition, MethodInfo old, Succession types)
    {
        int count = definition.DeclaringType!.GetGenericArguments().Length;
        if (types.FindAll([.. old.DeclaringType!.GenericTypeArguments, .. old.GetGenericArguments()]) is not { } arguments || arguments.Length < count)
        {
            return null;
        }
        Type? owner = count == 0 ? definition.DeclaringType : TypeMap.Instantiate(definition.DeclaringType, arguments[..count]);
        return owner is null ? null : WithArguments(owner.GetMethods(Reflect.OwnInstance | Reflect.OwnStatic).First(definition.HasSameMetadataDefinitionAs), arguments[count..]);
    }

    public static MethodInfo? WithArguments(MethodInfo method, Type[] arguments)
    {
        try
        {
            return method.GetGenericArguments().Length != arguments.Length ? null : arguments.Length == 0 ? method : method.MakeGenericMethod(arguments);
        }
        catch (ArgumentException)
        {
            return null;
        }
    }

    /// <summary>An edit may have moved a lambda to an outer closure or to its class. Gives what is wrong, or null.</summary>
    string? FindTarget(Type? holder, Function function, Succession types)
    {
        Type wanted = method!.DeclaringType!;
        while (holder is not null && types.Find(holder)?.IsAssignableTo(wanted) != true)
        {
            FieldInfo[] links = Closures.Is(holder) ? Array.FindAll(Reflect.OwnFields(holder), Reflect.IsLinkOutwards) : [];
            FieldInfo? link = Array.Find(links, each => Closures.Is(each.FieldType)) ?? links.FirstOrDefault();
            path.AddRange(link is null ? [] : [link]);
            holder = link?.FieldType;
        }
        string? missing = Closures.MissingIn(holder, wanted, types).Intersect(function.Borrowed).FirstOrDefault();
        return missing is not null ? $"would need a value for '{missing}'" : holder is null ? "captures other variables now" : null;
    }
}
