using System.Reflection;

namespace CreatorEngine.Reload.Carrying;

/// <summary>A method that a delegate calls, described so that the description keeps no game's code loaded.</summary>
internal sealed class MethodName
{
    readonly MethodInfo? lasting;
    readonly TypeName? owner;
    readonly string name;
    readonly TypeName[] parameters = [];
    readonly TypeName[] typeArguments = [];

    public MethodName(MethodInfo method)
    {
        name = StableName(method);
        Description = Reflect.Describe(method);
        if (method.DeclaringType is not { } type || !method.GetGenericArguments().Append(type).Any(part => Reflect.Mentions(part, CodeContext.Holds)))
        {
            lasting = method;
            return;
        }
        IsLambda = Reflect.IsCodeInProgress(type) || method.Name.Contains(">b__", StringComparison.Ordinal);
        IsFromInitialization = IsLambda && Reflect.Bracketed(method.Name) is ".ctor" or ".cctor";
        owner = TypeName.Of(type);
        parameters = [.. method.GetParameters().Select(parameter => TypeName.Of(parameter.ParameterType))];
        typeArguments = [.. method.GetGenericArguments().Select(TypeName.Of)];
    }

    public string Description { get; }

    /// <summary>A lambda has no name by which to find it again.</summary>
    public bool IsLambda { get; }

    /// <summary>Whether it is a lambda that a field's initializer or a constructor made.</summary>
    public bool IsFromInitialization { get; }

    /// <summary>Null if the new code lacks it.</summary>
    public MethodInfo? FindIn(TypeMap types)
    {
        if (owner is null || IsLambda)
        {
            return lasting;
        }
        if (types.Find(owner) is not { } type || types.FindAll(parameters) is not { } signature || types.FindAll(typeArguments) is not { } arguments)
        {
            return null;
        }
        return Reflect.Lineage(type).SelectMany(level => level.GetMethods(Reflect.OwnInstance | Reflect.OwnStatic))
            .Where(method => StableName(method) == name && method.GetGenericArguments().Length == arguments.Length)
            .Select(method => Instantiate(method, arguments))
            .OfType<MethodInfo>()
            .FirstOrDefault(method => method.GetParameters().Select(parameter => parameter.ParameterType).SequenceEqual(signature));
    }

    /// <summary>A local function's name ends in numbers that depend on the members before it.</summary>
    static string StableName(MethodInfo method) => method.Name.Split('|')[0];

    static MethodInfo? Instantiate(MethodInfo method, Type[] arguments)
    {
        try
        {
            return arguments.Length == 0 ? method : method.MakeGenericMethod(arguments);
        }
        catch (ArgumentException)
        {
            return null;
        }
    }
}
