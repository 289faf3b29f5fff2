using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Rewriting;

/// <summary>
/// Adds the calls through which the engine guards static initializers, tells an event's handlers apart, and cancels and
/// saves async calls. It looks at one file's syntax alone, so a patch and a whole build agree.
/// </summary>
internal sealed class ScriptRewriter : CSharpSyntaxRewriter
{
    const string Raise = $"{Unseen.Generated}.Raise";

    public static SyntaxTree Rewrite(SyntaxTree tree)
    {
        SyntaxNode root = tree.GetRoot();
        SyntaxNode rewritten = root.ContainsDiagnostics && root.GetDiagnostics().Any(Reports.IsError) ? root : new ScriptRewriter().Visit(root);
        return rewritten == root ? tree : tree.WithRootAndOptions(rewritten, tree.Options);
    }

    public override SyntaxNode? VisitVariableDeclarator(VariableDeclaratorSyntax node) =>
        StaticGuards.Guard(node, (VariableDeclaratorSyntax)base.VisitVariableDeclarator(node)!);

    public override SyntaxNode? VisitPropertyDeclaration(PropertyDeclarationSyntax node) =>
        StaticGuards.Guard(node, (PropertyDeclarationSyntax)base.VisitPropertyDeclaration(node)!);

    public override SyntaxNode? VisitConstructorDeclaration(ConstructorDeclarationSyntax node) =>
        StaticGuards.Guard(node, (ConstructorDeclarationSyntax)base.VisitConstructorDeclaration(node)!);

    public override SyntaxNode? VisitAwaitExpression(AwaitExpressionSyntax node) =>
        Cancellation.WithCancellableYield((AwaitExpressionSyntax)base.VisitAwaitExpression(node)!);

    public override SyntaxNode? VisitCatchClause(CatchClauseSyntax node) => Cancellation.WithFilter(node, (CatchClauseSyntax)base.VisitCatchClause(node)!);

    public override SyntaxNode? VisitMethodDeclaration(MethodDeclarationSyntax node) => Cancellation.WithBuilder(
        (MethodDeclarationSyntax)base.VisitMethodDeclaration(node)!, node.Modifiers, node.ReturnType, (method, list) => method.AddAttributeLists(list));

    public override SyntaxNode? VisitLocalFunctionStatement(LocalFunctionStatementSyntax node) => Cancellation.WithBuilder(
        (LocalFunctionStatementSyntax)base.VisitLocalFunctionStatement(node)!, node.Modifiers, node.ReturnType, (function, list) => function.AddAttributeLists(list));

    public override SyntaxNode? VisitConditionalAccessExpression(ConditionalAccessExpressionSyntax node)
    {
        var visited = (ConditionalAccessExpressionSyntax)base.VisitConditionalAccessExpression(node)!;
        return node.WhenNotNull is InvocationExpressionSyntax { Expression: MemberBindingExpressionSyntax { Name.Identifier.Text: "Invoke" } } call
            && MayIsolate(node, call) && !MayBeStruct(node.Expression)
                ? visited.WithExpression(Unseen.Around(visited.Expression, $"{Raise}.Of({Unseen.Hole})"))
                : visited;
    }

    public override SyntaxNode? VisitInvocationExpression(InvocationExpressionSyntax node)
    {
        const string Handlers = $"{Raise}.Sure({Raise}.Of({Unseen.Hole}))";
        var visited = (InvocationExpressionSyntax)base.VisitInvocationExpression(node)!;
        return visited.Expression switch
        {
            MemberAccessExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "Task" } type, Name.Identifier.Text: "WhenAll" or "WhenEach" } join =>
                visited.WithExpression(join.WithExpression(Unseen.Qualify(type, $"{Unseen.Generated}.Joining"))),
            _ when !MayIsolate(node, node) => visited,
            IdentifierNameSyntax name when IsEvent(name, node) => visited.WithExpression(Unseen.Around(name, Handlers + ".Invoke")),
            MemberAccessExpressionSyntax { Expression: IdentifierNameSyntax name, Name.Identifier.Text: "Invoke" } access when IsEvent(name, node) =>
                visited.WithExpression(access.WithExpression(Unseen.Around(name, Handlers))),
            _ => visited,
        };
    }

    static bool IsEvent(IdentifierNameSyntax name, SyntaxNode place) =>
        place.FirstAncestorOrSelf<TypeDeclarationSyntax>()?.Members.OfType<EventFieldDeclarationSyntax>()
            .Any(member => member.Declaration.Variables.Any(each => each.Identifier.Text == name.Identifier.Text)) == true;

    /// <summary>Only a type parameter with a constraint can be a struct that takes <c>?.Invoke</c>. Passing it on would call a copy.</summary>
    static bool MayBeStruct(ExpressionSyntax receiver)
    {
        static bool MayConstrainToInterface(SyntaxNode outer) => outer.ChildNodes().OfType<TypeParameterListSyntax>().Any()
            && (outer.ChildTokens().Any(word => word.Text is "partial" or "override") || outer.ChildNodes().Any(node =>
                node is ExplicitInterfaceSpecifierSyntax || node is TypeParameterConstraintClauseSyntax { Constraints: [TypeConstraintSyntax, ..] }));
        bool IsDelegate(VariableDeclarationSyntax declared) => declared.Variables.Any(each => each.Identifier.Text == receiver.GetLastToken().Text)
            && (declared.Parent is EventFieldDeclarationSyntax || declared.Type.GetFirstToken().Text is nameof(Action) or nameof(EventHandler));
        return receiver.Ancestors().Any(MayConstrainToInterface)
            && receiver.FirstAncestorOrSelf<TypeDeclarationSyntax>()?.Members.OfType<BaseFieldDeclarationSyntax>().Any(field => IsDelegate(field.Declaration)) != true;
    }

    /// <summary>Code that catches what a handler throws must get it.</summary>
    static bool MayIsolate(ExpressionSyntax whole, InvocationExpressionSyntax call) =>
        whole.Parent is ExpressionStatementSyntax or ArrowExpressionClauseSyntax
        && !call.ArgumentList.Arguments.Any(argument => argument.NameColon is not null)
        && !whole.Ancestors().Any(outer => outer is TryStatementSyntax { Catches.Count: > 0 } attempt && attempt.Block.Contains(whole));
}
