using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using CreatorEngine.Generated;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload.Initializing;

/// <summary>The new code threw while the game's state was being carried into it.</summary>
/// <param name="what">What was running.</param>
/// <param name="thrown">What it threw.</param>
/// <param name="place">The part of a constructor that was running, which stack traces do not show.</param>
internal sealed class CarryException(string what, Exception thrown, (MethodBase Method, int Offset)? place = null)
    : Exception($"{what} threw {thrown.GetType().Name}: {thrown.Message}", thrown)
{
    public (MethodBase Method, int Offset)? Place => place;
}

/// <summary>
/// Runs the new code's initializers, for fields that have no old value to take. While objects are being made, static
/// initialization is held back. Afterwards the parts that are due run, each after what it reads.
/// </summary>
internal sealed class Initialization : IDisposable
{
    readonly TypeMap types;
    readonly ConstructorSlices constructors;
    readonly Losses losses;

    /// <summary>The classes whose static initialization was held back, and which parts of it are due.</summary>
    readonly Dictionary<Type, Func<StaticPart, bool>> held = [];
    readonly Dictionary<FieldInfo, object?> carriedStatics = [];
    readonly Dictionary<ConstructorSlice, List<object>> objects = [];
    readonly HashSet<ConstructorSlice> ofStructs = [];
    readonly List<InitializerStep> steps = [];
    (Conversion? Conversion, FieldInfo[]? Fields, List<object>? Objects) last;
    (Type Owner, string Key)? running;
    bool isHolding = true;

    public Initialization(TypeMap types, ConstructorSlices constructors, Losses losses)
    {
        (this.types, this.constructors, this.losses) = (types, constructors, losses);
        StaticGuard.Filter = Runs;
    }

    public void Dispose() => StaticGuard.Filter = null;

    /// <summary>Called before the first object of a type is made. A class that was never needed may not be ready to be set up.</summary>
    public static void Introduce(Conversion conversion)
    {
        if (conversion is { IsLasting: false, Target: { } target } && CodeContext.Holds(target.Assembly) && !target.HasElementType
            && (conversion.Form == Form.Statics || conversion.Source?.TypeInitializer is null))
        {
            Guard(target, () => RuntimeHelpers.RunClassConstructor(target.TypeHandle));
        }
    }

    public void SetStatic(FieldInfo field, object? value)
    {
        carriedStatics[field] = value;
        Write(field, value);
    }

    /// <summary>A struct is initialized at once, since it is about to be copied.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Add(Item item, FieldInfo[] unset)
    {
        Conversion conversion = item.Conversion;
        if (conversion.Form == Form.Statics)
        {
            AddStatics(conversion, unset);
        }
        else if (last.Conversion == conversion && last.Fields == unset)
        {
            last.Objects?.Add(item.Result!);
        }
        else if (conversion.Shape.IsGames)
        {
            AddObject(item, unset);
        }
    }

    /// <summary>False if nothing was due.</summary>
    /// <exception cref="CarryException">The new code threw.</exception>
    public bool Run()
    {
        isHolding = false;
        foreach ((Type type, Func<StaticPart, bool> isDue) in held)
        {
            steps.AddRange(types.Code.OutlineOf(type)!.Statics.Where(isDue).Select(part => InitializerStep.Of(type, part, () => RunPart(type, part))));
        }
        foreach (ConstructorSlice slice in ofStructs)
        {
            slice.ReportIfEarly(losses, [.. steps.Select(step => step.Owner)]);
        }
        steps.AddRange(objects.Select(each => new InitializerStep(each.Key.Writes, [], null, () => each.Key.Run(each.Value))));
        InitializerStep.InOrder(steps).ForEach(run => run());
        return steps.Count > 0;
    }

    /// <summary>Reflection refuses a readonly static field once its class is set up; code does not.</summary>
    public static Action<object?> SetterOf(FieldInfo field)
    {
        if (!field.IsInitOnly)
        {
            return value => field.SetValue(null, value);
        }
        Type type = field.FieldType.IsPointer || field.FieldType.IsFunctionPointer ? typeof(nint) : field.FieldType;
        var setter = new DynamicMethod(field.Name, null, [typeof(object)], field.Module, skipVisibility: true);
        ILGenerator code = setter.GetILGenerator();
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(OpCodes.Unbox_Any, type);
        code.Emit(OpCodes.Stsfld, field);
        code.Emit(OpCodes.Ret);
        return setter.CreateDelegate<Action<object?>>();
    }

    public static void Write(FieldInfo field, object? value) => SetterOf(field)(value);

    static void Guard(Type type, Action initialize)
    {
        try
        {
            initialize();
        }
        catch (Exception problem)
        {
            throw new CarryException($"the static initialization of {Reflect.NameOf(type)}", problem.GetBaseException());
        }
    }

    bool Runs(Type owner, string key)
    {
        if (isHolding && types.IsNew(owner))
        {
            held.TryAdd(owner, _ => true);
        }
        return !held.ContainsKey(owner) || running == (owner, key);
    }

    void AddStatics(Conversion conversion, FieldInfo[] unset)
    {
        HashSet<string> names = [.. unset.Select(Reflect.PlainName)];
        if (conversion.IsLasting || held.ContainsKey(conversion.Target!))
        {
            held[conversion.Target!] = part => conversion.Statics?.Runs(part, names.Contains) ?? part.Writes.Any(names.Contains);
        }
    }

    void AddObject(Item item, FieldInfo[] unset)
    {
        ConstructorSlice slice = constructors.For(item.Conversion.Source, item.Conversion.Target!, unset);
        slice.Report(losses);
        if (item.Result is ValueType)
        {
            slice.Run([item.Result]);
            ofStructs.Add(slice);
            return;
        }
        List<object>? waiting = slice.DoesAnything ? objects.GetValueOrDefault(slice) ?? (objects[slice] = []) : null;
        waiting?.Add(item.Result!);
        last = (item.Conversion, unset, waiting);
    }

    /// <summary>The class's initializer is called as any method, and its guards let one part through.</summary>
    void RunPart(Type type, StaticPart part)
    {
        running = (type, part.Key);
        Guard(type, () => ClassState.InitializeAgain(type));
        running = null;
        // Fields that it assigned keep their old values, as do those whose initializers could not be guarded.
        StaticPart[] parts = types.Code.OutlineOf(type)!.Statics;
        foreach ((FieldInfo field, object? value) in carriedStatics.Where(each => each.Key.DeclaringType == type))
        {
            string name = Reflect.PlainName(field);
            if (part.Writes.Contains(name) || ((name != field.Name || field.FieldType.IsArray) && !Array.Exists(parts, each => each.Key == name)))
            {
                Write(field, value);
            }
        }
    }
}
