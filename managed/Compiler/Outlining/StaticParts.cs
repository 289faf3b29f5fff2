using System.Globalization;
using CreatorEngine.Compiler.Rewriting;
using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static CreatorEngine.Compiler.Outlining.Models;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>Works out what each part of a static initialization depends on, through the code that it calls.</summary>
internal sealed class StaticParts(Models models)
{
    readonly Dictionary<SyntaxNode, Facts> known = [];

    /// <param name="guarded">A node with the annotation <see cref="StaticGuards.Part"/>.</param>
    public StaticPart Describe(SyntaxNode guarded)
    {
        string key = guarded.GetAnnotations(StaticGuards.Part).Single().Data!;
        ISymbol owner = models.Of(guarded).GetDeclaredSymbol(guarded.FirstAncestorOrSelf<TypeDeclarationSyntax>()!)!;
        Facts[] reached = [.. Reach(guarded, facts => facts.Sources.Concat(facts.OtherCode))];
        ISymbol[] written = [.. reached.SelectMany(facts => facts.Written).Distinct(SymbolEqualityComparer.Default)];
        bool IsOwn(ISymbol field) => guarded is BlockSyntax && SymbolEqualityComparer.Default.Equals(field.ContainingType, owner);
        IEnumerable<string> inputs = IsEmptyCollection(guarded) ? [] : Reach(guarded, facts => facts.Sources).SelectMany(facts => facts.Inputs);
        return new(
            key,
            TextHash.Of(guarded.DescendantTokens()),
            TextHash.Of(inputs.Distinct().Order(StringComparer.Ordinal)),
            Array.Exists(reached, facts => facts.UsesWorld) || !Array.TrueForAll(written, IsOwn),
            guarded is BlockSyntax ? [.. written.Where(IsOwn).Select(field => field.Name)] : [key],
            [.. reached.SelectMany(facts => facts.Read).Distinct()]);
    }

    /// <summary>A lambda that is only stored does not run. One that is passed to a method may.</summary>
    static bool Runs(SyntaxNode node) =>
        node is not AnonymousFunctionExpressionSyntax || node.Parent?.Parent?.Parent is InvocationExpressionSyntax;

    static bool IsWritten(SyntaxNode use) => use.Parent switch
    {
        MemberAccessExpressionSyntax or ElementAccessExpressionSyntax => IsWritten(use.Parent),
        AssignmentExpressionSyntax assignment => assignment.Left == use,
        InvocationExpressionSyntax { Parent: ArrowExpressionClauseSyntax { Parent: ConstructorDeclarationSyntax } } => true,
        InvocationExpressionSyntax { Parent: ExpressionStatementSyntax or ArrowExpressionClauseSyntax { Parent: MethodDeclarationSyntax { ReturnType: PredefinedTypeSyntax { Keyword.Text: "void" } } } } => true,
        ArgumentSyntax { Parent: TupleExpressionSyntax tuple } => IsWritten(tuple),
        ArgumentSyntax argument => argument.RefKindKeyword.RawKind != 0,
        var other => other?.Kind() is SyntaxKind.PreIncrementExpression or SyntaxKind.PostIncrementExpression
            or SyntaxKind.PreDecrementExpression or SyntaxKind.PostDecrementExpression,
    };

    /// <summary>The value of a field or of a property that stands for one.</summary>
    static IEnumerable<SyntaxNode> InitializerOf(ISymbol symbol) => DeclarationsOf(symbol).SelectMany(source => source.GetAnnotatedNodes(StaticGuards.Part));

    static string MembersOf(ITypeSymbol type) =>
        string.Join(',', type.GetMembers().OfType<IFieldSymbol>().Select(member => $"{member.Name}={member.ConstantValue}"));

    /// <summary>Its capacity is no reason to empty it.</summary>
    bool IsEmptyCollection(SyntaxNode value) => value is BaseObjectCreationExpressionSyntax { Initializer: null }
        && models.Of(value).GetSymbolInfo(value).Symbol is IMethodSymbol { Parameters: [{ Name: "capacity" }, ..] };

    IEnumerable<Facts> Reach(SyntaxNode start, Func<Facts, IEnumerable<SyntaxNode>> next)
    {
        HashSet<SyntaxNode> seen = [start];
        for (var pending = new Stack<SyntaxNode>(seen); pending.TryPop(out SyntaxNode? code);)
        {
            Facts facts = known.TryGetValue(code, out Facts? found) ? found : known[code] = Read(code);
            yield return facts;
            next(facts).Where(seen.Add).ToList().ForEach(pending.Push);
        }
    }

