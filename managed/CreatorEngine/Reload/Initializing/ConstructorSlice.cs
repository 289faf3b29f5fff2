using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload.Initializing;

/// <summary>Makes each <see cref="ConstructorSlice"/> of a swap once.</summary>
internal sealed class ConstructorSlices
{
    readonly Dictionary<(Type, string), ConstructorSlice> known = [];

    public ConstructorSlice For(Type? old, Type type, FieldInfo[] fields)
    {
        (Type, string) key = (type, string.Join(',', fields.Select(FieldName.LabelOf)));
        return known.GetValueOrDefault(key) ?? (known[key] = new(old, type, fields));
    }
}

/// <summary>
/// What a class's constructor does to some of its fields, and nothing else that it does. It follows the calls of base
/// constructors and of the object's own methods, so the fields end as they would in a new object.
/// </summary>
internal sealed class ConstructorSlice
{
    readonly Type type;
    readonly FieldInfo[] fields;
    readonly MethodSlice? slice;
    readonly List<Action<ILGenerator>?> arguments = [];
    readonly List<object?> defaults = [];
    readonly HashSet<FieldInfo> uncertain = [];
    Action<object, object?[]>? run;

    /// <param name="old">The type that the objects had, if it is known.</param>
    /// <param name="type">The one that they have.</param>
    /// <param name="fields">Those that are to be set.</param>
    public ConstructorSlice(Type? old, Type type, FieldInfo[] fields)
    {
        (this.type, this.fields) = (type, fields);
        bool IsCopy(ConstructorInfo constructor) => constructor.GetParameters() is [var only] && only.ParameterType == type;
        ConstructorInfo[] candidates = [.. type.GetConstructors(Reflect.OwnInstance).Where(each => !IsCopy(each)).OrderBy(each => each.GetParameters().Length)];
        // The engine makes a script with the constructor that takes nothing, and an object was not made by one that is new.
        ConstructorInfo[] possible = type.IsAssignableTo(typeof(Script)) ? [.. candidates.Take(1)] : Array.FindAll(candidates, each => Existed(each, old));
        foreach (ConstructorInfo constructor in possible.Length > 0 ? possible : candidates)
        {
            List<Action<ILGenerator>?> known = [.. constructor.GetParameters().Select(parameter => ArgumentFor(parameter, old))];
            var next = new MethodSlice(constructor, type, fields, [.. known.Select(argument => argument is not null)], depth: 0);
            uncertain.UnionWith(fields.Where(field => slice is not null && !slice.CodeFor(field).SequenceEqual(next.CodeFor(field))));
            if (slice is null)
            {
                (slice, arguments) = (next, known);
            }
        }
    }

    public bool DoesAnything => slice is { IsEmpty: false } || slice?.Unset.Count > 0 || uncertain.Count > 0;

    /// <summary>The fields that it leaves unset, or that constructors set differently.</summary>
    public IEnumerable<FieldInfo> Doubtful => uncertain.Union(slice?.Unset ?? []);

    /// <summary>Named as in <see cref="StaticPart.Reads"/>.</summary>
    public string[] Writes => [.. fields.Select(each => $"{Reflect.DefinitionOf(each.DeclaringType!).FullName}.{Reflect.PlainName(each)}")];

    /// <summary>For a struct, which must be initialized before the static fields are. Warns if it may have needed one of these classes'.</summary>
    public void ReportIfEarly(Losses losses, HashSet<Type?> initializedLater)
    {
        if (slice?.Statics.Any(member => initializedLater.Contains(member.DeclaringType)) == true)
        {
            losses.Warn($"the new fields of the struct {Reflect.NameOf(type)} may be wrong: they were set before the new and edited static fields that they use", "set them in OnReloaded");
        }
    }

