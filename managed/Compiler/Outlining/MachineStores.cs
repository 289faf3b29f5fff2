using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using Microsoft.CodeAnalysis.Text;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>A place where a state machine sets one of its own fields.</summary>
/// <param name="Constant">The last one that the code had loaded, which for the field of the state is its value.</param>
/// <param name="Step">The debugger's step that it is in, or that last came before it.</param>
internal sealed record Store(string Field, int Constant, LinePositionSpan Step);

/// <summary>Reads the <see cref="Store"/>s of a state machine from its IL, in their order.</summary>
internal static class MachineStores
{
    static readonly Dictionary<short, OpCode> Codes = typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Value);

    public static List<Store> In(BlobReader body, MetadataReader metadata, IEnumerable<SequencePoint> points)
    {
        List<Store> stores = [];
        var steps = new Queue<SequencePoint>(points.Where(point => !point.IsHidden));
        LinePositionSpan step = default;
        int constant = 0, addressed = 0;
        while (body.RemainingBytes > 0)
        {
            while (steps.TryPeek(out SequencePoint next) && next.Offset <= body.Offset)
            {
                step = CompiledFunctions.SpanOf(steps.Dequeue());
            }
            OpCode code = Codes[body.ReadByte() is var first && first == 0xFE ? (short)(0xFE00 | body.ReadByte()) : first];
            int operand = ReadOperand(ref body, code.OperandType);
            constant = code == OpCodes.Ldc_I4 || code == OpCodes.Ldc_I4_S ? operand
                : code.Value >= OpCodes.Ldc_I4_M1.Value && code.Value <= OpCodes.Ldc_I4_8.Value ? code.Value - OpCodes.Ldc_I4_0.Value
                : constant;
            if ((code == OpCodes.Stfld ? operand : code == OpCodes.Initobj ? addressed : 0) is not 0 and int field)
            {
                stores.Add(new(NameOf(MetadataTokens.EntityHandle(field), metadata), constant, step));
            }
            addressed = code == OpCodes.Ldflda ? operand : 0;
        }
        return stores;
    }

    static string NameOf(EntityHandle field, MetadataReader metadata) => metadata.GetString(field.Kind == HandleKind.FieldDefinition
        ? metadata.GetFieldDefinition((FieldDefinitionHandle)field).Name
        : metadata.GetMemberReference((MemberReferenceHandle)field).Name);

    static int ReadOperand(ref BlobReader body, OperandType type)
    {
        switch (type)
        {
            case OperandType.InlineNone:
                return 0;
            case OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar:
                return body.ReadSByte();
            case OperandType.InlineVar:
                return body.ReadInt16();
            case OperandType.InlineI8 or OperandType.InlineR:
                return (int)body.ReadInt64();
            case OperandType.InlineSwitch:
                return body.ReadBytes(sizeof(int) * body.ReadInt32()).Length;
            default:
                return body.ReadInt32();
        }
    }
}
