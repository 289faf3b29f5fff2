using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Initializing;

// Puts a slice into an assembly, for a game that cannot make code while it runs.
internal sealed partial class MethodSlice
{
    /// <summary>False if it has a <c>try</c> statement, or a span of constants.</summary>
    public bool CanBeWritten => !KeptClauses.Any() && !kept.SelectMany(StepsOf).Any(step => IsHelper(step, nameof(RuntimeHelpers.CreateSpan)))
        && calls.All(call => !kept.Contains(call.Key) || call.Value.Slice.CanBeWritten);

    /// <inheritdoc cref="Compile"/>
    public MethodInfo Write(TypeBuilder owner, string name)
    {
        MethodBuilder written = owner.DefineMethod(name, MethodAttributes.Private | MethodAttributes.Static, typeof(void), Signature);
        ILGenerator output = written.GetILGenerator();
        foreach (LocalVariableInfo local in method.GetMethodBody()!.LocalVariables)
        {
            output.DeclareLocal(local.LocalType, local.IsPinned);
        }
        Dictionary<int, Label> labels = kept.SelectMany(StepsOf).SelectMany(step => step.Targets).Distinct().ToDictionary(target => target, _ => output.DefineLabel());
        foreach (Statement statement in statements)
        {
            HashSet<Instruction> running = kept.Contains(statement) ? [.. StepsOf(statement)] : [];
            bool isCall = kept.Contains(statement) & calls.TryGetValue(statement, out var call);
            foreach (Instruction step in statement.Steps)
            {
                if (labels.TryGetValue(step.Start, out Label label))
                {
                    output.MarkLabel(label);
                }
                if (running.Contains(step) || (isCall && step == statement.Steps[0]))
                {
                    Write(step, output, labels);
                }
                else if (isCall && step == statement.Steps[^1])
                {
                    output.Emit(OpCodes.Call, call.Slice.Write(owner, $"{name} {step.Start}"));
                }
                else if (isCall && Array.Exists(call.Arguments, argument => argument[0] == step))
                {
                    output.Emit(OpCodes.Ldnull);
                }
            }
        }
        output.Emit(OpCodes.Ret);
        return written;
    }

    static bool IsHelper(Instruction step, string name) => step.Member?.DeclaringType == typeof(RuntimeHelpers) && step.Member.Name == name;

    /// <summary>An array's constants go with the slice, since those of another assembly cannot be used once it is compiled.</summary>
    static string ConstantsOf(FieldInfo field)
    {
        byte[] bytes = new byte[Reflect.SizeOf(field.FieldType)];
        RuntimeHelpers.InitializeArray(bytes, field.FieldHandle);
        return Convert.ToBase64String(bytes);
    }

    static void SetConstants(Array array, string constants)
    {
        int size = array.Length * Reflect.SizeOf(array.GetType().GetElementType()!);
        Convert.FromBase64String(constants).AsSpan(0, size).CopyTo(MemoryMarshal.CreateSpan(ref MemoryMarshal.GetArrayDataReference(array), size));
    }

    void Write(Instruction step, ILGenerator output, Dictionary<int, Label> labels)
    {
        ReadOnlySpan<byte> operand = code.AsSpan(step.OperandStart..step.End);
        switch (step.Code.OperandType)
        {
            case OperandType.InlineTok when step.Member is FieldInfo field: output.Emit(OpCodes.Ldstr, ConstantsOf(field)); break;
            case var _ when IsHelper(step, nameof(RuntimeHelpers.InitializeArray)): output.Emit(OpCodes.Call, ((Delegate)SetConstants).Method); break;
            case var _ when step.Member is FieldInfo field: output.Emit(step.Code, field); break;
            case var _ when step.Member is MethodInfo callee: output.Emit(step.Code, callee); break;
            case var _ when step.Member is ConstructorInfo constructor: output.Emit(step.Code, constructor); break;
            case var _ when step.Member is Type named: output.Emit(step.Code, named); break;
            case OperandType.InlineSwitch: output.Emit(step.Code, Array.ConvertAll(step.Targets, target => labels[target])); break;
            case OperandType.InlineBrTarget or OperandType.ShortInlineBrTarget: output.Emit(step.LongCode, labels[step.Targets[0]]); break;
            case OperandType.InlineString: output.Emit(step.Code, method.Module.ResolveString(BitConverter.ToInt32(operand))); break;
            case OperandType.InlineNone: output.Emit(step.Code); break;
            case var _ when operand.Length == sizeof(byte): output.Emit(step.Code, operand[0]); break;
            case var _ when operand.Length == sizeof(short): output.Emit(step.Code, BitConverter.ToInt16(operand)); break;
            case OperandType.ShortInlineR: output.Emit(step.Code, BitConverter.ToSingle(operand)); break;
            case var _ when operand.Length == sizeof(int): output.Emit(step.Code, BitConverter.ToInt32(operand)); break;
            default: output.Emit(step.Code, BitConverter.ToInt64(operand)); break;
        }
    }
}