    public void Report(Losses losses)
    {
        foreach (FieldInfo field in slice?.Unset ?? [])
        {
            losses.Warn($"{FieldName.LabelOf(field)} is left unset: its value comes from a constructor's arguments, or from code that cannot run again", "set it in OnReloaded");
        }
        foreach (FieldInfo field in uncertain.Except(slice?.Unset ?? []))
        {
            losses.Warn($"{FieldName.LabelOf(field)} may be wrong: the constructors of {Reflect.NameOf(type)} set it differently, and the one with the fewest parameters was used",
                "set it in OnReloaded");
        }
    }

    /// <param name="objects">A struct is changed in its box.</param>
    /// <exception cref="CarryException">The new code threw.</exception>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Run(List<object> objects)
    {
        if (slice is not { IsEmpty: false })
        {
            return;
        }
        run ??= Compile(slice);
        object?[] values = [.. defaults];
        try
        {
            foreach (object each in objects)
            {
                run(each, values);
            }
        }
        catch (Exception problem)
        {
            throw new CarryException($"the initializer of {string.Join(" or ", fields.Where(field => slice.CodeFor(field).Any()).Select(FieldName.LabelOf))}", problem, slice.Start);
        }
    }

    /// <summary>Unless it does nothing, gives a class a static method that runs it on an object. False if it cannot.</summary>
    public bool TryWrite(TypeBuilder owner, string name)
    {
        if (slice is { IsEmpty: false, CanBeWritten: true } && defaults.Count == 0)
        {
            MethodBuilder entry = owner.DefineMethod(name, MethodAttributes.Public | MethodAttributes.Static, typeof(void), [typeof(object)]);
            Call(entry.GetILGenerator(), slice, slice.Write(owner, $"{name} slice"));
            return true;
        }
        return slice is not { IsEmpty: false };
    }

    /// <summary>By the parameters' names, of which it may have gained some.</summary>
    static bool Existed(ConstructorInfo constructor, Type? old)
    {
        static IEnumerable<string?> NamesOf(ConstructorInfo each) => each.GetParameters().Where(parameter => !parameter.IsOptional).Select(parameter => parameter.Name);
        return old is null || old.GetConstructors(Reflect.OwnInstance).Any(each => NamesOf(each).SequenceEqual(NamesOf(constructor)));
    }

    /// <summary>An argument is known if a readonly field has kept it, or if its parameter is new and has a default. Null if it is not.</summary>
    Action<ILGenerator>? ArgumentFor(ParameterInfo parameter, Type? old)
    {
        if (MethodSlice.FieldThatKeeps(parameter) is { } field && !fields.Contains(field))
        {
            return code =>
            {
                LoadObject(code);
                code.Emit(OpCodes.Ldfld, field);
            };
        }
        if (!parameter.HasDefaultValue || old?.GetConstructors(Reflect.OwnInstance).Any(each => each.GetParameters().Any(was => was.Name == parameter.Name)) == true)
        {
            return null;
        }
        int index = defaults.Count;
        defaults.Add(parameter.DefaultValue ?? (parameter.ParameterType.IsValueType ? Activator.CreateInstance(parameter.ParameterType) : null));
        return code =>
        {
            code.Emit(OpCodes.Ldarg_1);
            code.Emit(OpCodes.Ldc_I4, index);
            code.Emit(OpCodes.Ldelem_Ref);
            code.Emit(OpCodes.Unbox_Any, parameter.ParameterType);
        };
    }

    void LoadObject(ILGenerator code)
    {
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(type.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, type);
    }

    Action<object, object?[]> Compile(MethodSlice whole)
    {
        var method = new DynamicMethod(type.Name, null, [typeof(object), typeof(object[])], type.Module, skipVisibility: true);
        Call(method.GetILGenerator(), whole, whole.Compile());
        return method.CreateDelegate<Action<object, object?[]>>();
    }

    void Call(ILGenerator code, MethodSlice whole, MethodInfo compiled)
    {
        LoadObject(code);
        for (int index = 0; index < arguments.Count; index++)
        {
            (whole.Uses(index) ? arguments[index]! : unused => unused.Emit(OpCodes.Ldnull))(code);
        }
        code.Emit(OpCodes.Call, compiled);
        code.Emit(OpCodes.Ret);
    }
}
