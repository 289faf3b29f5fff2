using System.Collections.Immutable;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Emit;

namespace CreatorEngine.Compiler.Patching;

/// <summary>Describes a whole assembly to Roslyn, so that patches can keep its locals, lambdas and await states.</summary>
internal static class Baselines
{
    // Kinds of custom debug information, from the Portable PDB format.
    static readonly Guid LocalSlotMap = new("755F52A8-91C5-45BE-B4B8-209571E552BD");
    static readonly Guid LambdaAndClosureMap = new("A643004C-0240-496F-A783-30D64F4979DE");
    static readonly Guid StateMachineStateMap = new("8B78CD68-2EDE-420B-980B-E15884B8AAA3");

    public static EmitBaseline Create(Compilation compilation, byte[] assembly, byte[] symbols)
    {
        ImmutableArray<byte> image = ImmutableCollectionsMarshal.AsImmutableArray(assembly);
        var code = new PEReader(image);
        var debug = MetadataReaderProvider.FromPortablePdbImage(ImmutableCollectionsMarshal.AsImmutableArray(symbols));
        return EmitBaseline.CreateInitialBaseline(
            compilation,
            ModuleMetadata.CreateFromImage(image),
            method => DebugInformation(debug.GetMetadataReader(), method),
            method => LocalSignature(code, method),
            hasPortableDebugInformation: true);
    }

    static EditAndContinueMethodDebugInformation DebugInformation(MetadataReader symbols, MethodDefinitionHandle method)
    {
        ImmutableArray<byte> Find(Guid kind) => symbols.GetCustomDebugInformation(method)
            .Select(symbols.GetCustomDebugInformation)
            .Where(entry => symbols.GetGuid(entry.Kind) == kind)
            .Select(entry => symbols.GetBlobContent(entry.Value))
            .FirstOrDefault();
        return EditAndContinueMethodDebugInformation.Create(Find(LocalSlotMap), Find(LambdaAndClosureMap), Find(StateMachineStateMap));
    }

    static StandaloneSignatureHandle LocalSignature(PEReader code, MethodDefinitionHandle method)
    {
        int address = code.GetMetadataReader().GetMethodDefinition(method).RelativeVirtualAddress;
        return address == 0 ? default : code.GetMethodBody(address).LocalSignature;
    }
}
