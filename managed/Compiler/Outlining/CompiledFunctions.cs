using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using Microsoft.CodeAnalysis.Text;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>A lambda, a local function, an async method or an iterator, as an assembly and its symbols describe it.</summary>
/// <param name="Method">Its metadata token.</param>
/// <param name="Machine">That of its state machine, or 0.</param>
/// <param name="File">Where its source is.</param>
/// <param name="FirstStep">Some of its own code there.</param>
internal sealed record CompiledFunction(int Method, int Machine, string File, LinePositionSpan FirstStep)
{
    /// <summary>The machine's states, each with its offset from the body of the member. Optimised code has none.</summary>
    public List<(int State, int Offset)> States { get; init; } = [];

    /// <summary>The machine's fields for variables, each with the offset of what declares it.</summary>
    public List<(string Field, int Offset)> Hoisted { get; init; } = [];
}

/// <summary>Reads what Roslyn writes for debuggers, in the Portable PDB format.</summary>
internal sealed class CompiledFunctions(MetadataReader code, MetadataReader symbols)
{
    static readonly Guid LocalSlotMap = new("755F52A8-91C5-45BE-B4B8-209571E552BD");
    static readonly Guid StateMachineStateMap = new("8B78CD68-2EDE-420B-980B-E15884B8AAA3");

    public IEnumerable<CompiledFunction> All()
    {
        foreach (MethodDefinitionHandle handle in code.MethodDefinitions)
        {
            MethodDefinition method = code.GetMethodDefinition(handle);
            MethodDebugInformation debug = symbols.GetMethodDebugInformation(handle);
            MethodDefinitionHandle starter = debug.GetStateMachineKickoffMethod();
            if ((starter.IsNil && !IsLambda(method))
                || debug.GetSequencePoints().FirstOrDefault(point => !point.IsHidden) is not { StartLine: > 0 } step)
            {
                continue;
            }
            var function = new CompiledFunction(
                MetadataTokens.GetToken(starter.IsNil ? handle : starter),
                starter.IsNil ? 0 : MetadataTokens.GetToken(method.GetDeclaringType()),
                symbols.GetString(symbols.GetDocument(step.Document).Name),
                new(new(step.StartLine - 1, step.StartColumn - 1), new(step.EndLine - 1, step.EndColumn - 1)));
            yield return starter.IsNil ? function : function with
            {
                States = [.. ReadStates(Find(StateMachineStateMap, starter, handle))],
                Hoisted = [.. ReadHoisted(code.GetTypeDefinition(method.GetDeclaringType()), [.. ReadSlots(Find(LocalSlotMap, starter))])],
            };
        }
    }

    /// <summary>Or a local function: "&lt;Start&gt;b__0" and "&lt;Start&gt;g__Name|0_0".</summary>
    bool IsLambda(MethodDefinition method) =>
        code.StringComparer.StartsWith(method.Name, "<") && code.GetString(method.Name).Split('>') is [_, .., ['b' or 'g', '_', '_', ..]];

    static IEnumerable<(int, int)> ReadStates(BlobReader blob)
    {
        int count = blob.Length == 0 ? 0 : blob.ReadCompressedInteger();
        int baseline = count == 0 ? 0 : -blob.ReadCompressedInteger();
        for (int i = 0; i < count; i++)
        {
            yield return (blob.ReadCompressedSignedInteger(), baseline + blob.ReadCompressedInteger());
        }
    }

    static IEnumerable<int> ReadSlots(BlobReader blob)
    {
        const byte BaselineFollows = 0xFF, HasOrdinal = 0x80;
        for (int baseline = -1; blob.RemainingBytes > 0;)
        {
            byte kind = blob.ReadByte();
            if (kind == BaselineFollows)
            {
                baseline = -blob.ReadCompressedInteger();
                continue;
            }
            yield return kind == 0 ? 0 : baseline + blob.ReadCompressedInteger();
            _ = (kind & HasOrdinal) == 0 ? 0 : blob.ReadCompressedInteger();
        }
    }

    /// <summary>A variable's field ends in the number of its slot, from 1: "&lt;name&gt;5__1", "&lt;&gt;s__2" or "&lt;&gt;8__3".</summary>
    IEnumerable<(string, int)> ReadHoisted(TypeDefinition machine, int[] offsets)
    {
        foreach (string name in machine.GetFields().Select(field => code.GetString(code.GetFieldDefinition(field).Name)))
        {
            if (name.Split('>') is [_, ['5' or 's' or '8', '_', '_', .. var number]] && int.TryParse(number, out int slot) && slot <= offsets.Length)
            {
                yield return (name, offsets[slot - 1]);
            }
        }
    }

    BlobReader Find(Guid kind, params MethodDefinitionHandle[] methods) => methods
        .SelectMany(method => symbols.GetCustomDebugInformation(method))
        .Select(symbols.GetCustomDebugInformation)
        .Where(entry => symbols.GetGuid(entry.Kind) == kind)
        .Select(entry => symbols.GetBlobReader(entry.Value))
        .FirstOrDefault();
}
