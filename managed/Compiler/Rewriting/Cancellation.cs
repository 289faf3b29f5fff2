using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Rewriting;

/// <summary>Lets the engine end any async call, so that its <c>finally</c> blocks run and nothing else does.</summary>
internal static class Cancellation
{
    const string Awaitables = $"{Unseen.Generated}.Awaitables";

    public static AwaitExpressionSyntax WithCancellableYield(AwaitExpressionSyntax wait) =>
        wait.Expression is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax { Name.Identifier.Text: "Yield" } }
            ? wait.WithExpression(Unseen.Around(wait.Expression, $"{Awaitables}.Of({Unseen.Hole})"))
            : wait;

    /// <summary>The generator's builders serve tasks. That of a <c>ValueTask</c> can only be named by an attribute.</summary>
    public static T WithBuilder<T>(T function, SyntaxTokenList modifiers, TypeSyntax result, Func<T, AttributeListSyntax, T> add) where T : SyntaxNode
    {
        if (!modifiers.Any(SyntaxKind.AsyncKeyword) || ((result as QualifiedNameSyntax)?.Right ?? result) is not SimpleNameSyntax { Identifier.Text: "ValueTask" } name
            || function.ChildNodes().OfType<AttributeListSyntax>().Any(list => list.ToString().Contains("AsyncMethodBuilder", StringComparison.Ordinal)))
        {
            return function;
        }
        string builder = $"{Unseen.Generated}.ValueCallBuilder{(name is GenericNameSyntax ? "<>" : "")}";
        MemberDeclarationSyntax marked = SyntaxFactory.ParseMemberDeclaration($"[global::System.Runtime.CompilerServices.AsyncMethodBuilder(typeof({builder}))] int x;")!;
        return add(function.WithoutLeadingTrivia(), Unseen.Copy(marked.AttributeLists[0])).WithLeadingTrivia(function.GetLeadingTrivia());
    }

    /// <param name="parsed">The clause as it was parsed.</param>
    /// <param name="clause">The same with its insides rewritten.</param>
    public static CatchClauseSyntax WithFilter(CatchClauseSyntax parsed, CatchClauseSyntax clause)
    {
        BlockSyntax attempt = ((TryStatementSyntax)parsed.Parent!).Block;
        if (!attempt.DescendantTokens(node => node is not (AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax)).Any(token => token.IsKind(SyntaxKind.AwaitKeyword)))
        {
            return clause;
        }
        string name = parsed.Declaration?.Identifier is { RawKind: not 0 } own ? own.Text : $"__caught{parsed.Ancestors().OfType<CatchClauseSyntax>().Count()}";
        CatchClauseSyntax model = ((TryStatementSyntax)Unseen.Statement($"try {{ }} catch (global::System.Exception {name}) when ({Awaitables}.MayCatch({name})) {{ }}")).Catches[0];
        CatchDeclarationSyntax declaration = clause.Declaration ?? model.Declaration!;
        clause = clause.WithDeclaration(declaration.Identifier.RawKind == 0 ? declaration.WithIdentifier(model.Declaration!.Identifier) : declaration);
        if (clause.Filter is { } filter)
        {
            return clause.WithFilter(filter.WithFilterExpression(Unseen.Around(filter.FilterExpression, $"{Awaitables}.MayCatch({name}) && ({Unseen.Hole})")));
        }
        // A filter is a debugger's step, which needs some width. It takes the spacing before it, so that the text stays the same.
        SyntaxToken last = parsed.Declaration is null ? clause.CatchKeyword : clause.Declaration!.CloseParenToken;
        SyntaxToken keyword = Unseen.Token(SyntaxKind.WhenKeyword, last.HasTrailingTrivia ? last.TrailingTrivia.ToFullString() : " ");
        return clause.ReplaceToken(last, last.WithTrailingTrivia()).WithFilter(model.Filter!.WithWhenKeyword(keyword));
    }
}
