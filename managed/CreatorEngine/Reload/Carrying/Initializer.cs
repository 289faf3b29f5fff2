using System.Reflection;
using System.Reflection.Emit;

namespace CreatorEngine.Reload.Carrying;

/// <summary>
/// The part of a constructor that sets one field, as a method of its own. With it a new field gets its value, whatever
/// arguments the constructor takes, and nothing else that the constructor does happens a second time.
/// </summary>
internal sealed class Initializer
{
    const int ClauseSize = 24;
    const byte LargeExceptionTable = 0x41;

    readonly List<Instruction> instructions;
    readonly ParameterInfo[] parameters;
    readonly object?[] defaults;
    DynamicMethod? method;

    Initializer(ConstructorInfo constructor, FieldInfo field, List<Instruction> instructions)
    {
        Constructor = constructor;
        Field = field;
        this.instructions = instructions;
        HashSet<int> written = [.. instructions.Where(step => step.MayWriteLocal).Select(step => step.Variable)];
        parameters = constructor.GetParameters();
        defaults = [.. parameters.Select(parameter => parameter.HasDefaultValue ? parameter.DefaultValue : null)];
        CanRun = !instructions.Exists(step =>
            (step.UsesArgument && step.Variable != 0 && !parameters[step.Variable - 1].HasDefaultValue)
            || (step.UsesLocal && !written.Contains(step.Variable))
            || step.Code == OpCodes.Calli);
    }

    public ConstructorInfo Constructor { get; }

    public FieldInfo Field { get; }

    /// <summary>Where it starts in the constructor.</summary>
    public int Offset => instructions[0].Start;

    /// <summary>False if it needs an argument of the constructor that has no default.</summary>
    public bool CanRun { get; }

    /// <summary>Those of the fields that a class declares itself, in the order in which they run.</summary>
    public static List<Initializer> AllOf(Type type)
    {
        bool IsCopy(ConstructorInfo constructor) => constructor.GetParameters() is [var only] && only.ParameterType == type;
        List<Initializer> all = [];
        IEnumerable<ConstructorInfo> constructors = type.GetConstructors(Reflect.OwnInstance).Where(each => !IsCopy(each));
        foreach (ConstructorInfo constructor in constructors.OrderBy(each => each.GetParameters().Length))
        {
            all.AddRange([.. In(constructor).Where(found => !all.Exists(known => known.Field == found.Field))]);
        }
        return all;
    }

