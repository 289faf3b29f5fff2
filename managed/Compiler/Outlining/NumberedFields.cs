using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static CreatorEngine.Compiler.Outlining.Models;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>
/// Finds the fields whose contents would mean something else if an enum were renumbered, by code such as
/// <c>stock[(int)kind]</c>, <c>(Tile)tiles[i]</c> and <c>mask |= 1 &lt;&lt; (int)layer</c>. A number is followed through
/// locals, parameters and results.
/// </summary>
internal sealed class NumberedFields(Models models)
{
    readonly Dictionary<SyntaxNode, ILookup<string, SyntaxNode>> mentions = [];
    readonly HashSet<ISymbol> followed = new(SymbolEqualityComparer.Default);

    public IEnumerable<NumberedField> In(SyntaxNode file)
    {
        foreach (CastExpressionSyntax cast in file.DescendantNodes().OfType<CastExpressionSyntax>())
        {
            bool isToNumber = cast.Type is PredefinedTypeSyntax;
            if (cast.Type is not PredefinedTypeSyntax { Keyword.Text: "float" or "double" or "object" or "string" }
                && models.Of(file).GetTypeInfo(isToNumber ? cast.Expression : cast).Type is { TypeKind: TypeKind.Enum, DeclaringSyntaxReferences.IsEmpty: false } kind
                && (isToNumber || models.Of(file).GetTypeInfo(cast.Expression).Type is { IsValueType: true, TypeKind: not TypeKind.Enum }))
            {
                followed.Clear();
                foreach (ISymbol field in (isToNumber ? KeepersOf(cast) : SourcesOf(cast.Expression)).Where(field => !IsWrittenOut(field)))
                {
                    yield return new($"{field.ContainingType.Name}.{field.Name}", Outliner.FullNameOf(kind));
                }
            }
        }
    }

    /// <summary>The fields that a number is stored in, or is a key of.</summary>
    IEnumerable<ISymbol> KeepersOf(SyntaxNode number) => number.Parent switch
    {
        ArgumentSyntax { Parent.Parent: ElementAccessExpressionSyntax access } => SourcesOf(access.Expression),
        ArgumentSyntax { Parent.Parent: { } call } argument when call is InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax => KeepersOf(argument, call),
        AssignmentExpressionSyntax { Left: ElementAccessExpressionSyntax access } assignment when assignment.Right == number => SourcesOf(access.Expression),
        AssignmentExpressionSyntax assignment when assignment.Right == number => KeepersThrough(SymbolOf(assignment.Left)),
        EqualsValueClauseSyntax clause => KeepersThrough(models.Of(number).GetDeclaredSymbol(clause.Parent!)),
        ReturnStatementSyntax or ArrowExpressionClauseSyntax when models.Of(number).GetEnclosingSymbol(number.SpanStart) is IMethodSymbol method =>
            KeepersThrough(method.AssociatedSymbol ?? method),
        InvocationExpressionSyntax call when call.Expression == number => KeepersOf(call),
        MemberAccessExpressionSyntax access when access.Name == number => KeepersOf(access),
        BinaryExpressionSyntax { OperatorToken.Text: "==" or "!=" or "<" or ">" or "<=" or ">=" } => [],
        BinaryExpressionSyntax or ParenthesizedExpressionSyntax or ConditionalExpressionSyntax or PrefixUnaryExpressionSyntax
            or CastExpressionSyntax { Type: PredefinedTypeSyntax } or ExpressionElementSyntax or CollectionExpressionSyntax or InitializerExpressionSyntax
            or ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax => KeepersOf(number.Parent),
        _ => [],
    };

