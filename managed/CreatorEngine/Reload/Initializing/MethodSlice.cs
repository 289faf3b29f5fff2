using System.Reflection;
using System.Reflection.Emit;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Initializing;

/// <summary>The statements of one constructor or method that give some fields their values, with the jumps and variables that those need.</summary>
internal sealed partial class MethodSlice
{
    const int DeepestCall = 8;
    const int ClauseSize = 24;
    const byte LargeExceptionTable = 0x41;

    readonly MethodBase method;
    readonly Type type;
    readonly FieldInfo[] fields;
    readonly bool[] knownArguments;
    readonly List<Statement> statements;
    readonly HashSet<Statement> kept = [];
    readonly Dictionary<Statement, (MethodSlice Slice, List<Instruction>[] Arguments)> calls = [];
    readonly List<(FieldInfo Field, byte[] Code)> record = [];
    readonly byte[] code;

    /// <param name="method">Of the type, or of a base.</param>
    /// <param name="type">That of the objects.</param>
    /// <param name="fields">Those that are to be set.</param>
    /// <param name="knownArguments">For each parameter, whether the caller has its value.</param>
    /// <param name="depth">How many calls lead here.</param>
    /// <param name="unset">Those of the caller's fields that cannot be set.</param>
    public MethodSlice(MethodBase method, Type type, FieldInfo[] fields, bool[] knownArguments, int depth, HashSet<FieldInfo>? unset = null)
    {
        (this.method, this.type, this.fields, this.knownArguments, Unset) = (method, type, fields, knownArguments, unset ?? []);
        (statements, code) = (Statement.AllOf(method), method.GetMethodBody()?.GetILAsByteArray() ?? []);
        foreach (Statement statement in statements)
        {
            FieldInfo[] written = [.. statement.Stored.Append(statement.Filled).OfType<FieldInfo>().Intersect(fields)];
            if (written.Length == 0 && depth < DeepestCall && Follow(statement, depth) is { } callee)
            {
                written = [.. callee.record.Select(each => each.Field).Distinct()];
            }
            if (written.Length > 0)
            {
                Keep(statement, written);
            }
        }
    }

    /// <summary>The fields whose statements need an unknown argument, or would change what is carried.</summary>
    public HashSet<FieldInfo> Unset { get; }

    public bool IsEmpty => kept.Count == 0;

    /// <summary>The game's static fields and methods that it uses.</summary>
    public IEnumerable<MemberInfo> Statics => kept.SelectMany(StepsOf).Select(step => step.Member).OfType<MemberInfo>()
        .Where(member => member is FieldInfo { IsStatic: true } or MethodInfo { IsStatic: true } && CodeContext.Holds(member.Module.Assembly))
        .Concat(calls.Values.SelectMany(call => call.Slice.Statics));

    /// <summary>Its first statement that sets a field.</summary>
    public (MethodBase, int) Start => statements.Find(kept.Contains) is { } first && calls.TryGetValue(first, out var call)
        ? call.Slice.Start
        : (method, statements.Find(kept.Contains)?.Start ?? 0);

    Type[] Signature =>
    [
        method.DeclaringType!.IsValueType ? method.DeclaringType.MakeByRefType() : method.DeclaringType,
        .. method.GetParameters().Select(each => Uses(each.Position) ? each.ParameterType : typeof(object)),
    ];

    IEnumerable<ExceptionHandlingClause> KeptClauses =>
        method.GetMethodBody()!.ExceptionHandlingClauses.Where(clause => kept.Any(statement => statement.Start <= clause.TryOffset && clause.TryOffset < statement.End));

