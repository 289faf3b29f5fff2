using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>Turns one member into a tree of <see cref="CodePart"/>, and ties its compiled functions to that.</summary>
/// <param name="functions">By their source. A query's clause can make several.</param>
internal sealed class MemberOutliner(SyntaxNode member, SemanticModel model, Dictionary<SyntaxNode, CompiledFunction[]> functions)
{
    readonly Dictionary<SyntaxNode, CodePart> parts = [];

    /// <summary>The members of a file that these functions are in.</summary>
    public static IEnumerable<(SyntaxNode Member, CodePart Outline)> All(SemanticModel model, IEnumerable<CompiledFunction> functions)
    {
        SyntaxNode root = model.SyntaxTree.GetRoot();
        SyntaxNode? SourceOf(CompiledFunction function)
        {
            TextSpan step = model.SyntaxTree.GetText().Lines.GetTextSpan(function.FirstStep);
            return root.FindToken(step.Start).Parent!.AncestorsAndSelf().FirstOrDefault(node => BodyOf(node)?.Span.Contains(step) == true);
        }
        return functions.GroupBy(SourceOf).Where(found => found.Key is not null)
            .GroupBy(found => found.Key!.AncestorsAndSelf().First(IsMember), found => (found.Key!, found.OrderBy(each => each.Ordinal).ToArray()))
            .Select(inMember => (inMember.Key, new MemberOutliner(inMember.Key, model, inMember.ToDictionary()).Outline()));
    }

    /// <summary>Null unless the node is compiled into a method of its own.</summary>
    static SyntaxNode? BodyOf(SyntaxNode node) => node switch
    {
        AnonymousFunctionExpressionSyntax lambda => lambda.Body,
        LocalFunctionStatementSyntax function => function.Body ?? (SyntaxNode?)function.ExpressionBody,
        BaseMethodDeclarationSyntax method => method.Body ?? (SyntaxNode?)method.ExpressionBody,
        AccessorDeclarationSyntax accessor => accessor.Body ?? (SyntaxNode?)accessor.ExpressionBody,
        QueryClauseSyntax or SelectOrGroupClauseSyntax when node.Parent is QueryBodySyntax => node,
        _ => null,
    };

    static bool IsMember(SyntaxNode node) =>
        node is VariableDeclaratorSyntax { Parent.Parent: BaseFieldDeclarationSyntax } or MemberDeclarationSyntax or BaseListSyntax;

    /// <summary>Braces alone make no part, so that adding them changes nothing. An entry of a table of lambdas is one.</summary>
    static bool IsPart(SyntaxNode node) => node switch
    {
        BlockSyntax => node.Parent is BlockSyntax,
        StatementSyntax or ElseClauseSyntax or CatchClauseSyntax or FinallyClauseSyntax or SwitchSectionSyntax => true,
        SwitchExpressionArmSyntax or CollectionElementSyntax or { Parent: InitializerExpressionSyntax } =>
            node.DescendantNodesAndSelf().Any(inner => inner is AnonymousFunctionExpressionSyntax),
        _ => BodyOf(node) is not null,
    };

    static bool IsNumberOrText(SyntaxNodeOrToken token) =>
        token.Parent is InterpolatedStringTextSyntax or LiteralExpressionSyntax { RawKind: (int)SyntaxKind.NumericLiteralExpression or (int)SyntaxKind.StringLiteralExpression };

    static string KindOf(SyntaxNode node) => node switch
    {
        AwaitExpressionSyntax { Expression: InvocationExpressionSyntax call } => $"await {call.Expression.GetLastToken().Text}",
        AwaitExpressionSyntax wait => $"await {wait.Expression.GetLastToken().Text}",
        _ => "",
    };

    string NameOfMember() => member switch
    {
        VariableDeclaratorSyntax field => field.Identifier.Text,
        MethodDeclarationSyntax method => method.Identifier.Text,
        PropertyDeclarationSyntax property => property.Identifier.Text,
        EventDeclarationSyntax handlers => handlers.Identifier.Text,
        ConstructorDeclarationSyntax constructor when constructor.Modifiers.Any(SyntaxKind.StaticKeyword) => "static constructor",
        _ => member.Kind().ToString(),
    };

