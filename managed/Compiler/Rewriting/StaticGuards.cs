using CreatorEngine.Compiler.Outlining;
using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Rewriting;

/// <summary>
/// Has each part of a static initialization ask whether it is to run, so that a swap can run only the new and edited ones.
/// Each method takes a node as it was parsed, and the same with its insides rewritten.
/// </summary>
internal static class StaticGuards
{
    /// <summary>The kind of annotation on a guarded expression or block. Its data is the part's key.</summary>
    public const string Part = "static part";

    const string StaticGuard = $"{Unseen.Generated}.StaticGuard";

    public static VariableDeclaratorSyntax Guard(VariableDeclaratorSyntax parsed, VariableDeclaratorSyntax field) =>
        parsed.Parent?.Parent is BaseFieldDeclarationSyntax member && IsStatic(member)
            ? field.WithInitializer(Guard(field.Initializer, field.Identifier, member.Declaration.Type, member))
            : field;

    public static PropertyDeclarationSyntax Guard(PropertyDeclarationSyntax parsed, PropertyDeclarationSyntax property)
    {
        bool isField = IsStatic(parsed) && parsed.ExplicitInterfaceSpecifier is null
            && parsed.AccessorList?.Accessors.All(accessor => accessor is { Body: null, ExpressionBody: null }) == true;
        return isField ? property.WithInitializer(Guard(property.Initializer, property.Identifier, property.Type, parsed)) : property;
    }

    public static ConstructorDeclarationSyntax Guard(ConstructorDeclarationSyntax parsed, ConstructorDeclarationSyntax constructor)
    {
        if (!IsStatic(parsed) || (constructor.Body ?? AsBlock(constructor)) is not { } body)
        {
            return constructor;
        }
        List<StatementSyntax> guarded = [];
        HashSet<string> keys = [];
        foreach (StatementSyntax[] group in IndependentGroups([.. body.Statements]))
        {
            string key = $"{StaticPart.StatementsMark}{TextHash.Of(group.SelectMany(statement => statement.DescendantTokens())):x}";
            while (!keys.Add(key))
            {
                key += "+";
            }
            var guard = (IfStatementSyntax)Unseen.Statement($"if ({Question(parsed, key)}) {{ }} else {StaticGuard}.Skipped();");
            guarded.Add(guard.WithStatement(((BlockSyntax)guard.Statement).AddStatements(group).WithAdditionalAnnotations(new SyntaxAnnotation(Part, key))));
        }
        return constructor.WithExpressionBody(null).WithSemicolonToken(default).WithBody(body.WithStatements([.. guarded]));
    }

    static bool IsStatic(MemberDeclarationSyntax member) =>
        member.Parent is TypeDeclarationSyntax { Identifier.Text.Length: > 0 } && member.Modifiers.Any(SyntaxKind.StaticKeyword)
        && !member.Modifiers.Any(word => word.Text is "abstract" or "virtual" or "partial" or "extern" or "const");

    static string Question(MemberDeclarationSyntax member, string key)
    {
        var owner = (TypeDeclarationSyntax)member.Parent!;
        string parameters = owner.TypeParameterList is { } list ? $"<{string.Join(", ", list.Parameters.Select(each => each.Identifier.Text))}>" : "";
        return $"{StaticGuard}.Runs(typeof({owner.Identifier.Text}{parameters}), \"{key}\")";
    }

    static EqualsValueClauseSyntax? Guard(EqualsValueClauseSyntax? clause, SyntaxToken name, TypeSyntax type, MemberDeclarationSyntax member)
    {
        string template = $"{Question(member, name.ValueText)} ? {Unseen.Hole} : {name.Text}!";
        if (clause is null)
        {
            // The guard is also how the engine learns which type arguments a generic class was used with.
            if (!member.Ancestors().Any(outer => outer is TypeDeclarationSyntax { TypeParameterList: not null }))
            {
                return null;
            }
            var question = (ConditionalExpressionSyntax)Unseen.Expression(template.Replace(Unseen.Hole, $"{name.Text}!", StringComparison.Ordinal));
            return SyntaxFactory.EqualsValueClause(Unseen.Token(SyntaxKind.EqualsToken), question.WithQuestionToken(Unseen.Token(SyntaxKind.QuestionToken, " ")));
        }
        if (MayWiden(clause.Value, type))
        {
            template = template.Replace(Unseen.Hole, $"{StaticGuard}.As<{type}>({Unseen.Hole})", StringComparison.Ordinal);
        }
        return AsExpression(clause.Value, type) is { } value
            ? clause.WithValue(Unseen.Around(value.WithAdditionalAnnotations(new SyntaxAnnotation(Part, name.ValueText)), template))
            : clause;
    }

