using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Patching;

/// <summary>What counts as the body of a method, and the parts of one that outlive a call.</summary>
internal static class Bodies
{
    /// <summary>The block or the expression of a method, an accessor, or a property that is one expression.</summary>
    public static SyntaxNode? Of(SyntaxNode member) => member switch
    {
        BaseMethodDeclarationSyntax method => method.Body ?? (SyntaxNode?)method.ExpressionBody,
        AccessorDeclarationSyntax accessor => accessor.Body ?? (SyntaxNode?)accessor.ExpressionBody,
        PropertyDeclarationSyntax property => property.ExpressionBody,
        IndexerDeclarationSyntax indexer => indexer.ExpressionBody,
        _ => null,
    };

    public static bool IsBody(SyntaxNode node) => node.Parent is { } parent && Of(parent) == node;

    public static IMethodSymbol MethodOf(SyntaxNode body, SemanticModel model) => model.GetDeclaredSymbol(body.Parent!) switch
    {
        IPropertySymbol property => property.GetMethod!,
        var method => (IMethodSymbol)method!,
    };

    public static IEnumerable<TypeDeclarationSyntax> PartsOf(INamedTypeSymbol type) =>
        type.DeclaringSyntaxReferences.Select(part => part.GetSyntax()).OfType<TypeDeclarationSyntax>();

    /// <summary>Code that is compiled into a method of its own, which a delegate may go on pointing to.</summary>
    public static bool IsClosure(SyntaxNode node) =>
        node is AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax or QueryExpressionSyntax;

    /// <summary>A lambda or local function that is compiled into a state machine.</summary>
    public static bool IsResumableClosure(SyntaxNode node) =>
        IsClosure(node) && (node.ChildTokens().Any(token => token.IsKind(SyntaxKind.AsyncKeyword)) || IsIterator(node));

    /// <summary>A place where a call may be waiting when the patch comes.</summary>
    public static bool IsSuspension(SyntaxNode node) => node switch
    {
        AwaitExpressionSyntax => true,
        YieldStatementSyntax => node.IsKind(SyntaxKind.YieldReturnStatement),
        CommonForEachStatementSyntax loop => loop.AwaitKeyword != default,
        UsingStatementSyntax block => block.AwaitKeyword != default,
        LocalDeclarationStatementSyntax declaration => declaration.AwaitKeyword != default,
        _ => false,
    };

    /// <summary>Whether a method, lambda or local function yields, leaving aside those inside it.</summary>
    public static bool IsIterator(SyntaxNode function) =>
        function.DescendantNodes(node => node == function || !IsClosure(node)).OfType<YieldStatementSyntax>().Any();

    /// <summary>Whether only spacing and comments differ.</summary>
    public static bool AreSame(SyntaxNode one, SyntaxNode other) =>
        one.RawKind == other.RawKind && TextOf(one.DescendantTokens()).SequenceEqual(TextOf(other.DescendantTokens()));

    /// <summary>From 0 to 1: the share of the distinct words that both have.</summary>
    public static double Likeness(IEnumerable<string> one, IEnumerable<string> other)
    {
        HashSet<string> first = [.. one], second = [.. other];
        int shared = first.Count(second.Contains);
        return shared / Math.Max(1.0, first.Count + second.Count - shared);
    }

    public static IEnumerable<string> TextOf(IEnumerable<SyntaxToken> tokens) => tokens.Select(token => token.Text);
}