    /// <summary>The readonly field that a parameter of a constructor goes straight into, here or in a base.</summary>
    public static FieldInfo? FieldThatKeeps(ParameterInfo parameter)
    {
        bool IsParameter(Instruction step) => step.UsesArgument && step.Variable == parameter.Position + 1 && step.StackChange > 0;
        foreach (Statement statement in Statement.AllOf((MethodBase)parameter.Member))
        {
            if (statement.Steps is [{ LoadsThis: true }, var value, _] && IsParameter(value)
                && statement.Stored.FirstOrDefault() is { IsInitOnly: true } field && field.FieldType == parameter.ParameterType)
            {
                return field;
            }
            if (statement.Steps[^1].Member is ConstructorInfo next && CodeContext.Holds(next.Module.Assembly) && statement.ArgumentsOfOwnCall() is { } arguments
                && Array.FindIndex(arguments, argument => argument is [var only] && IsParameter(only)) is >= 0 and int index
                && FieldThatKeeps(next.GetParameters()[index]) is { } kept && kept.FieldType == parameter.ParameterType)
            {
                return kept;
            }
        }
        return null;
    }

    /// <summary>Equal for two constructors of a class that set a field in the same way.</summary>
    public IEnumerable<byte> CodeFor(FieldInfo field) => record.Where(each => each.Field == field).SelectMany(each => each.Code);

    public bool Uses(int parameter) => kept.SelectMany(StepsOf).Any(step => step.UsesArgument && step.Variable == parameter + 1);

    /// <summary>A static method that takes the object, then the arguments, with null for each that it does not use.</summary>
    public DynamicMethod Compile()
    {
        MethodBody body = method.GetMethodBody()!;
        var compiled = new DynamicMethod(method.Name, null, Signature, method.Module, skipVisibility: true);
        DynamicILInfo info = compiled.GetDynamicILInfo();
        SignatureHelper locals = SignatureHelper.GetLocalVarSigHelper();
        foreach (LocalVariableInfo local in body.LocalVariables)
        {
            locals.AddArgument(local.LocalType, local.IsPinned);
        }
        info.SetLocalSignature(locals.GetSignature());
        info.SetCode(CopyCode(info), body.MaxStackSize);
        info.SetExceptions(CopyHandlers(info));
        return compiled;
    }

    static int TokenFor(MemberInfo member, DynamicILInfo info) => member switch
    {
        FieldInfo field => info.GetTokenFor(field.FieldHandle, field.DeclaringType!.TypeHandle),
        MethodBase method => info.GetTokenFor(method.MethodHandle, method.DeclaringType!.TypeHandle),
        _ => info.GetTokenFor(((Type)member).TypeHandle),
    };

    /// <summary>Those that run. A call leaves out the arguments that its slice does not use.</summary>
    IEnumerable<Instruction> StepsOf(Statement statement) =>
        calls.TryGetValue(statement, out var call) ? call.Arguments.Where((_, index) => call.Slice.Uses(index)).SelectMany(steps => steps) : statement.Steps;

    bool IsUnknown(Instruction step) => (step.UsesArgument && step.Variable != 0 && !knownArguments[step.Variable - 1]) || step.Code == OpCodes.Calli;

    MethodSlice? Follow(Statement statement, int depth)
    {
        if (statement.ArgumentsOfOwnCall() is not { } arguments || statement.Steps[^1] is not { Member: MethodBase callee } last || callee.IsGenericMethod)
        {
            return null;
        }
        if (last.Code == OpCodes.Callvirt && callee is MethodInfo { IsVirtual: true } declared)
        {
            callee = Reflect.Lineage(type).SelectMany(level => level.GetMethods(Reflect.OwnInstance))
                .FirstOrDefault(each => each.GetBaseDefinition().HasSameMetadataDefinitionAs(declared.GetBaseDefinition())) ?? callee;
        }
        if (!CodeContext.Holds(callee.Module.Assembly) || !type.IsAssignableTo(callee.DeclaringType))
        {
            return null;
        }
        var slice = new MethodSlice(callee, type, fields, [.. arguments.Select(steps => !steps.Exists(IsUnknown))], depth + 1, Unset);
        calls[statement] = (slice, arguments);
        return slice;
    }

