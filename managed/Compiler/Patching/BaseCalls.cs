using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static CreatorEngine.Compiler.Patching.NeedsSwapException;

namespace CreatorEngine.Compiler.Patching;

/// <summary>
/// A lambda, an iterator or an async method reaches <c>base</c> through helper methods, which Roslyn numbers across the
/// class in the order that it meets them. A patch calls the loaded helpers by number, so it must meet them as the whole build did.
/// </summary>
internal static class BaseCalls
{
    /// <summary>The unchanged bodies that must be compiled again along with the edited ones.</summary>
    /// <exception cref="NeedsSwapException">An edit may change the numbers.</exception>
    public static List<BodyEdit> CompanionsOf(List<BodyEdit> edits)
    {
        List<BodyEdit> callers = edits.FindAll(edit => Uses(edit.Old).Any() || Uses(edit.New).Any());
        foreach (BodyEdit edit in callers)
        {
            Require(OnlyCall(edit.Old) is { } call && call == OnlyCall(edit.New), $"the calls to base in {edit.Name} cannot be matched");
        }
        return [.. callers.DistinctBy(edit => edit.New.Method.ContainingType, SymbolEqualityComparer.Default)
            .SelectMany(edit => BodiesBeside(edit.Old).Zip(BodiesBeside(edit.New), (old, @new) => new BodyEdit(old, @new)))
            .Where(other => Uses(other.New).Any() && !edits.Exists(edit => edit.New.Syntax == other.New.Syntax))];
    }

    static IEnumerable<Body> BodiesBeside(Body body) => Bodies.PartsOf(body.Method.ContainingType)
        .SelectMany(part => part.DescendantNodes(node => node == part || !(node is TypeDeclarationSyntax || Bodies.IsBody(node))))
        .Where(Bodies.IsBody)
        .Select(other => new Body(other, body.Model.Compilation.GetSemanticModel(other.SyntaxTree)));

    static IEnumerable<BaseExpressionSyntax> Uses(Body body) => body.Syntax.DescendantNodes().OfType<BaseExpressionSyntax>()
        .Where(use => body.Method.IsAsync || body.Method.IsIterator || body.Around(use).Any(Bodies.IsClosure));

    /// <summary>Null if there are several, whose order might change, or if a local constant might fold the one away.</summary>
    static string? OnlyCall(Body body) =>
        !body.Syntax.DescendantNodes().OfType<LocalDeclarationStatementSyntax>().Any(local => local.IsConst)
        && Uses(body).Select(use => Describe(use, body)).Distinct().ToList() is [var only] ? only : null;

    static string Describe(BaseExpressionSyntax use, Body body) =>
        $"{body.Model.GetSymbolInfo(use.Parent!).Symbol} in {string.Join(' ', Bodies.TextOf(Steps.OwnTokens(body.Around(use).First(Steps.IsStep))))}";
}
