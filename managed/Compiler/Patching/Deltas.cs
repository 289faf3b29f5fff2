using System.Collections.Immutable;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;

namespace CreatorEngine.Compiler.Patching;

/// <summary>Questions about the metadata of a patch.</summary>
internal static class Deltas
{
    /// <summary>
    /// The compiler caches a lambda that captures nothing in a static field. Adding one to a type that a collectible
    /// assembly has already loaded crashes the runtime.
    /// </summary>
    public static bool AddsStaticFieldToOldType(byte[] metadata)
    {
        using var provider = MetadataReaderProvider.FromMetadataImage(ImmutableArray.Create(metadata));
        MetadataReader reader = provider.GetMetadataReader();
        List<EntityHandle> rows = [.. reader.GetEditAndContinueMapEntries()];
        List<EntityHandle> fields = rows.FindAll(row => row.Kind == HandleKind.FieldDefinition);
        List<EditAndContinueLogEntry> log = [.. reader.GetEditAndContinueLogEntries()];

        // The entry that names the type is followed by that of its new field.
        bool IsStatic(EntityHandle field) =>
            reader.GetFieldDefinition(MetadataTokens.FieldDefinitionHandle(fields.IndexOf(field) + 1)).Attributes.HasFlag(FieldAttributes.Static);
        return log.Zip(log.Skip(1)).Any(pair =>
            pair.First.Operation == EditAndContinueOperation.AddField && !rows.Contains(pair.First.Handle) && IsStatic(pair.Second.Handle));
    }
}
