using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>Which of a member's variables its lambdas and its awaits need. Names decide, and in doubt a variable is needed.</summary>
internal sealed class Variables(SyntaxNode member, INamedTypeSymbol? owner)
{
    readonly HashSet<string> declared = [.. member.DescendantNodes().Select(NameDeclaredBy).OfType<string>(), "value"];
    readonly ILookup<string, SyntaxNode> localFunctions =
        member.DescendantNodes().OfType<LocalFunctionStatementSyntax>().ToLookup(function => function.Identifier.ValueText, SyntaxNode (function) => function);

    /// <summary>A place where a call can wait.</summary>
    public static bool IsPause(SyntaxNode node) => node switch
    {
        AwaitExpressionSyntax => true,
        CommonForEachStatementSyntax loop => loop.AwaitKeyword.RawKind != 0,
        UsingStatementSyntax block => block.AwaitKeyword.RawKind != 0,
        VariableDeclaratorSyntax { Parent.Parent: LocalDeclarationStatementSyntax or UsingStatementSyntax } =>
            node.Parent.Parent.GetFirstToken().IsKind(SyntaxKind.AwaitKeyword),
        _ => node.IsKind(SyntaxKind.YieldReturnStatement),
    };

    /// <param name="pause">An await or a yield.</param>
    /// <param name="own">The function that it is in, then its nodes, without those inside its lambdas.</param>
    public static Variable[] At(SyntaxNode pause, SyntaxNode[] own, MachineMap map, bool isOptimised)
    {
        SyntaxNode function = own[0];
        bool hasJumps = Array.Exists(own, node => node is GotoStatementSyntax);
        Dictionary<string, Variable> found = [];
        foreach (SyntaxNode declarer in own)
        {
            if (NameDeclaredBy(declarer) is not { } name || declarer.Parent?.Parent is LocalDeclarationStatementSyntax { IsConst: true })
            {
                continue;
            }
            SyntaxNode scope = declarer.AncestorsAndSelf().First(node => node == function || IsScope(node));
            bool isBefore = declarer == pause || (declarer is ForEachStatementSyntax loop ? loop.Statement.Contains(pause) : declarer.Span.End <= pause.SpanStart);
            if (!isBefore || !scope.Contains(pause))
            {
                continue;
            }
            string field = declarer is ParameterSyntax ? name : map.FieldOf(declarer, name, scope);
            bool isDisposed = declarer.Parent?.Parent is UsingStatementSyntax or LocalDeclarationStatementSyntax { UsingKeyword.RawKind: not 0 };
            int from = hasJumps || field == "" ? 0 : pause.AncestorsAndSelf().TakeWhile(node => node != scope.Parent).LastOrDefault(IsLoop)?.SpanStart ?? pause.SpanStart;
            bool isRead = !(isOptimised && field == "" && !MayBeCaptured(name, function)) && Mentions(scope).Any(use => use.Identifier.ValueText == name && use.SpanStart >= from);
            found[name] = new(name, field, isDisposed || isRead, isDisposed);
        }
        return [.. found.Values];
    }

    /// <summary>Whether a lambda, a local function or a query inside a function mentions the name.</summary>
    public static bool MayBeCaptured(string name, SyntaxNode function) => Mentions(function).Any(use => use.Identifier.ValueText == name
        && use.Ancestors().TakeWhile(node => node != function).Any(node => node is AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax or QueryBodySyntax));

    public string[] BorrowedBy(SyntaxNode function)
    {
        HashSet<string> names = [];
        bool usesThis = false;
        void Collect(SyntaxNode code)
        {
            usesThis |= code.DescendantNodes().Any(node => node is InstanceExpressionSyntax);
            foreach (string name in Mentions(code).Select(use => use.Identifier.ValueText).Where(names.Add))
            {
                localFunctions[name].ToList().ForEach(Collect);
            }
        }
        Collect(function);
        IEnumerable<string?> locals = function.DescendantNodes().Where(node => node is not ParameterSyntax).Select(NameDeclaredBy);
        usesThis |= names.Any(name => IsInstanceMember(name, owner));
        return [.. names.Where(declared.Contains).Except(locals).OfType<string>(), .. usesThis ? ["this"] : Array.Empty<string>()];
    }

    /// <summary>A parameter of a primary constructor counts, by the field behind it.</summary>
    static bool IsInstanceMember(string name, INamedTypeSymbol? type) => type is not null
        && (type.GetMembers(name).Any(found => !found.IsStatic) || !type.GetMembers($"<{name}>P").IsEmpty || name == "field" || IsInstanceMember(name, type.BaseType));

    static IEnumerable<IdentifierNameSyntax> Mentions(SyntaxNode code) => code.DescendantNodes().OfType<IdentifierNameSyntax>()
        .Where(name => name.Parent is not MemberAccessExpressionSyntax access || access.Name != name);

    public static string? NameDeclaredBy(SyntaxNode node) => node switch
    {
        VariableDeclaratorSyntax variable => variable.Identifier.ValueText,
        SingleVariableDesignationSyntax variable => variable.Identifier.ValueText,
        ForEachStatementSyntax loop => loop.Identifier.ValueText,
        CatchDeclarationSyntax { Identifier.Text.Length: > 0 } caught => caught.Identifier.ValueText,
        ParameterSyntax parameter => parameter.Identifier.ValueText,
        _ => null,
    };

    static bool IsLoop(SyntaxNode node) => node is ForStatementSyntax or CommonForEachStatementSyntax or WhileStatementSyntax or DoStatementSyntax;

    static bool IsScope(SyntaxNode node) =>
        IsLoop(node) || node is BlockSyntax or SwitchStatementSyntax or UsingStatementSyntax or CatchClauseSyntax or SwitchExpressionArmSyntax;
}
