using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Reload;

/// <summary>
/// Finds the source of an instruction of one assembly. Once it has been patched, the runtime's stack traces give
/// offsets alone; those are looked up in the symbols of the method's latest version, and moved as later edits moved it.
/// </summary>
internal sealed class PatchedLines(AssemblyImage assembly)
{
    readonly byte[] symbols = assembly.Symbols;

    /// <summary>Kept only where the symbols may be inside it.</summary>
    readonly byte[] code = assembly.Symbols.Length == 0 ? assembly.Code : [];

    readonly List<Patch> patches = [];

    public void Add(Patch patch) => patches.Add(patch with { Metadata = [], Code = [] });

    public SourcePlace? Find(int methodToken, int offset)
    {
        int row = MetadataTokens.GetRowNumber(MetadataTokens.EntityHandle(methodToken));
        for (int version = patches.Count; version >= 0; version--)
        {
            byte[] image = version == 0 ? symbols : patches[version - 1].Symbols;
            using MetadataReaderProvider? provider = image.Length > 0 ? MetadataReaderProvider.FromPortablePdbImage(ImmutableCollectionsMarshal.AsImmutableArray(image))
                : version == 0 ? OpenEmbedded() : null;
            if (provider is null)
            {
                continue;
            }
            MetadataReader reader = provider.GetMetadataReader();
            int entry = version == 0 ? row : EntryInDelta(reader, row);
            if (entry > 0 && entry <= reader.MethodDebugInformation.Count)
            {
                return Find(reader, entry, offset, patches.Skip(version));
            }
        }
        return null;
    }

    MetadataReaderProvider? OpenEmbedded()
    {
        using var image = new PEReader(ImmutableCollectionsMarshal.AsImmutableArray(code));
        return image.ReadDebugDirectory().Where(entry => entry.Type == DebugDirectoryEntryType.EmbeddedPortablePdb)
            .Select(image.ReadEmbeddedPortablePdbDebugDirectoryData).FirstOrDefault();
    }

    /// <summary>A patch's symbols list only its own methods. 0 if this is none of them.</summary>
    static int EntryInDelta(MetadataReader reader, int row) => 1 + reader.GetEditAndContinueMapEntries()
        .Where(handle => handle.Kind == HandleKind.MethodDebugInformation).Select(MetadataTokens.GetRowNumber).ToList().IndexOf(row);

    static SourcePlace? Find(MetadataReader reader, int entry, int offset, IEnumerable<Patch> later)
    {
        MethodDebugInformation method = reader.GetMethodDebugInformation(MetadataTokens.MethodDebugInformationHandle(entry));
        List<SequencePoint> points = [.. method.GetSequencePoints().Where(point => !point.IsHidden)];
        if (points.Count == 0)
        {
            return null;
        }
        SequencePoint found = points.LastOrDefault(point => point.Offset <= offset, points[0]);
        string file = reader.GetString(reader.GetDocument(found.Document).Name);
        TextPlace place = later.SelectMany(patch => patch.Moves).Where(moved => moved.Path == file)
            .Aggregate(new TextPlace(found.StartLine, found.StartColumn), (before, moved) => moved.Apply(before));
        return new SourcePlace(file, place.Line, place.Column);
    }
}
