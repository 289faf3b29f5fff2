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
internal sealed class HolderSearch(HashSet<Assembly> assemblies, HashSet<Type> remains)
{
    const int MostObjects = 2_000_000;
    const int MostStepsShown = 12;

    readonly HashSet<object> seen = new(ReferenceEqualityComparer.Instance);
    readonly Queue<Step> queue = new();
    readonly Dictionary<Type, FieldInfo[]> fields = [];

    /// <summary>Null if there is none.</summary>
    public string? FindPath()
    {
        foreach (Assembly assembly in AssemblyLoadContext.All.SelectMany(context => context.Assemblies).Except(assemblies).ToList())
        {
            VisitStatics(assembly);
        }
        while (queue.TryDequeue(out Step? step) && seen.Count < MostObjects)
        {
            if (NameIfOld(step.Value) is { } name)
            {
                return $"{step.Path()}, which is {name}";
            }
            VisitParts(step);
        }
        return null;
    }

    static bool MayHoldObjects(Type type) =>
        !type.IsPrimitive && !type.IsEnum && !type.IsPointer && !type.IsFunctionPointer && type != typeof(string);

    static object? Read(FieldInfo field, object? holder)
    {
        try
        {
            return field.GetValue(holder);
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

    void VisitStatics(Assembly assembly)
    {
        foreach (Type type in Reflect.LoadableTypes(assembly).Where(type => ClassState.HasStatics(type) && !remains.Contains(type) && type != typeof(AssemblyLoadContext)))
        {
            foreach (FieldInfo field in Reflect.StaticFields(type).Where(field => MayHoldObjects(field.FieldType)))
            {
                Visit(Read(field, null), null, $"{type.Name}.{Reflect.PlainName(field)}");
            }
        }
    }

    void VisitParts(Step step)
    {
        Type type = step.Value.GetType();
        if (step.Value is Array array && MayHoldObjects(type.GetElementType()!))
        {
            int index = 0;
            foreach (object? element in array)
            {
                Visit(element, step, $"[{index++}]");
            }
            return;
        }
        if (!fields.TryGetValue(type, out FieldInfo[]? parts))
        {
            fields[type] = parts = [.. Reflect.InstanceFields(type).Where(field => MayHoldObjects(field.FieldType))];
        }
        foreach (FieldInfo field in parts)
        {
            Visit(Read(field, step.Value), step, "." + Reflect.PlainName(field));
        }
    }

    void Visit(object? value, Step? from, string name)
    {
        if (value is not (null or string or AssemblyLoadContext or HolderSearch) && seen.Count < MostObjects && seen.Add(value))
        {
            // How the engine keeps its scripts is of no interest to their author.
            queue.Enqueue(value is Script && !IsOldCode(value.GetType()) ? new Step(value, null, value.GetType().Name) : new Step(value, from, name));
        }
    }

    sealed class Step(object value, Step? from, string name)
    {
        public object Value => value;

        Step? From => from;

        string Name => name;

        public string Path()
        {
            List<string> names = [];
            for (Step? step = this; step is not null; step = step.From)
            {
                names.Add(step.Name);
            }
            names.Reverse();
            const int Half = MostStepsShown / 2;
            return string.Concat(names.Count <= MostStepsShown ? names : [.. names[..Half], " ... ", .. names[^Half..]]);
        }
    }
}
