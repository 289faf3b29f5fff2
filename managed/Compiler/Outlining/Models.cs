using Microsoft.CodeAnalysis;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>Keeps one semantic model for each file of a compilation, so that nothing is bound twice.</summary>
internal sealed class Models(Compilation compilation)
{
    readonly Dictionary<SyntaxTree, SemanticModel> models = [];

    public Compilation Compilation => compilation;

    /// <summary>Whether it is a field, or a property with one behind it.</summary>
    public static bool IsStored(ISymbol symbol) => symbol is IFieldSymbol { IsConst: false }
        || (symbol is IPropertySymbol && symbol.ContainingType.GetMembers().Any(field => SymbolEqualityComparer.Default.Equals((field as IFieldSymbol)?.AssociatedSymbol, symbol)));

    public static IEnumerable<SyntaxNode> DeclarationsOf(ISymbol symbol) => symbol.DeclaringSyntaxReferences.Select(source => source.GetSyntax());

    public SemanticModel Of(SyntaxNode node) =>
        models.TryGetValue(node.SyntaxTree, out SemanticModel? model) ? model : models[node.SyntaxTree] = compilation.GetSemanticModel(node.SyntaxTree);
}