    /// <summary>A condition with a constant and a narrow integer is an int, which the field could not take. A name may be an alias of one.</summary>
    static bool MayWiden(ExpressionSyntax value, TypeSyntax type) => type switch
    {
        PredefinedTypeSyntax { Keyword.Text: "byte" or "sbyte" or "short" or "ushort" } => true,
        TupleTypeSyntax tuple => tuple.Elements.Any(element => MayWiden(value, element.Type)),
        NameSyntax and not GenericNameSyntax =>
            value.Kind() is not (SyntaxKind.NullLiteralExpression or SyntaxKind.AddressOfExpression or SyntaxKind.CastExpression)
            && !value.DescendantNodesAndSelf().Any(node => node is BaseObjectCreationExpressionSyntax or AnonymousFunctionExpressionSyntax),
        _ => false,
    };

    /// <summary>The short form of an array, <c>{ 1, 2 }</c>, is none. Null if an alias hides the array's type.</summary>
    static ExpressionSyntax? AsExpression(ExpressionSyntax value, TypeSyntax type) => (value, type) switch
    {
        (InitializerExpressionSyntax, NullableTypeSyntax nullable) => AsExpression(value, nullable.ElementType),
        (InitializerExpressionSyntax items, ArrayTypeSyntax array) =>
            SyntaxFactory.ArrayCreationExpression(Unseen.Token(SyntaxKind.NewKeyword), Unseen.Copy(array), items.WithoutTrivia()).WithTriviaFrom(items),
        (InitializerExpressionSyntax, _) => null,
        _ => value,
    };

    static BlockSyntax? AsBlock(ConstructorDeclarationSyntax constructor) => constructor.ExpressionBody is { Expression: not ThrowExpressionSyntax } arrow
        ? SyntaxFactory.Block(
            Unseen.Token(SyntaxKind.OpenBraceToken, arrow.ArrowToken.Text).WithTriviaFrom(arrow.ArrowToken),
            [SyntaxFactory.ExpressionStatement(arrow.Expression, constructor.SemicolonToken)],
            Unseen.Token(SyntaxKind.CloseBraceToken, " "))
        : null;

    /// <summary>Cuts between statements wherever no variable, label or jump reaches across.</summary>
    static IEnumerable<StatementSyntax[]> IndependentGroups(StatementSyntax[] statements)
    {
        HashSet<string>[] words = [.. statements.Select(statement => statement.DescendantTokens().Select(token => token.ValueText).ToHashSet())];
        bool[] joinsNext = new bool[statements.Length];
        for (int index = 0; index < statements.Length; index++)
        {
            string[] names = [.. NamesDeclaredBy(statements[index])];
            int first = Array.FindIndex(words, mentioned => mentioned.Overlaps(names));
            int last = words[index].Contains("return") || statements[index] is LocalDeclarationStatementSyntax { UsingKeyword.RawKind: not 0 }
                ? statements.Length - 1
                : Array.FindLastIndex(words, mentioned => mentioned.Overlaps(names));
            for (int joined = first < 0 ? index : first; joined < last; joined++)
            {
                joinsNext[joined] = true;
            }
        }
        for (int start = 0, end = 0; end < statements.Length; end++)
        {
            if (!joinsNext[end])
            {
                yield return statements[start..(start = end + 1)];
            }
        }
    }

    static IEnumerable<string> NamesDeclaredBy(StatementSyntax statement) => statement switch
    {
        LocalFunctionStatementSyntax function => [function.Identifier.ValueText],
        LabeledStatementSyntax label => [label.Identifier.ValueText, .. NamesDeclaredBy(label.Statement)],
        _ =>
        [
            .. (statement as LocalDeclarationStatementSyntax)?.Declaration.Variables.Select(each => each.Identifier.ValueText) ?? [],
            .. statement.DescendantNodes().OfType<SingleVariableDesignationSyntax>().Select(each => each.Identifier.ValueText),
        ],
    };
}
