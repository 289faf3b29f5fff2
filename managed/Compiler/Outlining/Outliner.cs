using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;
using CreatorEngine.Compiler.Rewriting;
using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>Writes the <see cref="Outline"/> of an assembly that has just been compiled.</summary>
internal static class Outliner
{
    public static byte[] AppendTo(byte[] assembly, byte[] symbols, Compilation compilation, IEnumerable<SyntaxTree> trees)
    {
        using var image = new PEReader(ImmutableCollectionsMarshal.AsImmutableArray(assembly));
        using var debug = MetadataReaderProvider.FromPortablePdbImage(ImmutableCollectionsMarshal.AsImmutableArray(symbols));
        ILookup<string, CompiledFunction> functions =
            new CompiledFunctions(image, debug.GetMetadataReader(), compilation.Options.OptimizationLevel == OptimizationLevel.Release).All().ToLookup(function => function.File);
        var models = new Models(compilation);
        var statics = new StaticParts(models);
        Dictionary<string, ClassOutline> classes = [];
        var numbers = new NumberedFields(models);
        List<NumberedField> numbered = [];
        foreach (SyntaxTree tree in trees)
        {
            SyntaxNode root = tree.GetRoot();
            SemanticModel model = models.Of(root);
            numbered.AddRange(numbers.In(root));
            // The symbols of such a file do not tell where in it a function is.
            bool isRenumbered = root.ContainsDirective(SyntaxKind.LineDirectiveTrivia);
            ILookup<SyntaxNode?, CodePart> members = MemberOutliner.All(model, isRenumbered ? [] : functions[tree.FilePath])
                .ToLookup(each => ClassAround(each.Member), each => each.Outline);
            ILookup<SyntaxNode?, SyntaxNode> guarded = root.GetAnnotatedNodes(StaticGuards.Part).ToLookup(ClassAround);
            foreach (SyntaxNode type in root.DescendantNodes(node => node == root || node is BaseNamespaceDeclarationSyntax or TypeDeclarationSyntax).Where(IsClass))
            {
                string name = FullNameOf((INamedTypeSymbol)model.GetDeclaredSymbol(type)!);
                SyntaxNode[] nodes = [.. type.DescendantNodes().Where(node => node is BaseExpressionSyntax || Threads.AreStartedBy(node))];
                ClassOutline? other = classes.GetValueOrDefault(name);
                classes[name] = new(
                    [.. other?.Members ?? [], .. members[type]],
                    [.. (other?.Statics ?? []).Concat(guarded[type].Select(statics.Describe)).OrderBy(part => part.IsStatements)],
                    [.. other?.BaseDelegates ?? [], .. BaseDelegatesIn(nodes)],
                    other?.StartsThreads == true || nodes.Any(Threads.AreStartedBy));
            }
        }
        return Outline.Append(assembly, classes, [.. numbered.Distinct()]);
    }

    /// <summary>As <see cref="Type.FullName"/> gives it.</summary>
    public static string FullNameOf(INamespaceOrTypeSymbol symbol) => symbol switch
    {
        { ContainingType: { } outer } => $"{FullNameOf(outer)}+{symbol.MetadataName}",
        { ContainingNamespace.IsGlobalNamespace: false } => $"{FullNameOf(symbol.ContainingNamespace)}.{symbol.MetadataName}",
        _ => symbol.MetadataName,
    };

    /// <summary>An extension block is none: its code goes into the class around it.</summary>
    static bool IsClass(SyntaxNode node) => node is TypeDeclarationSyntax { Identifier.Text.Length: > 0 };

    static SyntaxNode? ClassAround(SyntaxNode node) => node.Ancestors().FirstOrDefault(IsClass);

    static IEnumerable<string> BaseDelegatesIn(SyntaxNode[] nodes) => nodes.OfType<BaseExpressionSyntax>().Select(node => node.Parent).OfType<MemberAccessExpressionSyntax>()
        .Where(access => access is { Expression: BaseExpressionSyntax, Parent: not InvocationExpressionSyntax })
        .Select(access => access.Name.Identifier.ValueText);
}