    CodePart Outline()
    {
        CodePart root = Build(member);
        IEnumerable<ParameterSyntax> parameters = member.ChildNodes().OfType<BaseParameterListSyntax>().SelectMany(list => list.Parameters);
        root.Hashes[(int)Likeness.Heading] = TextHash.Of([NameOfMember(), .. parameters.Select(each => $"{each.Modifiers} {each.Type}")]);
        root.Hashes[(int)Likeness.Wording] = root.Hashes[(int)Likeness.Kind] = TextHash.Of(NameOfMember());
        var variables = new Variables(member, member.FirstAncestorOrSelf<TypeDeclarationSyntax>() is { } type ? model.GetDeclaredSymbol(type) : null);
        foreach ((SyntaxNode source, CompiledFunction[] compiled) in functions)
        {
            foreach ((CodePart part, CompiledFunction function) in parts[source].Parts[^(compiled.Length - 1)..].Prepend(parts[source]).Zip(compiled))
            {
                part.Function = new(function.Method, function.Machine, variables.BorrowedBy(source));
            }
            AddPauses(source, compiled[0]);
        }
        return root;
    }

    CodePart Build(SyntaxNode node)
    {
        TextHash heading = new(), wording = new(), kind = new(), form = new();
        List<CodePart> inner = [];
        kind.Add(node.RawKind);
        foreach (SyntaxNodeOrToken item in node.DescendantNodesAndTokens(outer => outer == node || !IsPart(outer)))
        {
            if (item.AsNode() is { } child)
            {
                if (IsPart(child))
                {
                    inner.Add(Build(child));
                    form.Add(inner[^1].Hashes[CodePart.Form]);
                }
                else if (KindOf(child) is { Length: > 0 } awaited)
                {
                    kind.Add(awaited);
                }
            }
            else if (Rewriting.Unseen.Counts(item.AsToken()) && item.Parent is not BlockSyntax
                && !(item.Parent is InitializerExpressionSyntax or CollectionExpressionSyntax && item.IsKind(SyntaxKind.CommaToken)))
            {
                heading.Add(item.AsToken().Text);
                wording.Add(item.Parent is LiteralExpressionSyntax or InterpolatedStringTextSyntax ? "" : item.AsToken().Text);
                form.Add(IsNumberOrText(item) ? "" : item.AsToken().Text);
            }
        }
        TextHash whole = heading;
        inner.ForEach(part => whole.Add(part.Hashes[(int)Likeness.Whole]));
        long[] hashes = [whole.Value, heading.Value, wording.Value, kind.Value, form.Value, .. functions.GetValueOrDefault(node) is [{ Stores.Count: > 0 }, ..] ? [0L] : Array.Empty<long>()];
        // Each of its functions but the first is a part without text.
        IEnumerable<CodePart> further = Enumerable.Range(1, (functions.GetValueOrDefault(node)?.Length ?? 1) - 1)
            .Select(place => new CodePart(Array.ConvertAll(hashes, hash => unchecked(hash + place)), []));
        return parts[node] = new(hashes, [.. inner, .. further]);
    }

    void AddPauses(SyntaxNode function, CompiledFunction compiled)
    {
        // Roslyn counts from the body of the member, also in its lambdas. In a field's initializer it counts otherwise.
        SyntaxNode? origin = function.AncestorsAndSelf().FirstOrDefault(node => node is BaseMethodDeclarationSyntax or AccessorDeclarationSyntax);
        origin = origin is ConstructorDeclarationSyntax ? origin : origin is not null ? BodyOf(origin) : member.ChildNodes().OfType<ArrowExpressionClauseSyntax>().FirstOrDefault();
        if (compiled.Stores.Count == 0 && (origin is null || compiled.States.Count == 0))
        {
            return;
        }
        SyntaxNode[] own = [function, .. function.DescendantNodes(node => node == function || BodyOf(node) is null)];
        MachineMap? map = compiled.Stores.Count > 0 ? MachineMap.FromStores(compiled, own) : MachineMap.FromSymbols(compiled, own, origin!.SpanStart);
        foreach ((int state, SyntaxNode wait) in map?.Pauses ?? [])
        {
            ITypeSymbol? awaiter = wait is AwaitExpressionSyntax expression ? model.GetAwaitExpressionInfo(expression).GetAwaiterMethod?.ReturnType : null;
            string awaiterName = awaiter?.WithNullableAnnotation(NullableAnnotation.None).ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat) ?? "";
            PartAround(wait).Pauses.Add(new(state, awaiterName, Variables.At(wait, own, map!, isOptimised: compiled.Stores.Count > 0)));
        }
        foreach ((string field, int position) in map?.Temporaries ?? [])
        {
            SyntaxNode? declarer = own.LastOrDefault(node => node.Span.Contains(position) && BodyOf(node) is null && parts.ContainsKey(node));
            parts[declarer ?? function].Temporaries.Add(field);
        }
    }

    CodePart PartAround(SyntaxNode node) => parts[node.AncestorsAndSelf().First(parts.ContainsKey)];
}
