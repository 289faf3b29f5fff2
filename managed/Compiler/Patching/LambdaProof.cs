using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static CreatorEngine.Compiler.Patching.NeedsSwapException;

namespace CreatorEngine.Compiler.Patching;

/// <summary>
/// Shows that each stored delegate will run the new version of its own lambda, and find its variables. Lambdas are
/// paired in order, which is certain if only their insides changed, or if each kept either its text or a site of its own.
/// </summary>
internal sealed class LambdaProof(BodyEdit edit, BodyMatch match)
{
    readonly List<SyntaxNode> olds = edit.Old.Closures, news = edit.New.Closures;

    public void PairOff()
    {
        Require(olds.Count == news.Count, $"a lambda of {edit.Name} was {(olds.Count < news.Count ? "added" : "removed")}");
        Require(Nesting(edit.Old).SequenceEqual(Nesting(edit.New)) && IsOrderCertain(), $"a lambda of {edit.Name} was moved or replaced");
        foreach ((SyntaxNode old, SyntaxNode @new) in olds.Zip(news))
        {
            match.Fix(old, @new);
        }
    }

    public void RequireSameData()
    {
        foreach ((SyntaxNode old, SyntaxNode @new) in olds.Zip(news))
        {
            Require(Signature(old, edit.Old.Model) == Signature(@new, edit.New.Model), $"a lambda of {edit.Name} has another signature");
            List<ISymbol> before = Captures(old, edit.Old.Model), after = Captures(@new, edit.New.Model);
            Require(
                before.Count == after.Count && after.TrueForAll(variable => before.Exists(other => match.IsSameVariable(other, variable))),
                $"a lambda of {edit.Name} captures other variables");
        }
    }

    static IEnumerable<(int Kind, int Outer)> Nesting(Body body) => body.Closures
        .Select(closure => (closure.RawKind, body.Closures.FindLastIndex(outer => outer != closure && outer.Contains(closure))));

    bool IsOrderCertain()
    {
        List<string>[] before = [.. olds.Select(old => Site(old, edit.Old))], after = [.. news.Select(@new => Site(@new, edit.New))];
        int[] all = [.. Enumerable.Range(0, olds.Count)];
        bool KeepsText(int i) => OwnText(olds[i]).SequenceEqual(OwnText(news[i]));
        bool KeepsOwnSite(int i) => before[i].SequenceEqual(after[i]) && before.Count(before[i].SequenceEqual) == 1;
        bool KeepsSurroundings(int i) => Surroundings(olds[i], edit.Old).SequenceEqual(Surroundings(news[i], edit.New));
        // As when two keys of a table change places, and their lambdas do not.
        bool TakesFromAnotherSite(int i) =>
            after[i].Except(before[i]).Any(gained => all.Any(other => before[other].Contains(gained) && !after[other].Contains(gained)));
        return all.All(i => (KeepsText(i) || KeepsOwnSite(i) || KeepsSurroundings(i)) && !TakesFromAnotherSite(i));
    }

    /// <summary>Without the lambdas inside it.</summary>
    static IEnumerable<string> OwnText(SyntaxNode node) => Bodies.TextOf(node.DescendantTokens(inner => inner == node || !Bodies.IsClosure(inner)));

    static IEnumerable<string> Surroundings(SyntaxNode closure, Body body) =>
        body.Around(closure).Where(Bodies.IsClosure).Append(body.Syntax.Parent!).SelectMany(OwnText);

    /// <summary>
    /// What says where a lambda goes: its statement from the lambda before it on, and the heads of the statements
    /// around that. The last lambda of a statement has the statement's end too.
    /// </summary>
    static List<string> Site(SyntaxNode closure, Body body)
    {
        if (closure is LocalFunctionStatementSyntax function)
        {
            return [function.Identifier.Text];
        }
        List<SyntaxNode> steps = [.. body.Around(closure).Where(outer => Steps.IsStep(outer) || outer is ConstructorInitializerSyntax)];
        List<SyntaxNode> neighbours = [.. steps[0].DescendantNodes(node => node == steps[0] || !Steps.IsStep(node)).Where(Bodies.IsClosure)];
        int index = neighbours.IndexOf(closure);
        int from = index == 0 ? 0 : neighbours[index - 1].Span.End, to = index == neighbours.Count - 1 ? int.MaxValue : closure.SpanStart;
        return [.. Bodies.TextOf(Steps.OwnTokens(steps[0]).Where(token => from <= token.SpanStart && token.SpanStart < to)
            .Concat(steps.Skip(1).SelectMany(Steps.OwnTokens)))];
    }

    static string Signature(SyntaxNode closure, SemanticModel model)
    {
        ISymbol? symbol = closure is LocalFunctionStatementSyntax ? model.GetDeclaredSymbol(closure) : model.GetSymbolInfo(closure).Symbol;
        if (symbol is not IMethodSymbol method)
        {
            return string.Join(' ', Bodies.TextOf(closure.DescendantTokens()));
        }
        IEnumerable<string> parameters = method.Parameters.Select(parameter => $"{parameter.RefKind} {Symbols.Describe(parameter.Type)}");
        IEnumerable<SyntaxToken> constraints = closure.ChildNodes().OfType<TypeParameterConstraintClauseSyntax>().SelectMany(clause => clause.DescendantTokens());
        return $"{string.Join(' ', Bodies.TextOf(constraints))} {method.IsStatic} {method.IsAsync} {Bodies.IsIterator(closure)} {method.RefKind} {Symbols.Describe(method.ReturnType)} "
            + $"{method.Name}`{method.Arity}({string.Join(',', parameters)}) as {Symbols.Describe(model.GetTypeInfo(closure).ConvertedType)}";
    }

    /// <summary>The variables from outside that a closure uses.</summary>
    static List<ISymbol> Captures(SyntaxNode closure, SemanticModel model)
    {
        DataFlowAnalysis flow = model.AnalyzeDataFlow(closure);
        return [.. flow.CapturedInside.Except(flow.VariablesDeclared, SymbolEqualityComparer.Default)];
    }
}