    Facts Read(SyntaxNode code)
    {
        var facts = new Facts();
        facts.Inputs.Add(TextHash.Of(code.DescendantTokens()).ToString(CultureInfo.InvariantCulture));
        foreach (SyntaxNode use in code.DescendantNodesAndSelf(Runs).Where(node => node is SimpleNameSyntax or BaseObjectCreationExpressionSyntax && !node.Span.IsEmpty))
        {
            if (models.Of(use).GetSymbolInfo(use).Symbol is { } symbol)
            {
                Note(facts, symbol, use);
            }
        }
        return facts;
    }

    void Note(Facts facts, ISymbol symbol, SyntaxNode use)
    {
        switch (symbol)
        {
            case IFieldSymbol { HasConstantValue: true } constant:
                // A swap keeps an enum's members by name, so only a cast shows their numbers.
                if (constant.Type.TypeKind != TypeKind.Enum || use.Parent?.Parent is CastExpressionSyntax)
                {
                    facts.Inputs.Add(string.Create(CultureInfo.InvariantCulture, $"{constant.Name}={constant.ConstantValue}"));
                }
                break;
            case ITypeSymbol { TypeKind: TypeKind.Enum } type when use.Parent is TypeOfExpressionSyntax:
                facts.Inputs.Add(MembersOf(type));
                break;
            case IMethodSymbol { ContainingType.SpecialType: SpecialType.System_Enum, TypeArguments: [var type] }:
                facts.Inputs.Add(MembersOf(type));
                break;
            case IMethodSymbol or IPropertySymbol or IEventSymbol when symbol.ContainingAssembly?.Name is { } home
                && (home == "CreatorEngine" || home.StartsWith("CreatorEngine.Modules.", StringComparison.Ordinal)):
                facts.UsesWorld |= symbol.ContainingType is { IsValueType: false } or { Name: "Entity" or "Transform" };
                break;
            case IFieldSymbol or IPropertySymbol or IEventSymbol or IMethodSymbol when SymbolEqualityComparer.Default.Equals(symbol.ContainingAssembly, models.Compilation.Assembly):
                NoteOwn(facts, symbol.OriginalDefinition, use);
                break;
        }
    }

    static void NoteOwn(Facts facts, ISymbol symbol, SyntaxNode use)
    {
        if (symbol is IEventSymbol || IsStored(symbol))
        {
            facts.Read.Add($"{Outliner.FullNameOf(symbol.ContainingType)}.{symbol.Name}");
            facts.Written.AddRange(symbol.IsStatic && IsWritten(use) ? [symbol] : []);
            facts.Sources.AddRange(symbol is IFieldSymbol { IsReadOnly: true } or IPropertySymbol { IsReadOnly: true } && !IsWritten(use) ? InitializerOf(symbol) : []);
        }
        else if (symbol is IMethodSymbol { MethodKind: MethodKind.Constructor })
        {
            // Objects are carried into their edited class, so an edit there is no reason to make them again.
            facts.OtherCode.AddRange(DeclarationsOf(symbol).OfType<ConstructorDeclarationSyntax>());
            facts.OtherCode.AddRange(symbol.ContainingType.GetMembers().Where(member => !member.IsStatic).SelectMany(DeclarationsOf)
                .SelectMany(member => member.ChildNodes().OfType<EqualsValueClauseSyntax>()));
        }
        else if (symbol is IPropertySymbol || (use.Parent is MemberAccessExpressionSyntax or MemberBindingExpressionSyntax ? use.Parent : use).Parent is InvocationExpressionSyntax
            || use.Ancestors().OfType<ArgumentSyntax>().FirstOrDefault()?.Parent?.Parent is InvocationExpressionSyntax { Expression.Span.IsEmpty: false })
        {
            facts.Sources.AddRange(DeclarationsOf(symbol));
        }
    }

    /// <summary>What one piece of code does itself.</summary>
    sealed class Facts
    {
        public List<string> Inputs { get; } = [];

        /// <summary>The code that its value comes from.</summary>
        public List<SyntaxNode> Sources { get; } = [];

        /// <summary>The rest of the code that it runs.</summary>
        public List<SyntaxNode> OtherCode { get; } = [];

        public List<string> Read { get; } = [];

        /// <summary>Static fields only.</summary>
        public List<ISymbol> Written { get; } = [];

        public bool UsesWorld { get; set; }
    }
}
