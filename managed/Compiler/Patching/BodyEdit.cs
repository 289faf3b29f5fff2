using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;

namespace CreatorEngine.Compiler.Patching;

/// <summary>
/// Two versions of one method's body. The old one may have left delegates and suspended calls behind, which will run
/// the new code on their old data; a patch is made only if that data is all that the new code needs.
/// </summary>
internal sealed class BodyEdit(SyntaxNode oldBody, SyntaxNode newBody, SemanticModel oldModel, SemanticModel newModel)
{
    BodyMatch? match;

    /// <summary>Whether what the compiler makes for the body may be part of a generic type.</summary>
    public bool IsInGenericCode =>
        Bodies.MethodOf(newBody, newModel) is { IsGenericMethod: true } or { ContainingType.IsGenericType: true }
        || newBody.DescendantNodes().OfType<TypeParameterListSyntax>().Any();

    BodyMatch Match => match ??= new BodyMatch(oldBody.Parent!, newBody.Parent!);

    string Name => ShapeChanges.NameOf(newBody);

    /// <exception cref="NeedsSwapException">A patch is not certain to be right.</exception>
    public SemanticEdit ToSemanticEdit()
    {
        IMethodSymbol before = Bodies.MethodOf(oldBody, oldModel), after = Bodies.MethodOf(newBody, newModel);
        CheckShape(before);
        // The next patch would not know how its states are numbered.
        Require(
            newBody.DescendantNodes().Where(Bodies.IsResumableClosure).All(closure => Match.OldOf(closure) is not null),
            $"{Name} gained an async or iterator function");
        List<SyntaxNode> closures = [.. oldBody.Parent!.DescendantNodes().Where(Bodies.IsClosure)];
        if (closures.Count == 0 && !before.IsAsync && !before.IsIterator)
        {
            return new(SemanticEditKind.Update, before, after);
        }
        Require(AllHavePartners(Bodies.IsClosure), $"a lambda of {Name} was removed or moved");
        Require(closures.TrueForAll(KeepsSignature), $"a lambda of {Name} has another signature");
        Require(closures.TrueForAll(KeepsCaptures), $"a lambda of {Name} captures other variables");
        Require(AllHavePartners(Bodies.IsSuspension), $"an await or yield of {Name} was removed or moved");
        Require(oldBody.DescendantNodes().Where(Bodies.IsSuspension).All(CanResume), $"a waiting call of {Name} would lack a value");
        Require(
            newBody.DescendantNodes().Where(Bodies.IsClosure).All(FindsItsCaptures),
            $"a new lambda of {Name} captures variables of calls under way");
        return new(SemanticEditKind.Update, before, after, Match.OldOf);
    }

    static void Require(bool condition, string reason)
    {
        if (!condition)
        {
            throw new NeedsSwapException(reason);
        }
    }

    /// <summary>Some edits of a body add a field, or concern code that has already run for good.</summary>
    void CheckShape(IMethodSymbol method)
    {
        static bool UsesField(SyntaxNode body) => body.DescendantNodes().OfType<FieldExpressionSyntax>().Any();
        Require(method.MethodKind != MethodKind.StaticConstructor, $"the static constructor of {method.ContainingType.Name} changed");
        Require(!oldBody.Ancestors().Any(outer => outer is ExtensionBlockDeclarationSyntax), $"{Name} is in an extension block");
        Require(Bodies.IsIterator(oldBody) == Bodies.IsIterator(newBody), $"{Name} became an iterator, or ceased to be one");
        Require(UsesField(oldBody) == UsesField(newBody), $"the backing field of {Name} came or went");
        Require(
            PrimaryParameters(method.ContainingType, oldBody, oldModel).SetEquals(PrimaryParameters(method.ContainingType, newBody, newModel)),
            $"{Name} uses other parameters of the primary constructor");
        Require(
            method.MethodKind != MethodKind.Constructor || !HasLambdaInInitializer(method.ContainingType),
            $"a constructor of {method.ContainingType.Name} changed, whose initializers have lambdas");
    }

    static IEnumerable<TypeDeclarationSyntax> PartsOf(INamedTypeSymbol type) =>
        type.DeclaringSyntaxReferences.Select(part => part.GetSyntax()).OfType<TypeDeclarationSyntax>();

