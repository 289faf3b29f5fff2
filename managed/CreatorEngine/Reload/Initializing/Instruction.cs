using System.Buffers.Binary;
using System.Reflection;
using System.Reflection.Emit;

namespace CreatorEngine.Reload.Initializing;

/// <summary>One instruction of a method's IL.</summary>
/// <param name="Code">What it does.</param>
/// <param name="Start">Its offset.</param>
/// <param name="End">The offset of the next.</param>
/// <param name="Member">The field, method or type that it names, if any.</param>
/// <param name="Targets">The offsets that it may jump to.</param>
/// <param name="Variable">The number of the argument or the local that it names, if any.</param>
internal sealed record Instruction(OpCode Code, int Start, int End, MemberInfo? Member, int[] Targets, int Variable)
{
    const byte TwoBytePrefix = 0xFE;

    static readonly Dictionary<short, OpCode> Codes =
        typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Value);

    public int OperandStart => Start + Code.Size;

    /// <summary>The same jump, with room for any distance.</summary>
    public OpCode LongCode => Codes.Values.First(code => code.Name == Code.Name!.Replace(".s", "", StringComparison.Ordinal));

    public bool UsesArgument => Is("ldarg") || Is("starg");

    public bool UsesLocal => Is("ldloc") || Is("stloc");

    public bool MayWriteLocal => Is("ldloca") || Is("stloc");

    public bool LoadsThis => Code == OpCodes.Ldarg_0;

    /// <summary>Whether the next instruction may run after this one.</summary>
    public bool FallsThrough => Code.FlowControl is not (FlowControl.Branch or FlowControl.Return or FlowControl.Throw);

    /// <summary>By how much it changes the depth of the evaluation stack.</summary>
    public int StackChange => Member is MethodBase method && Code.FlowControl == FlowControl.Call
        ? StackChangeOfCall(method)
        : Slots(Code.StackBehaviourPush) - Slots(Code.StackBehaviourPop);

    public static List<Instruction> Read(MethodBase method, byte[] code)
    {
        List<Instruction> all = [];
        for (int start = 0; start < code.Length; start = all[^1].End)
        {
            all.Add(ReadOne(method, code, start));
        }
        return all;
    }

    static Instruction ReadOne(MethodBase method, byte[] bytes, int start)
    {
        OpCode code = Codes[bytes[start] == TwoBytePrefix ? BinaryPrimitives.ReadInt16BigEndian(bytes.AsSpan(start)) : bytes[start]];
        int operand = start + code.Size;
        int Word(int index) => BitConverter.ToInt32(bytes, operand + (sizeof(int) * index));
        int end = operand + code.OperandType switch
        {
            OperandType.InlineNone => 0,
            OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
            OperandType.InlineVar => 2,
            OperandType.InlineI8 or OperandType.InlineR => 8,
            OperandType.InlineSwitch => sizeof(int) * (1 + Word(0)),
            _ => 4,
        };
        bool namesMember = code.OperandType
            is OperandType.InlineField or OperandType.InlineMethod or OperandType.InlineType or OperandType.InlineTok;
        MemberInfo? member = namesMember ? method.Module.ResolveMember(Word(0), method.DeclaringType!.GetGenericArguments(), method.IsGenericMethod ? method.GetGenericArguments() : null) : null;
        int[] targets = code.OperandType switch
        {
            OperandType.ShortInlineBrTarget => [end + (sbyte)bytes[operand]],
            OperandType.InlineBrTarget => [end + Word(0)],
            OperandType.InlineSwitch => [.. Enumerable.Range(1, Word(0)).Select(index => end + Word(index))],
            _ => [],
        };
        int variable = code.OperandType switch
        {
            OperandType.ShortInlineVar => bytes[operand],
            OperandType.InlineVar => BitConverter.ToUInt16(bytes, operand),
            _ => code.Name![^1] - '0',
        };
        return new(code, start, end, member, targets, variable);
    }

    /// <summary>The behaviours are named for what they move, as in "Popref_popi".</summary>
    static int Slots(StackBehaviour behaviour) =>
        behaviour is StackBehaviour.Pop0 or StackBehaviour.Push0 or StackBehaviour.Varpop or StackBehaviour.Varpush
            ? 0
            : 1 + behaviour.ToString().AsSpan().Count('_');

    bool Is(string family) => Code.Name!.StartsWith(family, StringComparison.Ordinal);

    int StackChangeOfCall(MethodBase method)
    {
        bool creates = Code == OpCodes.Newobj;
        bool returns = creates || (method is MethodInfo { ReturnType: var type } && type != typeof(void));
        return (returns ? 1 : 0) - method.GetParameters().Length - (method.IsStatic || creates ? 0 : 1);
    }
}
