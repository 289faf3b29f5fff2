using System.Collections.Immutable;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;

namespace CreatorEngine.Compiler.Patching;

/// <summary>Questions about the metadata of a patch.</summary>
internal static class Deltas
{
    /// <summary>What a patch adds to types that the running assembly already has.</summary>
    public static (bool AnyMember, bool StaticField) AdditionsToOldTypes(byte[] metadata)
    {
        using var provider = MetadataReaderProvider.FromMetadataImage(ImmutableArray.Create(metadata));
        MetadataReader reader = provider.GetMetadataReader();
        List<EntityHandle> rows = [.. reader.GetEditAndContinueMapEntries()];
        List<EntityHandle> fields = rows.FindAll(row => row.Kind == HandleKind.FieldDefinition);
        List<EditAndContinueLogEntry> log = [.. reader.GetEditAndContinueLogEntries()];

        // The entry that names the type is followed by that of its new member.
        List<EntityHandle> members = [.. log.Zip(log.Skip(1))
            .Where(pair => pair.First.Operation is EditAndContinueOperation.AddField or EditAndContinueOperation.AddMethod && !rows.Contains(pair.First.Handle))
            .Select(pair => pair.Second.Handle)];
        bool IsStaticField(EntityHandle member) => member.Kind == HandleKind.FieldDefinition
            && reader.GetFieldDefinition(MetadataTokens.FieldDefinitionHandle(fields.IndexOf(member) + 1)).Attributes.HasFlag(FieldAttributes.Static);
        return (members.Count > 0, members.Exists(IsStaticField));
    }
}