    IEnumerable<ISymbol> KeepersOf(ArgumentSyntax argument, SyntaxNode call) => models.Of(call).GetSymbolInfo(call).Symbol switch
    {
        IMethodSymbol { DeclaringSyntaxReferences.IsEmpty: false } own => KeepersThrough((own.ReducedFrom ?? own).OriginalDefinition.Parameters.FirstOrDefault(each => each.Name
            == (argument.NameColon?.Name.Identifier.ValueText ?? own.Parameters.ElementAtOrDefault(((ArgumentListSyntax)argument.Parent!).Arguments.IndexOf(argument))?.Name))),
        { ContainingNamespace: var space } when call is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax method }
            && space.ToDisplayString().StartsWith("System.Collections", StringComparison.Ordinal) => SourcesOf(method.Expression),
        _ => [],
    };

    /// <param name="holder">A variable that is given the number, or a member that returns it.</param>
    IEnumerable<ISymbol> KeepersThrough(ISymbol? holder) => holder is not { DeclaringSyntaxReferences.IsEmpty: false } || !followed.Add(holder) ? []
        : IsStored(holder) ? [holder]
        : holder is IParameterSymbol { ContainingSymbol: IMethodSymbol { MethodKind: MethodKind.Constructor } } && holder.ContainingType.GetMembers(holder.Name) is [var property] && IsStored(property) ? [property]
        : UsesOf(holder).SelectMany(KeepersOf);

    /// <summary>The fields that a value may be read from, or be an item of.</summary>
    IEnumerable<ISymbol> SourcesOf(SyntaxNode value) => value switch
    {
        ElementAccessExpressionSyntax access => SourcesOf(access.Expression),
        ParenthesizedExpressionSyntax inner => SourcesOf(inner.Expression),
        BinaryExpressionSyntax both => SourcesOf(both.Left).Concat(SourcesOf(both.Right)),
        _ => SymbolOf(value) switch
        {
            { DeclaringSyntaxReferences.IsEmpty: true } when value is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax method } => SourcesOf(method.Expression),
            { DeclaringSyntaxReferences.IsEmpty: false } own when followed.Add(own) => IsStored(own) ? [own] : ValuesOf(own).SelectMany(SourcesOf),
            _ => [],
        },
    };

    /// <summary>What a local is given, or a member returns.</summary>
    IEnumerable<SyntaxNode> ValuesOf(ISymbol symbol) => symbol is ILocalSymbol
        ? DeclarationsOf(symbol).Select(source => (source as VariableDeclaratorSyntax)?.Initializer?.Value ?? (source as ForEachStatementSyntax)?.Expression)
            .Concat(UsesOf(symbol).Select(use => use.Parent is AssignmentExpressionSyntax assignment && assignment.Left == use ? assignment.Right : null)).OfType<SyntaxNode>()
        : DeclarationsOf(symbol).SelectMany(source => source.DescendantNodes())
            .Select(node => (node as ReturnStatementSyntax)?.Expression ?? (node as ArrowExpressionClauseSyntax)?.Expression).OfType<SyntaxNode>();

    IEnumerable<SyntaxNode> UsesOf(ISymbol symbol)
    {
        IEnumerable<SyntaxNode> scopes = symbol is ILocalSymbol or IParameterSymbol
            ? DeclarationsOf(symbol).Select(source => source.FirstAncestorOrSelf<MemberDeclarationSyntax>()!)
            : models.Compilation.SyntaxTrees.Where(tree => tree.GetText().ToString().Contains(symbol.Name, StringComparison.Ordinal)).Select(tree => tree.GetRoot());
        return scopes.SelectMany(scope => MentionsIn(scope)[symbol.Name]).Where(use => SymbolEqualityComparer.Default.Equals(SymbolOf(use), symbol));
    }

    ILookup<string, SyntaxNode> MentionsIn(SyntaxNode scope) => mentions.GetValueOrDefault(scope)
        ?? (mentions[scope] = scope.DescendantNodes().OfType<SimpleNameSyntax>().ToLookup(name => name.Identifier.ValueText, SyntaxNode (name) => name));

    ISymbol? SymbolOf(SyntaxNode use) => models.Of(use).GetSymbolInfo(use).Symbol is { } symbol ? ((symbol as IMethodSymbol)?.ReducedFrom ?? symbol).OriginalDefinition : null;

    /// <summary>A swap works a <c>static readonly</c> number or table out again from its source.</summary>
    static bool IsWrittenOut(ISymbol field) => field is { IsStatic: true } and (IFieldSymbol { IsReadOnly: true } or IPropertySymbol { IsReadOnly: true })
        && (field is IFieldSymbol { Type.IsValueType: true } or IPropertySymbol { Type.IsValueType: true } || field.DeclaringSyntaxReferences.Any(source =>
            source.GetSyntax().DescendantNodes().Any(node => node is InitializerExpressionSyntax or CollectionExpressionSyntax { Elements.Count: > 0 })));
}
