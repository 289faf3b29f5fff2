using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Reload.Carrying;

/// <summary>The new code threw while the game's state was being carried into it.</summary>
/// <param name="what">What was running.</param>
/// <param name="thrown">What it threw.</param>
/// <param name="initializer">The part of a constructor that was running, which stack traces do not show.</param>
internal sealed class CarryException(string what, Exception thrown, Initializer? initializer = null)
    : Exception($"{what} threw {thrown.GetType().Name}: {thrown.Message}", thrown)
{
    public Initializer? Initializer => initializer;
}

/// <summary>Runs the new code's initializers, for fields that have no old value to take.</summary>
internal sealed class Initialization(Losses losses)
{
    readonly Dictionary<Type, List<Initializer>> initializers = [];
    readonly HashSet<FieldInfo> reported = [];

    public static void RunStatic(Type type)
    {
        try
        {
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);
        }
        catch (TypeInitializationException problem)
        {
            throw new CarryException($"the static initialization of {Reflect.NameOf(type)}", problem.GetBaseException());
        }
    }

    /// <summary>Reflection refuses a readonly static field once its class is set up; code does not.</summary>
    public static void SetStatic(FieldInfo field, object? value)
    {
        if (!field.IsInitOnly)
        {
            field.SetValue(null, value);
            return;
        }
        Type type = field.FieldType.IsPointer || field.FieldType.IsFunctionPointer ? typeof(nint) : field.FieldType;
        var setter = new DynamicMethod(field.Name, null, [typeof(object)], field.Module, skipVisibility: true);
        ILGenerator code = setter.GetILGenerator();
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(OpCodes.Unbox_Any, type);
        code.Emit(OpCodes.Stsfld, field);
        code.Emit(OpCodes.Ret);
        setter.CreateDelegate<Action<object?>>()(value);
    }

    /// <summary>Gives the object, or a copy of a struct.</summary>
    public object Run(object target, IReadOnlyCollection<FieldInfo> fields)
    {
        foreach (Initializer initializer in InitializersOf(target.GetType()))
        {
            if (fields.Contains(initializer.Field))
            {
                target = Run(target, initializer);
            }
        }
        return target;
    }

    static string LabelOf(FieldInfo field) => $"{Catalog.OwnerOf(field)}.{Reflect.PlainName(field)}";

    List<Initializer> InitializersOf(Type type)
    {
        if (!initializers.TryGetValue(type, out List<Initializer>? all))
        {
            IEnumerable<Type> basesFirst = Reflect.Lineage(type).Where(level => CodeContext.Holds(level.Assembly)).Reverse();
            initializers[type] = all = [.. basesFirst.SelectMany(Initializer.AllOf)];
        }
        return all;
    }

    object Run(object target, Initializer initializer)
    {
        if (!initializer.CanRun)
        {
            if (reported.Add(initializer.Field))
            {
                losses.AddUninitialized(LabelOf(initializer.Field));
            }
            return target;
        }
        try
        {
            return initializer.Run(target);
        }
        catch (Exception problem)
        {
            throw new CarryException($"the initializer of {LabelOf(initializer.Field)}", problem, initializer);
        }
    }
}