    /// <summary>Those that a body uses, and which the type must therefore keep in fields.</summary>
    static HashSet<string> PrimaryParameters(INamedTypeSymbol type, SyntaxNode body, SemanticModel model)
    {
        HashSet<string> names = [.. PartsOf(type).SelectMany(part => part.ParameterList?.Parameters ?? []).Select(parameter => parameter.Identifier.Text)];
        static bool IsNameOf(SyntaxNode node) => node is InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } };
        bool IsParameter(IdentifierNameSyntax use) =>
            use.Parent is not NameColonSyntax
            && model.GetSymbolInfo(use).Symbol is IParameterSymbol parameter && DeclarationOf(parameter)?.Parent?.Parent is TypeDeclarationSyntax;
        return [.. body.DescendantNodes(node => !IsNameOf(node)).OfType<IdentifierNameSyntax>()
            .Where(use => names.Contains(use.Identifier.Text) && IsParameter(use)).Select(use => use.Identifier.Text)];
    }

    static bool HasLambdaInInitializer(INamedTypeSymbol type) =>
        PartsOf(type).SelectMany(part => part.DescendantNodes(node => !Bodies.IsBody(node))).Any(Bodies.IsClosure);

    /// <summary>Unless there are as many as before, in the same order, only unchanged ones can be told apart.</summary>
    bool AllHavePartners(Func<SyntaxNode, bool> isOfInterest)
    {
        List<SyntaxNode> olds = [.. oldBody.DescendantNodes().Where(isOfInterest)];
        return olds.Select(Match.NewOf).SequenceEqual(newBody.DescendantNodes().Where(isOfInterest))
            || olds.TrueForAll(old => Match.NewOf(old) is { } partner && Bodies.AreSame(old, partner));
    }

    static string Describe(ITypeSymbol? type) => type?.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat) ?? "";

    static string Signature(SyntaxNode closure, SemanticModel model)
    {
        ISymbol? symbol = closure is LocalFunctionStatementSyntax ? model.GetDeclaredSymbol(closure) : model.GetSymbolInfo(closure).Symbol;
        if (symbol is not IMethodSymbol method)
        {
            return string.Join(' ', Bodies.TextOf(closure.DescendantTokens()));
        }
        IEnumerable<string> parameters = method.Parameters.Select(parameter => $"{parameter.RefKind} {Describe(parameter.Type)}");
        IEnumerable<SyntaxToken> constraints = closure.ChildNodes().OfType<TypeParameterConstraintClauseSyntax>().SelectMany(clause => clause.DescendantTokens());
        return $"{string.Join(' ', Bodies.TextOf(constraints))} {method.IsStatic} {method.IsAsync} {Bodies.IsIterator(closure)} {method.RefKind} {Describe(method.ReturnType)} "
            + $"{method.Name}`{method.Arity}({string.Join(',', parameters)}) as {Describe(model.GetTypeInfo(closure).ConvertedType)}";
    }

    bool KeepsSignature(SyntaxNode old) => Signature(old, oldModel) == Signature(Match.NewOf(old)!, newModel);

    /// <summary>The variables from outside that a closure uses.</summary>
    static List<ISymbol> Captures(SyntaxNode closure, SemanticModel model)
    {
        DataFlowAnalysis flow = model.AnalyzeDataFlow(closure);
        return [.. flow.CapturedInside.Except(flow.VariablesDeclared, SymbolEqualityComparer.Default)];
    }

    bool KeepsCaptures(SyntaxNode old)
    {
        List<ISymbol> before = Captures(old, oldModel), after = Captures(Match.NewOf(old)!, newModel);
        return before.Count == after.Count && after.TrueForAll(variable => before.Exists(other => IsSameVariable(other, variable)));
    }

    /// <summary>A new lambda is safe where the code around it always runs from its start.</summary>
    bool FindsItsCaptures(SyntaxNode closure)
    {
        bool mayBeUnderWay = oldBody.DescendantNodes().Any(Bodies.IsSuspension)
            || closure.Ancestors().Any(outer => Bodies.IsClosure(outer) && Match.OldOf(outer) is not null);
        if (Match.OldOf(closure) is not null || !mayBeUnderWay)
        {
            return true;
        }
        // Alone, a lambda that captures only `this` becomes a plain method; beside others it may join their closure.
        bool isAlone = !oldBody.DescendantNodes().Any(Bodies.IsClosure);
        return Captures(closure, newModel).TrueForAll(variable => isAlone && variable is IParameterSymbol { IsThis: true });
    }

    static ITypeSymbol? TypeOf(ISymbol variable) => (variable as ILocalSymbol)?.Type ?? (variable as IParameterSymbol)?.Type;

    static SyntaxNode? DeclarationOf(ISymbol variable) => variable.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();

    bool IsSameVariable(ISymbol old, ISymbol @new) =>
        old.Name == @new.Name
        && Describe(TypeOf(old)) == Describe(TypeOf(@new))
        && (DeclarationOf(@new) is not { } declaration || !newBody.Contains(declaration) || Match.OldOf(declaration) == DeclarationOf(old));

    bool CanResume(SyntaxNode old)
    {
        SyntaxNode @new = Match.NewOf(old)!;
        return Describe(AwaitedType(old, oldModel)) == Describe(AwaitedType(@new, newModel))
            && KeepsHiddenValues(old, @new)
            && KeepsLocals(old, @new);
    }

    static ITypeSymbol? AwaitedType(SyntaxNode suspension, SemanticModel model) =>
        suspension is AwaitExpressionSyntax wait ? model.GetTypeInfo(wait.Expression).Type : null;

    bool KeepsHiddenValues(SyntaxNode old, SyntaxNode @new) => HiddenValues(old, oldBody).SequenceEqual(HiddenValues(@new, newBody));

    /// <summary>
    /// The code whose results a suspended call holds without a name: operands before the await, the enumerators of
    /// the loops around it, and what it must dispose.
    /// </summary>
    static IEnumerable<string> HiddenValues(SyntaxNode suspension, SyntaxNode body)
    {
        IEnumerable<SyntaxNode> around = suspension.AncestorsAndSelf().TakeWhile(node => node != body.Parent && !Bodies.IsClosure(node));
        return around.SelectMany(IEnumerable<SyntaxNode> (node) => node switch
        {
            FinallyClauseSyntax or CatchClauseSyntax => WaysOut(node.Parent!),
            CommonForEachStatementSyntax loop => [loop.Expression],
            UsingStatementSyntax block => block.ChildNodes().Where(part => part != block.Statement),
            BlockSyntax block => block.Statements.OfType<LocalDeclarationStatementSyntax>()
                .Where(local => local.UsingKeyword != default && local.SpanStart <= suspension.SpanStart),
            TryStatementSyntax { Finally: not null } block when suspension is YieldStatementSyntax => [SyntaxFactory.FinallyClause()],
            ExpressionSyntax when node != suspension => [node],
            _ => [],
        }).Concat(suspension switch
        {
            UsingStatementSyntax or CommonForEachStatementSyntax => WaysOut(suspension),
            LocalDeclarationStatementSyntax => WaysOut(suspension.Parent!),
            _ => [],
        }).SelectMany(node => Bodies.TextOf(node.DescendantTokens().Where(token => !IsAwaitedBy(suspension, token))));
    }

    /// <summary>A call that waits while it leaves a statement remembers by number which way it was leaving.</summary>
    static IEnumerable<SyntaxNode> WaysOut(SyntaxNode statement) => statement.DescendantNodes().Where(node =>
        node is ReturnStatementSyntax or BreakStatementSyntax or ContinueStatementSyntax or GotoStatementSyntax or CatchDeclarationSyntax
        || node.IsKind(SyntaxKind.YieldBreakStatement));

    static bool IsAwaitedBy(SyntaxNode suspension, SyntaxToken token) =>
        suspension is AwaitExpressionSyntax && token.SyntaxTree == suspension.SyntaxTree && suspension.Span.Contains(token.Span);

    /// <summary>Each local that the new code sets before the suspension, and uses after it, was set in the old code too.</summary>
    bool KeepsLocals(SyntaxNode old, SyntaxNode @new)
    {
        List<ISymbol> saved = [.. SetBefore(old, oldModel)];
        return SetBefore(@new, newModel).OfType<ILocalSymbol>()
            .All(local => saved.Any(other => IsSameVariable(other, local)) || !IsUsedAfter(local, @new));
    }

    /// <summary>What is set inside an awaited or yielded expression is set before the wait too.</summary>
    static IEnumerable<ISymbol> SetBefore(SyntaxNode suspension, SemanticModel model)
    {
        DataFlowAnalysis flow = model.AnalyzeDataFlow(suspension);
        return suspension is AwaitExpressionSyntax or YieldStatementSyntax
            ? flow.DefinitelyAssignedOnEntry.Concat(flow.WrittenInside)
            : flow.DefinitelyAssignedOnEntry;
    }

    static bool IsUsedAfter(ILocalSymbol local, SyntaxNode suspension)
    {
        SyntaxNode declaration = DeclarationOf(local)!;
        // A variable that an expression declares lives on after it.
        SyntaxNode scope = declaration.Ancestors().First(node => node.Contains(suspension) && (node is BlockSyntax || Bodies.IsBody(node)));
        if (scope.DescendantNodes().Any(node => node is GotoStatementSyntax or LocalFunctionStatementSyntax))
        {
            return true;
        }
        // A loop comes back to what stands before the suspension.
        SyntaxNode? loop = suspension.AncestorsAndSelf().LastOrDefault(node => IsLoop(node) && scope.Contains(node));
        return scope.DescendantNodes().OfType<IdentifierNameSyntax>()
            .Any(use => use.Identifier.ValueText == local.Name && use.SpanStart >= (loop?.SpanStart ?? suspension.Span.End));
    }

    static bool IsLoop(SyntaxNode node) =>
        node is ForStatementSyntax or CommonForEachStatementSyntax or WhileStatementSyntax or DoStatementSyntax;
}
