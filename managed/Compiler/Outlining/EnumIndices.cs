using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>Finds code such as <c>stock[(int)kind]</c>, whose items would belong to other members if the enum were renumbered.</summary>
internal static class EnumIndices
{
    public static IEnumerable<EnumIndex> In(SyntaxNode file, SemanticModel model)
    {
        foreach (CastExpressionSyntax cast in file.DescendantNodes().OfType<CastExpressionSyntax>())
        {
            if (cast.FirstAncestorOrSelf<BracketedArgumentListSyntax>()?.Parent is ElementAccessExpressionSyntax access
                && model.GetTypeInfo(cast.Expression).Type is { TypeKind: TypeKind.Enum } kind
                && model.GetSymbolInfo(Outermost(access)).Symbol is (IFieldSymbol or IPropertySymbol) and var field && !IsWrittenOut(field))
            {
                yield return new($"{field.ContainingType.Name}.{field.Name}", Outliner.FullNameOf(kind));
            }
        }
    }

    static ExpressionSyntax Outermost(ExpressionSyntax table) => table is ElementAccessExpressionSyntax row ? Outermost(row.Expression) : table;

    /// <summary>A swap makes a <c>static readonly</c> table again from the items in its source.</summary>
    static bool IsWrittenOut(ISymbol field) => field is { IsStatic: true } and (IFieldSymbol { IsReadOnly: true } or IPropertySymbol { IsReadOnly: true })
        && field.DeclaringSyntaxReferences.Any(source => source.GetSyntax().DescendantNodes().Any(node => node is InitializerExpressionSyntax or CollectionExpressionSyntax { Elements.Count: > 0 }));
}
