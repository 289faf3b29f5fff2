using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Rewriting;

/// <summary>Makes syntax whose tokens have a meaning but no text, so that adding it moves no line and no column.</summary>
internal static class Unseen
{
    public const string Generated = "global::CreatorEngine.Generated";

    /// <summary>Stands in a template for the user's own code.</summary>
    public const string Hole = "__hole";

    /// <summary>A debugger's step needs some width, or the symbols are corrupt. So an added statement gets a space at these.</summary>
    static readonly SyntaxKind[] StepTokens = [SyntaxKind.IfKeyword, SyntaxKind.OpenBraceToken, SyntaxKind.CloseBraceToken, SyntaxKind.SemicolonToken];

    /// <summary>Saved games know their code by hashes of its tokens, so what their compiler did not add must not count.</summary>
    static readonly SyntaxAnnotation Uncounted = new();

    public static bool Counts(SyntaxToken token) => !token.HasAnnotation(Uncounted);

    /// <summary>Makes a name a member of a class, which changes no hash.</summary>
    public static ExpressionSyntax Qualify(IdentifierNameSyntax name, string owner)
    {
        var access = (MemberAccessExpressionSyntax)Expression($"{owner}.{Hole}");
        return access.ReplaceTokens(access.DescendantTokens(), (token, _) => token.WithAdditionalAnnotations(Uncounted)).WithName(name.WithoutTrivia()).WithTriviaFrom(name);
    }

    public static SyntaxToken Token(SyntaxKind kind, string text = "") => SyntaxFactory.Token(default, kind, text, SyntaxFacts.GetText(kind), default);

    public static T Copy<T>(T node) where T : SyntaxNode => node.ReplaceTokens(node.DescendantTokens(), (token, _) => Copy(token));

    public static ExpressionSyntax Expression(string source) => Copy(SyntaxFactory.ParseExpression(source));

    public static StatementSyntax Statement(string source) => Copy(SyntaxFactory.ParseStatement(source));

    /// <summary>Puts an expression into the <see cref="Hole"/> of a template, and the spacing around it around the whole.</summary>
    public static ExpressionSyntax Around(ExpressionSyntax inner, string template)
    {
        ExpressionSyntax outer = Expression(template);
        SyntaxNode hole = outer.DescendantNodes().First(node => node is IdentifierNameSyntax { Identifier.ValueText: Hole });
        return outer.ReplaceNode(hole, inner.WithoutTrivia()).WithTriviaFrom(inner);
    }

    /// <summary>Roslyn knows three types by their text, which these tokens lack.</summary>
    static string NameOf(SyntaxToken name) => name.Text switch
    {
        "nint" => nameof(IntPtr),
        "nuint" => nameof(UIntPtr),
        "dynamic" => nameof(Object),
        _ => name.ValueText,
    };

    static SyntaxToken Copy(SyntaxToken token) => token.Kind() switch
    {
        SyntaxKind.IdentifierToken => SyntaxFactory.Identifier(default, SyntaxKind.IdentifierToken, "", NameOf(token), default),
        SyntaxKind.StringLiteralToken => SyntaxFactory.Literal("", token.ValueText),
        SyntaxKind.NumericLiteralToken => SyntaxFactory.Literal("", 0),
        var kind => Token(kind, StepTokens.Contains(kind) ? " " : ""),
    };
}