    /// <summary>Gives the object, or a copy of a struct.</summary>
    public object Run(object target)
    {
        object?[] arguments = [target, .. defaults];
        (method ??= Compile()).Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null);
        return arguments[0]!;
    }

    static IEnumerable<Initializer> In(ConstructorInfo constructor)
    {
        Type owner = constructor.DeclaringType!;
        // What an expression cannot keep on the stack, it works out in locals, in statements before its own.
        List<Instruction> preparation = [];
        foreach (List<Instruction> statement in Statements(constructor))
        {
            bool usesLocals = statement.Exists(step => step.UsesLocal);
            List<FieldInfo> stored = [.. statement.Select(step => FieldStoredBy(step, owner)).OfType<FieldInfo>().Distinct()];
            if (stored is [var field])
            {
                yield return new(constructor, field, usesLocals ? [.. preparation, .. statement] : statement);
            }
            if (stored.Count > 0 || statement.Exists(step => CallsOtherConstructor(step, owner)))
            {
                preparation.Clear();
            }
            else if (usesLocals || preparation.Count > 0)
            {
                preparation.AddRange(statement);
            }
        }
    }

    static bool CallsOtherConstructor(Instruction step, Type owner) =>
        step.Code == OpCodes.Call && step.Member is ConstructorInfo { DeclaringType: var type } && (type == owner || type == owner.BaseType);

    static FieldInfo? FieldStoredBy(Instruction step, Type owner) => step.Member switch
    {
        FieldInfo field when step.Code == OpCodes.Stfld && field.DeclaringType == owner => field,
        MethodInfo { IsSpecialName: true } setter when setter.DeclaringType == owner && setter.Name.StartsWith("set_", StringComparison.Ordinal) =>
            owner.GetField($"<{setter.Name["set_".Length..]}>k__BackingField", Reflect.OwnInstance),
        _ => null,
    };

    /// <summary>Cuts the code wherever the stack is empty and no jump or handler reaches across.</summary>
    static IEnumerable<List<Instruction>> Statements(ConstructorInfo constructor)
    {
        if (constructor.GetMethodBody() is not { } body)
        {
            yield break;
        }
        List<Instruction> all = Instruction.Read(constructor, body.GetILAsByteArray()!);
        List<(int From, int To)> spans =
        [
            .. all.SelectMany(step => step.Targets.Select(target => (Math.Min(step.Start, target), Math.Max(step.End, target)))),
            .. body.ExceptionHandlingClauses.Select(clause => (clause.TryOffset, clause.HandlerOffset + clause.HandlerLength)),
        ];
        Dictionary<int, int> depthAt = [];
        List<Instruction> statement = [];
        int depth = 0;
        foreach (Instruction step in all)
        {
            statement.Add(step);
            depth += step.StackChange;
            Array.ForEach(step.Targets, target => depthAt[target] = depth);
            depth = step.FallsThrough ? depth : depthAt.GetValueOrDefault(step.End);
            if (depth <= 0 && step.Code.OpCodeType != OpCodeType.Prefix && !spans.Exists(span => span.From < step.End && step.End < span.To))
            {
                yield return statement;
                (statement, depth) = ([], 0);
            }
        }
    }

    static int TokenFor(MemberInfo member, DynamicILInfo info) => member switch
    {
        FieldInfo field => info.GetTokenFor(field.FieldHandle, field.DeclaringType!.TypeHandle),
        MethodBase method => info.GetTokenFor(method.MethodHandle, method.DeclaringType!.TypeHandle),
        _ => info.GetTokenFor(((Type)member).TypeHandle),
    };

    DynamicMethod Compile()
    {
        Type owner = Constructor.DeclaringType!;
        MethodBody body = Constructor.GetMethodBody()!;
        Type[] signature =
        [
            owner.IsValueType ? owner.MakeByRefType() : owner,
            .. parameters.Select(parameter => parameter.HasDefaultValue ? parameter.ParameterType : typeof(object)),
        ];
        var compiled = new DynamicMethod(Field.Name, null, signature, owner.Module, skipVisibility: true);
        DynamicILInfo info = compiled.GetDynamicILInfo();
        SignatureHelper locals = SignatureHelper.GetLocalVarSigHelper();
        foreach (LocalVariableInfo local in body.LocalVariables)
        {
            locals.AddArgument(local.LocalType, local.IsPinned);
        }
        info.SetLocalSignature(locals.GetSignature());
        info.SetCode(CopyCode(body.GetILAsByteArray()!, info), body.MaxStackSize);
        info.SetExceptions(CopyHandlers(body, info));
        return compiled;
    }

    /// <summary>Jumps are relative and stay within the part, so only tokens need changing.</summary>
    byte[] CopyCode(byte[] original, DynamicILInfo info)
    {
        byte[] code = [.. original[Offset..instructions[^1].End], (byte)OpCodes.Ret.Value];
        foreach (Instruction step in instructions)
        {
            Span<byte> operand = code.AsSpan(step.OperandStart - Offset);
            if (step.Member is not null)
            {
                BitConverter.TryWriteBytes(operand, TokenFor(step.Member, info));
            }
            else if (step.Code == OpCodes.Ldstr)
            {
                BitConverter.TryWriteBytes(operand, info.GetTokenFor(Constructor.Module.ResolveString(BitConverter.ToInt32(operand))));
            }
        }
        return code;
    }

    /// <summary>In the format of ECMA-335, II.25.4.5.</summary>
    byte[] CopyHandlers(MethodBody body, DynamicILInfo info)
    {
        List<ExceptionHandlingClause> clauses =
            [.. body.ExceptionHandlingClauses.Where(clause => clause.TryOffset >= Offset && clause.TryOffset < instructions[^1].End)];
        IEnumerable<int> words = clauses.SelectMany(IEnumerable<int> (clause) =>
        [
            (int)clause.Flags, clause.TryOffset - Offset, clause.TryLength, clause.HandlerOffset - Offset, clause.HandlerLength,
            clause.Flags switch
            {
                ExceptionHandlingClauseOptions.Clause => TokenFor(clause.CatchType!, info),
                ExceptionHandlingClauseOptions.Filter => clause.FilterOffset - Offset,
                _ => 0,
            },
        ]);
        int header = LargeExceptionTable | ((sizeof(int) + (ClauseSize * clauses.Count)) << 8);
        return clauses.Count == 0 ? [] : [.. words.Prepend(header).SelectMany(BitConverter.GetBytes)];
    }
}
