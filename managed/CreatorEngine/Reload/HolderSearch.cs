using System.Reflection;
using System.Runtime.Loader;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload;

/// <summary>
/// Finds the shortest path of fields from a static field to something of old code. It cannot see the stacks of
/// threads, handles, or the static fields of generic classes. It runs beside the game, and only reads.
/// </summary>
/// <param name="assemblies">Those that should have been unloaded.</param>
/// <param name="remains">Replaced classes that stay loaded. Only their objects and delegates count.</param>
internal sealed class HolderSearch(HashSet<Assembly> assemblies, HashSet<Type> remains) : ObjectWalker
{
    const int MostObjects = 2_000_000;
    const int MostStepsShown = 12;

    string? found;

    /// <summary>Null if there is none.</summary>
    public string? FindPath()
    {
        IEnumerable<Type> types = AssemblyLoadContext.All.SelectMany(context => context.Assemblies).Except(assemblies).ToList().SelectMany(Reflect.LoadableTypes);
        foreach (Type type in types.Where(type => ClassState.HasStatics(type) && !remains.Contains(type) && type != typeof(AssemblyLoadContext)))
        {
            foreach (FieldInfo field in Reflect.StaticFields(type).Where(field => MayHoldObjects(field.FieldType)))
            {
                NumberRoot(Read(field), $"{type.Name}.{Reflect.PlainName(field)}");
            }
        }
        Explore();
        return found;
    }

    protected override Layout? Plan(Type type) => type switch
    {
        _ when type == typeof(string) || type == typeof(HolderSearch) || type.IsAssignableTo(typeof(AssemblyLoadContext)) => null,
        { IsArray: true } => MayHoldObjects(type.GetElementType()!) ? new Layout(Form.Array).Read(type, []) : new(Form.Opaque),
        _ => new Layout(Form.Fields).Read(type, Reflect.InstanceFields(type).Where(field => MayHoldObjects(field.FieldType))),
    };

    protected override void Visit(int number)
    {
        found ??= NameIfOld(Numbers[number]) is { } name ? $"{PathTo(number)}, which is {name}" : null;
        if (found is null && Numbers.Count < MostObjects)
        {
            base.Visit(number);
        }
    }

    static bool MayHoldObjects(Type type) =>
        !type.IsPrimitive && !type.IsEnum && !type.IsPointer && !type.IsFunctionPointer && type != typeof(string);

    static object? Read(FieldInfo field)
    {
        try
        {
            return field.GetValue(null);
        }
        catch (Exception problem) when (problem is NotSupportedException or MemberAccessException or TargetInvocationException or TypeLoadException)
        {
            return null;
        }
    }

    bool IsOld(Type? type) => type is not null && Reflect.Mentions(type, assemblies.Contains);

    bool IsOldCode(Type? type) => IsOld(type) || (type is not null && remains.Contains(Reflect.DefinitionOf(type)));

    string? NameIfOld(object value) => value switch
    {
        Delegate { HasSingleTarget: true } call when IsOldCode(call.Method.DeclaringType) => Reflect.Describe(call.Method),
        Type type when IsOld(type) => $"the type {Reflect.NameOf(type)}",
        MemberInfo member when IsOld(member.DeclaringType) => $"the member {member.DeclaringType!.Name}.{member.Name}",
        Assembly assembly when assemblies.Contains(assembly) => "the assembly",
        _ => IsOldCode(value.GetType()) ? $"an old {Reflect.NameOf(value.GetType())}" : null,
    };

    /// <summary>How the engine keeps its scripts is of no interest to their author, so a path starts at the last one.</summary>
    string PathTo(int number)
    {
        const int Half = MostStepsShown / 2;
        List<string> names = [];
        string start = RootLabelOf(number);
        foreach ((int holder, int slot, FieldInfo? field) in StepsBackFrom(number))
        {
            names.Add(field is null ? $"[{slot}]" : $".{Reflect.PlainName(field)}");
            if (Numbers[holder] is Script script)
            {
                start = script.GetType().Name;
                break;
            }
        }
        names.Add(start);
        names.Reverse();
        return string.Concat(names.Count <= MostStepsShown ? names : [.. names[..Half], " ... ", .. names[^Half..]]);
    }
}
