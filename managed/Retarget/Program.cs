// A build step: makes an assembly ask for Roslyn 5.0, which the first .NET 10 SDK has, whichever SDK compiled it.
// A compiler drops a generator that names a Roslyn newer than itself (CS9057). Compiling against 5.0 itself would need
// NuGet; `./dev current` checks that the code uses nothing later.

using System.Buffers.Binary;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

byte[] image = File.ReadAllBytes(args[0]);
using var file = new PEReader([.. image]);
MetadataReader metadata = file.GetMetadataReader();
int table = file.PEHeaders.MetadataStartOffset + metadata.GetTableMetadataOffset(TableIndex.AssemblyRef);
foreach (AssemblyReferenceHandle reference in metadata.AssemblyReferences)
{
    if (metadata.StringComparer.StartsWith(metadata.GetAssemblyReference(reference).Name, "Microsoft.CodeAnalysis"))
    {
        // A row starts with the version, as four 16-bit numbers (ECMA-335, II.22.5).
        int row = table + ((MetadataTokens.GetRowNumber(reference) - 1) * metadata.GetTableRowSize(TableIndex.AssemblyRef));
        BinaryPrimitives.WriteUInt64LittleEndian(image.AsSpan(row), 5);
    }
}
File.WriteAllBytes(args[0], image);
