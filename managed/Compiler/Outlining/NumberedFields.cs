using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>
/// Finds the fields whose contents would mean something else if an enum were renumbered, by code such as
/// <c>stock[(int)kind]</c>, <c>(Tile)tiles[i]</c> and <c>mask |= 1 &lt;&lt; (int)layer</c>.
/// </summary>
internal static class NumberedFields
{
    public static IEnumerable<NumberedField> In(SyntaxNode file, SemanticModel model)
    {
        foreach (CastExpressionSyntax cast in file.DescendantNodes().OfType<CastExpressionSyntax>())
        {
            bool isToNumber = cast.Type is PredefinedTypeSyntax;
            if (cast.Type is not PredefinedTypeSyntax { Keyword.Text: "float" or "double" or "object" or "string" }
                && (isToNumber ? UserOf(cast) : cast.Expression) is { } use
                && model.GetTypeInfo(isToNumber ? cast.Expression : cast).Type is { TypeKind: TypeKind.Enum } kind
                && (isToNumber || model.GetTypeInfo(cast.Expression).Type is { IsValueType: true, TypeKind: not TypeKind.Enum })
                && SymbolOf(use, model) is (IFieldSymbol { IsConst: false } or IPropertySymbol) and var field && !IsWrittenOut(field))
            {
                yield return new($"{field.ContainingType.Name}.{field.Name}", Outliner.FullNameOf(kind));
            }
        }
    }

    /// <summary>What a number is an index of, or is stored in. Null if it goes anywhere else.</summary>
    static SyntaxNode? UserOf(SyntaxNode number) => number.Parent switch
    {
        ArgumentSyntax { Parent.Parent: ElementAccessExpressionSyntax access } => access,
        AssignmentExpressionSyntax assignment => assignment.Left,
        EqualsValueClauseSyntax clause => clause.Parent,
        BinaryExpressionSyntax or ParenthesizedExpressionSyntax or ConditionalExpressionSyntax or PrefixUnaryExpressionSyntax
            or CastExpressionSyntax { Type: PredefinedTypeSyntax } or ExpressionElementSyntax or CollectionExpressionSyntax or InitializerExpressionSyntax
            or ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax => UserOf(number.Parent),
        _ => null,
    };

    static ISymbol? SymbolOf(SyntaxNode use, SemanticModel model) => use switch
    {
        ElementAccessExpressionSyntax access => SymbolOf(access.Expression, model),
        ExpressionSyntax => model.GetSymbolInfo(use).Symbol is { DeclaringSyntaxReferences.IsEmpty: false } own ? own : null,
        _ => model.GetDeclaredSymbol(use),
    };

    /// <summary>A swap works a <c>static readonly</c> number or table out again from its source.</summary>
    static bool IsWrittenOut(ISymbol field) => field is { IsStatic: true } and (IFieldSymbol { IsReadOnly: true } or IPropertySymbol { IsReadOnly: true })
        && (field is IFieldSymbol { Type.IsValueType: true } or IPropertySymbol { Type.IsValueType: true } || field.DeclaringSyntaxReferences.Any(source =>
            source.GetSyntax().DescendantNodes().Any(node => node is InitializerExpressionSyntax or CollectionExpressionSyntax { Elements.Count: > 0 })));
}
