using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static CreatorEngine.Compiler.Patching.NeedsSwapException;

namespace CreatorEngine.Compiler.Patching;

/// <summary>
/// Shows that each waiting call will go on from the same step, with all the values that it needs. Awaits and yields are
/// paired in order, which is certain if each stands in the same statements, waits for the same thing, and no step passed it.
/// </summary>
internal sealed class WaitProof(BodyEdit edit, BodyMatch match)
{
    readonly List<SyntaxNode> olds = edit.Old.Suspensions, news = edit.New.Suspensions;

    public void PairOff()
    {
        Require(olds.Count == news.Count, $"an await or yield of {edit.Name} was {(olds.Count < news.Count ? "added" : "removed")}");
        // Roslyn does not find the old fields of the one, or the old states of the other.
        Require(olds.Count == 0 || !edit.New.IsInGenericCode, $"{edit.Name} is generic code that waits");
        Require(edit.New.Method is not { IsAsync: true, IsIterator: true }, $"{edit.Name} is an async iterator");
        foreach ((SyntaxNode old, SyntaxNode @new) in olds.Zip(news))
        {
            List<SyntaxNode> before = PathTo(old, edit.Old), after = PathTo(@new, edit.New);
            Require(
                before.Count == after.Count && before.Zip(after).All(pair => match.Fix(pair.First, pair.Second)),
                $"an await or yield of {edit.Name} was moved");
            Require(Awaited(old, edit.Old.Model) == Awaited(@new, edit.New.Model), $"an await of {edit.Name} waits for something else");
        }
        IEnumerable<(SyntaxNode Old, SyntaxNode New)> functions = edit.Old.Closures.Zip(edit.New.Closures).Append((edit.Old.Syntax, edit.New.Syntax));
        Require(!functions.Any(pair => Steps.Cross(pair.Old, pair.New)), $"a statement of {edit.Name} may have moved past an await or yield");
    }

    public void RequireSameData() => Require(
        olds.Zip(news).All(pair =>
            HiddenValues(pair.First, edit.Old.Syntax).SequenceEqual(HiddenValues(pair.Second, edit.New.Syntax)) && KeepsLocals(pair.First, pair.Second)),
        $"a waiting call of {edit.Name} would lack a value");

    /// <summary>From the suspension out to its function.</summary>
    static List<SyntaxNode> PathTo(SyntaxNode suspension, Body body)
    {
        List<SyntaxNode> around = [.. body.Around(suspension)];
        return [suspension, .. around.FindIndex(Bodies.IsClosure) is >= 0 and int function ? around[..(function + 1)] : around];
    }

    /// <summary>The type of an await's operand, and what gives it. Arguments do not count.</summary>
    static string Awaited(SyntaxNode suspension, SemanticModel model) => suspension is AwaitExpressionSyntax { Expression: var operand }
        ? string.Join(' ', Bodies.TextOf(operand.DescendantTokens(node => node is not BaseArgumentListSyntax))
            .Append(Symbols.Describe(model.GetTypeInfo(operand).Type)))
        : "";

    /// <summary>
    /// The code whose results a suspended call holds without a name: operands before the await, the enumerators of
    /// the loops around it, and what it must dispose.
    /// </summary>
    static IEnumerable<string> HiddenValues(SyntaxNode suspension, SyntaxNode body)
    {
        IEnumerable<SyntaxNode> around = suspension.AncestorsAndSelf().TakeWhile(node => node != body.Parent && !Bodies.IsClosure(node));
        return around.SelectMany(IEnumerable<SyntaxNode> (node) => node switch
        {
            FinallyClauseSyntax or CatchClauseSyntax => WaysOut(node.Parent!),
            CommonForEachStatementSyntax loop => [loop.Expression],
            LockStatementSyntax block => [block.Expression],
            WhenClauseSyntax => [node.Parent!.Parent!.Parent!],
            UsingStatementSyntax block => block.ChildNodes().Where(part => part != block.Statement),
            BlockSyntax block => block.Statements.OfType<LocalDeclarationStatementSyntax>()
                .Where(local => local.UsingKeyword != default && local.SpanStart <= suspension.SpanStart),
            TryStatementSyntax { Finally: not null } block when suspension is YieldStatementSyntax => [SyntaxFactory.FinallyClause()],
            ExpressionSyntax when node != suspension => [node],
            _ => [],
        }).Concat(suspension switch
        {
            UsingStatementSyntax or CommonForEachStatementSyntax => WaysOut(suspension),
            LocalDeclarationStatementSyntax => WaysOut(suspension.Parent!),
            _ => [],
        }).SelectMany(node => Bodies.TextOf(node.DescendantTokens().Where(token => !IsAwaitedBy(suspension, token))));
    }

    /// <summary>A call that waits while it leaves a statement remembers by number which way it was leaving.</summary>
    static IEnumerable<SyntaxNode> WaysOut(SyntaxNode statement) => statement.DescendantNodes().Where(node =>
        node is ReturnStatementSyntax or BreakStatementSyntax or ContinueStatementSyntax or GotoStatementSyntax or CatchDeclarationSyntax
        || node.IsKind(SyntaxKind.YieldBreakStatement));

    static bool IsAwaitedBy(SyntaxNode suspension, SyntaxToken token) =>
        suspension is AwaitExpressionSyntax && token.SyntaxTree == suspension.SyntaxTree && suspension.Span.Contains(token.Span);

    /// <summary>Each local that the new code sets before the suspension, and uses after it, was set in the old code too.</summary>
    bool KeepsLocals(SyntaxNode old, SyntaxNode @new)
    {
        List<ISymbol> saved = [.. SetBefore(old, edit.Old.Model)];
        return SetBefore(@new, edit.New.Model).OfType<ILocalSymbol>()
            .All(local => saved.Any(other => match.IsSameVariable(other, local)) || !IsUsedAfter(local, @new));
    }

    /// <summary>What is set inside an awaited or yielded expression is set before the wait too.</summary>
    static IEnumerable<ISymbol> SetBefore(SyntaxNode suspension, SemanticModel model)
    {
        DataFlowAnalysis flow = model.AnalyzeDataFlow(suspension);
        return suspension is AwaitExpressionSyntax or YieldStatementSyntax
            ? flow.DefinitelyAssignedOnEntry.Concat(flow.WrittenInside)
            : flow.DefinitelyAssignedOnEntry;
    }

    static bool IsUsedAfter(ILocalSymbol local, SyntaxNode suspension)
    {
        SyntaxNode declaration = Symbols.DeclarationOf(local)!;
        // A variable that an expression declares lives on after it.
        SyntaxNode scope = declaration.Ancestors().First(node => node.Contains(suspension) && (node is BlockSyntax || Bodies.IsBody(node)));
        if (scope.DescendantNodes().Any(node => node is GotoStatementSyntax || Bodies.IsClosure(node)))
        {
            return true;
        }
        // A loop comes back to what stands before the suspension.
        SyntaxNode? loop = suspension.AncestorsAndSelf().LastOrDefault(node => IsLoop(node) && scope.Contains(node));
        return scope.DescendantNodes().OfType<IdentifierNameSyntax>()
            .Any(use => use.Identifier.ValueText == local.Name && use.SpanStart >= (loop?.SpanStart ?? suspension.Span.End));
    }

    static bool IsLoop(SyntaxNode node) =>
        node is ForStatementSyntax or CommonForEachStatementSyntax or WhileStatementSyntax or DoStatementSyntax;
}
