using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Patching;

/// <summary>One version of a method's body.</summary>
internal sealed class Body(SyntaxNode syntax, SemanticModel model)
{
    public SyntaxNode Syntax => syntax;

    public SemanticModel Model => model;

    public IMethodSymbol Method { get; } = Bodies.MethodOf(syntax, model);

    /// <summary>In the order of the source, with those of a constructor's <c>base(...)</c>.</summary>
    public List<SyntaxNode> Closures { get; } = [.. syntax.Parent!.DescendantNodes().Where(Bodies.IsClosure)];

    /// <summary>In the order of the source, with those inside the closures.</summary>
    public List<SyntaxNode> Suspensions { get; } = [.. syntax.Parent!.DescendantNodes().Where(Bodies.IsSuspension)];

    /// <summary>Whether what the compiler makes for the body may be part of a generic type.</summary>
    public bool IsInGenericCode =>
        Method is { IsGenericMethod: true } or { ContainingType.IsGenericType: true } || syntax.DescendantNodes().OfType<TypeParameterListSyntax>().Any();

    /// <summary>The nodes around one, from the inside out, up to the method's declaration.</summary>
    public IEnumerable<SyntaxNode> Around(SyntaxNode node) => node.Ancestors().TakeWhile(outer => outer != syntax.Parent);
}
