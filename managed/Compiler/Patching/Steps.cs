using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Patching;

/// <summary>A function as a row of statements, which its awaits and yields cut into stretches.</summary>
internal static class Steps
{
    sealed record Step(int Stretch, string Text)
    {
        public IEnumerable<string> Words => Regex.Split(Text, @"\W+");
    }

    /// <summary>A statement, a branch of one, or a function that is one expression.</summary>
    public static bool IsStep(SyntaxNode node) =>
        node is StatementSyntax or ElseClauseSyntax or SwitchSectionSyntax or CatchClauseSyntax or FinallyClauseSyntax or ArrowExpressionClauseSyntax
        || Bodies.IsClosure(node);

    /// <summary>Without those of the steps inside it: of an <c>if</c>, only the head.</summary>
    public static IEnumerable<SyntaxToken> OwnTokens(SyntaxNode step) => step.DescendantTokens(node => node == step || !IsStep(node));

    /// <summary>
    /// Whether a step may have gone from one stretch to another, so that a waiting call would repeat or miss it. Each
    /// new step is taken for an edit of the vanished one that it is most like, if any is left.
    /// </summary>
    public static bool Cross(SyntaxNode oldFunction, SyntaxNode newFunction)
    {
        List<Step> gone = Of(oldFunction), come = Of(newFunction);
        come.RemoveAll(gone.Remove);
        var candidates =
            from old in gone
            from @new in come
            orderby Bodies.Likeness(old.Words, @new.Words) descending, old.Stretch != @new.Stretch
            select (old, @new);
        foreach ((Step old, Step @new) in candidates.ToList())
        {
            if (gone.Contains(old) && come.Contains(@new))
            {
                if (old.Stretch != @new.Stretch)
                {
                    return true;
                }
                gone.Remove(old);
                come.Remove(@new);
            }
        }
        return false;
    }

    static List<Step> Of(SyntaxNode function)
    {
        List<SyntaxNode> nodes = [.. function.DescendantNodes(node => node == function || !Bodies.IsClosure(node))];
        // The step that waits is a stretch of its own, and `await using` waits where its block ends.
        List<int> cuts = [.. nodes.Where(Bodies.IsSuspension).Select(wait => wait.AncestorsAndSelf().First(IsStep))
            .SelectMany(step => new[] { step.SpanStart, step.SpanStart + 1, step is LocalDeclarationStatementSyntax { AwaitKeyword.RawKind: not 0 } ? step.Parent!.Span.End : step.Span.End })];
        return cuts.Count == 0 ? [] : [.. nodes.Where(node => IsStep(node) && node is not BlockSyntax && !Bodies.IsClosure(node))
            .Select(step => new Step(
                cuts.Count(cut => cut <= step.SpanStart),
                string.Join(' ', Bodies.TextOf(step.DescendantTokens(node => node == step || node is not StatementSyntax)))))];
    }
}
