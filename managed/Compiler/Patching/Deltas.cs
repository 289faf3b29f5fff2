using System.Collections.Immutable;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using static CreatorEngine.Compiler.Patching.NeedsSwapException;

namespace CreatorEngine.Compiler.Patching;

/// <summary>Checks what Roslyn made of the edits, as the source does not show every field and method that it needs.</summary>
internal static class Deltas
{
    /// <summary>
    /// The runtime keeps a field that is added to a loaded type outside its objects. In a collectible assembly such a
    /// field loses its value in a collection, and a static one crashes the process.
    /// </summary>
    /// <exception cref="NeedsSwapException">The patch changes the layout of a type, or gives up a lambda.</exception>
    public static void RequireSameLayout(byte[] metadata, List<BodyEdit> edits)
    {
        using var provider = MetadataReaderProvider.FromMetadataImage(ImmutableArray.Create(metadata));
        MetadataReader reader = provider.GetMetadataReader();
        // Roslyn makes a lambda or a wait that it cannot keep throw this when the old one is reached.
        Require(metadata.AsSpan().IndexOf("HotReloadException"u8) < 0, $"the compiler cannot keep a lambda or a wait of {NamesOf(edits, EditKind.SameStructure)}");

        HashSet<EntityHandle> rows = [.. reader.GetEditAndContinueMapEntries()];
        List<EditAndContinueLogEntry> log = [.. reader.GetEditAndContinueLogEntries()];
        // A type that the patch defines has a row in it.
        bool AddsToOldType(EditAndContinueOperation operation) => log.Exists(entry => entry.Operation == operation && !rows.Contains(entry.Handle));

        bool gainsLambdas = edits.Exists(edit => edit.Kind == EditKind.FirstLambdas);
        if (AddsToOldType(EditAndContinueOperation.AddField))
        {
            throw new NeedsSwapException(gainsLambdas
                ? $"{NamesOf(edits, EditKind.FirstLambdas)} gained a lambda that needs a new field"
                : $"{NamesOf(edits, EditKind.SameStructure)} gained a variable that waiting calls or stored lambdas have no room for");
        }
        bool mayAddMethods = gainsLambdas && !edits.Exists(edit => edit.Kind == EditKind.SameStructure);
        if (!mayAddMethods && AddsToOldType(EditAndContinueOperation.AddMethod))
        {
            throw new NeedsSwapException($"the compiler would add a method for {NamesOf(edits, EditKind.SameStructure)}");
        }
    }

    static string NamesOf(List<BodyEdit> edits, EditKind kind) =>
        ShapeChanges.Summarise([.. edits.Where(edit => edit.Kind == kind).Select(edit => edit.Name).Distinct().DefaultIfEmpty("the scripts")]);
}
