using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload;

/// <summary>Has the runtime compile the reloading code beside the game, which the first swap would otherwise wait for.</summary>
internal static class WarmUp
{
    const int TypesPlanned = 16;

    static Task? running;
    static int isStarted;

    public static void Start(Generation generation)
    {
        if (Interlocked.Exchange(ref isStarted, 1) == 0)
        {
            using (ExecutionContext.SuppressFlow())
            {
                Generation?[] held = [generation];
                running = Task.Run(() => Run(held));
            }
        }
    }

    /// <summary>It holds the first generation, so a swap must not overtake it.</summary>
    public static void Finish() => running?.Wait();

    static void Run(Generation?[] held)
    {
        CompileMethods();
        AssemblyLoadContext.Default.Assemblies.ToList().ForEach(assembly => FrameworkCaches.ClearersOf(assembly));
        try
        {
            PlanSwap(Interlocked.Exchange(ref held[0], null)!);
        }
        catch (SystemException)
        {
            // A real swap reports what is wrong with the assembly.
        }
    }

    /// <summary>Plans a swap of the code for itself, which runs none of it, to compile the generic code that planning uses.</summary>
    static void PlanSwap(Generation generation)
    {
        var types = new TypeMap(generation, generation);
        var conversions = new Conversions(types, new());
        IEnumerable<Type> fields = generation.Table!.Classes.SelectMany(each => Reflect.OwnFields(each.Type).Select(field => field.FieldType).Prepend(each.Type));
        fields.Where(types.IsOld).Distinct().Take(TypesPlanned).ToList().ForEach(type => conversions.Of(type));
        StaticOwners.In(types).Take(TypesPlanned).ToList().ForEach(type => conversions.OfStatics(type));
    }

    static void CompileMethods()
    {
        Type[] types = Array.FindAll(typeof(WarmUp).Assembly.GetTypes(), type => !type.ContainsGenericParameters
            && (type.Namespace == typeof(Reflect).Namespace || type.Namespace?.StartsWith(typeof(WarmUp).Namespace!, StringComparison.Ordinal) == true));
        IEnumerable<MethodBase> methods = types.SelectMany(type => type.GetMembers(Reflect.OwnInstance | Reflect.OwnStatic).OfType<MethodBase>());
        foreach (MethodBase method in methods.Where(method => !method.IsAbstract && !method.IsDefined(typeof(UnsafeAccessorAttribute))))
        {
            if (!method.IsGenericMethod)
            {
                RuntimeHelpers.PrepareMethod(method.MethodHandle);
            }
            else if (method.GetGenericArguments() is [var parameter] && Array.Find(parameter.GetGenericParameterConstraints(), bound => bound.IsInterface) is { } role)
            {
                // The walker and the filling are compiled for each struct that they serve.
                types.Where(type => type.IsValueType && type.IsAssignableTo(role)).ToList().ForEach(type => RuntimeHelpers.PrepareMethod(method.MethodHandle, [type.TypeHandle]));
            }
        }
    }
}
