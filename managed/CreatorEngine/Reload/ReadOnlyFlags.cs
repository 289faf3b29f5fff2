using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;

namespace CreatorEngine.Reload;

/// <summary>Optimised code takes a static readonly field for a constant, which it is not if a restore may give it another value.</summary>
internal static class ReadOnlyFlags
{
    /// <summary>Takes the flag off some of an assembly's static fields, in place. Gives their tokens.</summary>
    /// <param name="choose">Is given the full name of a class that has such fields, and tells of the name of each.</param>
    public static HashSet<int> Remove(byte[] assembly, Func<string, Func<string, bool>> choose)
    {
        const FieldAttributes Constant = FieldAttributes.Static | FieldAttributes.InitOnly;
        using var image = new PEReader(ImmutableCollectionsMarshal.AsImmutableArray(assembly));
        MetadataReader metadata = image.GetMetadataReader();
        string NameOf(TypeDefinition type) => type.IsNested ? $"{NameOf(metadata.GetTypeDefinition(type.GetDeclaringType()))}+{metadata.GetString(type.Name)}"
            : type.Namespace.IsNil ? metadata.GetString(type.Name) : $"{metadata.GetString(type.Namespace)}.{metadata.GetString(type.Name)}";
        int table = image.PEHeaders.MetadataStartOffset + metadata.GetTableMetadataOffset(TableIndex.Field);
        HashSet<int> tokens = [];
        foreach (TypeDefinitionHandle owner in metadata.TypeDefinitions)
        {
            TypeDefinition type = metadata.GetTypeDefinition(owner);
            Func<string, bool>? isChosen = null;
            foreach (FieldDefinitionHandle handle in type.GetFields())
            {
                FieldDefinition field = metadata.GetFieldDefinition(handle);
                if ((field.Attributes & (Constant | FieldAttributes.HasFieldRVA)) == Constant && (isChosen ??= choose(NameOf(type)))(metadata.GetString(field.Name)))
                {
                    assembly[table + ((MetadataTokens.GetRowNumber(handle) - 1) * metadata.GetTableRowSize(TableIndex.Field))] &= unchecked((byte)~FieldAttributes.InitOnly);
                    tokens.Add(MetadataTokens.GetToken(handle));
                }
            }
        }
        return tokens;
    }
}
