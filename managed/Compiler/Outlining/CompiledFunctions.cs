using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using Microsoft.CodeAnalysis.Text;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>A lambda, a local function, an async method or an iterator, as an assembly and its symbols describe it.</summary>
/// <param name="Method">Its metadata token.</param>
/// <param name="Machine">That of its state machine, or 0.</param>
/// <param name="File">Where its source is.</param>
/// <param name="FirstStep">Some of its own code there.</param>
internal sealed record CompiledFunction(int Method, int Machine, string File, LinePositionSpan FirstStep)
{
    /// <summary>A lambda's place among those of its member.</summary>
    public int Ordinal { get; init; }

    /// <summary>The machine's states, each with its offset from the body of the member. Optimised code has none.</summary>
    public List<(int State, int Offset)> States { get; init; } = [];

    /// <summary>The machine's fields for variables, each with the offset of what declares it.</summary>
    public List<(string Field, int Offset)> Hoisted { get; init; } = [];

    /// <summary>What an optimised machine has in the place of those two.</summary>
    public List<Store> Stores { get; init; } = [];

    /// <summary>The names of all its machine's fields.</summary>
    public string[] Fields { get; init; } = [];
}

/// <summary>Reads what Roslyn writes for debuggers, in the Portable PDB format.</summary>
internal sealed class CompiledFunctions(PEReader image, MetadataReader symbols, bool isOptimised)
{
    static readonly Guid LocalSlotMap = new("755F52A8-91C5-45BE-B4B8-209571E552BD");
    static readonly Guid StateMachineStateMap = new("8B78CD68-2EDE-420B-980B-E15884B8AAA3");

    readonly MetadataReader code = image.GetMetadataReader();

    public static LinePositionSpan SpanOf(SequencePoint step) => new(new(step.StartLine - 1, step.StartColumn - 1), new(step.EndLine - 1, step.EndColumn - 1));

    /// <summary>A lambda with which a query pairs its variables has no source. It gets that of the one before it, which is of its clause.</summary>
    public IEnumerable<CompiledFunction> All()
    {
        Dictionary<int, CompiledFunction> written = Written().ToDictionary(function => function.Method);
        List<CompiledFunction> all = [];
        var lambdas = code.MethodDefinitions.Select(handle => (Token: MetadataTokens.GetToken(handle), Place: PlaceOf(code.GetMethodDefinition(handle))));
        foreach (var member in lambdas.Where(each => each.Place.Ordinal >= 0).GroupBy(each => each.Place.Member))
        {
            CompiledFunction? before = null;
            foreach (var (token, place) in member.OrderBy(each => each.Place.Ordinal))
            {
                before = written.Remove(token, out CompiledFunction? own) ? own : before is null ? null : new(token, 0, before.File, before.FirstStep);
                all.AddRange(before is null ? [] : [before with { Ordinal = place.Ordinal }]);
            }
        }
        return all.Concat(written.Values).OrderBy(function => function.Method);
    }

    /// <summary>Member 5's lambda 3 is "&lt;Start&gt;b__5_3", or "&lt;Start&gt;b__3" in "&lt;&gt;c__DisplayClass5_0". Any other method gives -1.</summary>
    ((TypeDefinitionHandle Class, string Number) Member, int Ordinal) PlaceOf(MethodDefinition method)
    {
        const string Closure = "<>c__DisplayClass";
        if (!IsLambda(method) || code.GetString(method.Name).Split('>')[^1].Split('_') is not ["b", "", .., var last] parts || !int.TryParse(last, out int ordinal))
        {
            return (default, -1);
        }
        TypeDefinition holder = code.GetTypeDefinition(method.GetDeclaringType());
        string name = code.GetString(holder.Name);
        string number = name.StartsWith(Closure, StringComparison.Ordinal) ? name[Closure.Length..].Split('_')[0] : parts[2];
        return ((name.StartsWith("<>c", StringComparison.Ordinal) ? holder.GetDeclaringType() : method.GetDeclaringType(), number), ordinal);
    }

    IEnumerable<CompiledFunction> Written()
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
                SpanOf(step));
            string[] fields = starter.IsNil ? [] : [.. code.GetTypeDefinition(method.GetDeclaringType()).GetFields().Select(field => code.GetString(code.GetFieldDefinition(field).Name))];
            yield return starter.IsNil ? function : function with
            {
                Fields = fields,
                Stores = isOptimised ? MachineStores.In(image.GetMethodBody(method.RelativeVirtualAddress).GetILReader(), code, debug.GetSequencePoints()) : [],
                States = [.. ReadStates(Find(StateMachineStateMap, starter, handle))],
                Hoisted = [.. ReadHoisted(fields, [.. ReadSlots(Find(LocalSlotMap, starter))])],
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
    static IEnumerable<(string, int)> ReadHoisted(string[] fields, int[] offsets)
    {
        foreach (string name in fields)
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