    void Keep(Statement seed, FieldInfo[] written)
    {
        List<Statement> needed = [seed];
        for (int index = 0; index < needed.Count; index++)
        {
            Statement known = needed[index];
            HashSet<int> locals = [.. StepsOf(known).Where(step => step.UsesLocal && step.StackChange > 0).Select(step => step.Variable)];
            bool IsNeeded(Statement other) => other.Governs(known) || locals.Contains(other.FilledLocal)
                || other.Steps.Exists(step => step.MayWriteLocal && locals.Contains(step.Variable))
                || other.Steps.Exists(step => step.UsesArgument && step.StackChange < 0 && StepsOf(known).Any(use => use.UsesArgument && use.Variable == step.Variable));
            needed.AddRange([.. statements.Where(other => !needed.Contains(other) && IsNeeded(other))]);
        }
        bool ChangesCarried(Statement statement) => !calls.ContainsKey(statement) && statement.Steps[0].LoadsThis && statement.Steps[^1].Member is { } last
            && statement.Stored.LastOrDefault() is { } field && type.IsAssignableTo(last.DeclaringType) && !fields.Contains(field) && !fields.Contains(statement.Filled);
        if (needed.Exists(statement => StepsOf(statement).Any(IsUnknown) || ChangesCarried(statement) || statement.Loaded.Any(Unset.Contains)))
        {
            Unset.UnionWith(written);
            return;
        }
        kept.UnionWith(needed);
        byte[] own = [.. needed.SelectMany(StepsOf).SelectMany(step => code[step.Start..step.End])];
        record.AddRange(written.Select(field => (field, calls.TryGetValue(seed, out var call) ? [.. own, .. call.Slice.CodeFor(field)] : own)));
    }

    /// <summary>What is left out becomes no-ops, so that jumps stay right and only tokens need changing.</summary>
    byte[] CopyCode(DynamicILInfo info)
    {
        byte[] copy = new byte[code.Length + 1];
        copy[^1] = (byte)OpCodes.Ret.Value;
        foreach (Instruction step in kept.SelectMany(StepsOf))
        {
            code.AsSpan(step.Start..step.End).CopyTo(copy.AsSpan(step.Start));
            Span<byte> operand = copy.AsSpan(step.OperandStart);
            _ = step.Member is not null ? BitConverter.TryWriteBytes(operand, TokenFor(step.Member, info))
                : step.Code == OpCodes.Ldstr && BitConverter.TryWriteBytes(operand, info.GetTokenFor(method.Module.ResolveString(BitConverter.ToInt32(operand))));
        }
        foreach ((Statement statement, (MethodSlice slice, List<Instruction>[] arguments)) in calls.Where(each => kept.Contains(each.Key)))
        {
            copy[statement.Start] = (byte)OpCodes.Ldarg_0.Value;
            foreach (List<Instruction> unused in arguments.Where((_, index) => !slice.Uses(index)))
            {
                copy[unused[0].Start] = (byte)OpCodes.Ldnull.Value;
            }
            copy[statement.Steps[^1].Start] = (byte)OpCodes.Call.Value;
            BitConverter.TryWriteBytes(copy.AsSpan(statement.Steps[^1].OperandStart), info.GetTokenFor(slice.Compile()));
        }
        return copy;
    }

    /// <summary>In the format of ECMA-335, II.25.4.5.</summary>
    byte[] CopyHandlers(DynamicILInfo info)
    {
        List<ExceptionHandlingClause> clauses = [.. KeptClauses];
        IEnumerable<int> words = clauses.SelectMany(IEnumerable<int> (clause) =>
        [
            (int)clause.Flags, clause.TryOffset, clause.TryLength, clause.HandlerOffset, clause.HandlerLength,
            clause.Flags switch
            {
                ExceptionHandlingClauseOptions.Clause => TokenFor(clause.CatchType!, info),
                ExceptionHandlingClauseOptions.Filter => clause.FilterOffset,
                _ => 0,
            },
        ]);
        int header = LargeExceptionTable | ((sizeof(int) + (ClauseSize * clauses.Count)) << 8);
        return clauses.Count == 0 ? [] : [.. words.Prepend(header).SelectMany(BitConverter.GetBytes)];
    }
}
