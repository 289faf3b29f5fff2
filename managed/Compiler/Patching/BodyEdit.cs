using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;
using static CreatorEngine.Compiler.Patching.NeedsSwapException;

namespace CreatorEngine.Compiler.Patching;

/// <summary>The kinds of edit that are patched. Any other is swapped.</summary>
internal enum EditKind
{
    /// <summary>Neither version has a lambda or a wait, so no call leaves anything of the body behind.</summary>
    Plain,

    /// <summary>The old version is plain, and the new one has local functions, or lambdas that only search or sort a collection.</summary>
    FirstLambdas,

    /// <summary>Both have the same lambdas and waits, as <see cref="LambdaProof"/> and <see cref="WaitProof"/> show.</summary>
    SameStructure,
}

/// <summary>
/// Two versions of one method's body. The old one may have left delegates and waiting calls behind, which a patch
/// makes run the new code on their old data.
/// </summary>
internal sealed class BodyEdit(Body old, Body @new)
{
    public Body Old => old;

    public Body New => @new;

    public string Name => ShapeChanges.NameOf(@new.Syntax);

    public EditKind Kind { get; } =
        old.Closures.Count > 0 || old.Method.IsAsync || old.Method.IsIterator ? EditKind.SameStructure
        : @new.Closures.Count > 0 ? EditKind.FirstLambdas
        : EditKind.Plain;

    /// <exception cref="NeedsSwapException">The edit is not proven to be of its <see cref="Kind"/>.</exception>
    public SemanticEdit Prove()
    {
        RequireSameDeclarations(old.Method);
        if (Kind == EditKind.FirstLambdas)
        {
            // The next patch would not know how its states are numbered.
            Require(!@new.Closures.Exists(Bodies.IsResumableClosure), $"{Name} gained an async or iterator function");
            // A later swap knows only the lambdas of the whole build.
            Require(@new.Closures.TrueForAll(IsOnlyCalled), $"{Name} gained a lambda that may be stored");
            // The runtime accepts a new method of a generic type, and crashes when it is called.
            Require(!@new.IsInGenericCode, $"{Name} is generic code, and gained a lambda");
        }
        if (Kind != EditKind.SameStructure)
        {
            return new(SemanticEditKind.Update, old.Method, @new.Method);
        }

        var match = new BodyMatch(old.Syntax.Parent!, @new.Syntax.Parent!);
        LambdaProof lambdas = new(this, match);
        WaitProof waits = new(this, match);
        lambdas.PairOff();
        waits.PairOff();
        match.PairTheRest();
        lambdas.RequireSameData();
        waits.RequireSameData();
        return new(SemanticEditKind.Update, old.Method, @new.Method, match.OldOf);
    }

    bool IsOnlyCalled(SyntaxNode closure) => closure switch
    {
        LocalFunctionStatementSyntax function => @new.Syntax.DescendantNodes().OfType<SimpleNameSyntax>()
            .All(use => use.Identifier.Text != function.Identifier.Text || use.Parent is InvocationExpressionSyntax),
        { Parent.Parent.Parent: InvocationExpressionSyntax call } =>
            @new.Model.GetSymbolInfo(call).Symbol is IMethodSymbol method
            && method.ContainingType.OriginalDefinition.ToDisplayString() is "System.Linq.Enumerable" or "System.Array" or "System.Collections.Generic.List<T>"
            && method.OriginalDefinition.Parameters.Any(parameter => parameter.Type.TypeKind == TypeKind.Delegate),
        _ => closure is QueryExpressionSyntax,
    };

    /// <summary>Some edits of a body add a field, or concern code that has already run for good.</summary>
    void RequireSameDeclarations(IMethodSymbol method)
    {
        static bool UsesField(Body body) => body.Syntax.DescendantNodes().OfType<FieldExpressionSyntax>().Any();
        Require(method.MethodKind != MethodKind.StaticConstructor, $"the static constructor of {method.ContainingType.Name} changed");
        Require(!old.Syntax.Ancestors().Any(outer => outer is ExtensionBlockDeclarationSyntax), $"{Name} is in an extension block");
        Require(Bodies.IsIterator(old.Syntax) == Bodies.IsIterator(@new.Syntax), $"{Name} became an iterator, or ceased to be one");
        Require(UsesField(old) == UsesField(@new), $"the backing field of {Name} came or went");
        Require(PrimaryParameters(old).SetEquals(PrimaryParameters(@new)), $"{Name} uses other parameters of the primary constructor");
        Require(
            method.MethodKind != MethodKind.Constructor || !HasLambdaInInitializer(method.ContainingType),
            $"a constructor of {method.ContainingType.Name} changed, whose initializers have lambdas");
    }

    /// <summary>Those that a body uses, and which the type must therefore keep in fields.</summary>
    static HashSet<string> PrimaryParameters(Body body)
    {
        HashSet<string> names = [.. Bodies.PartsOf(body.Method.ContainingType)
            .SelectMany(part => part.ParameterList?.Parameters ?? []).Select(parameter => parameter.Identifier.ValueText)];
        static bool IsNameOf(SyntaxNode node) => node is InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } };
        bool IsParameter(IdentifierNameSyntax use) =>
            use.Parent is not NameColonSyntax
            && body.Model.GetSymbolInfo(use).Symbol is IParameterSymbol parameter
            && Symbols.DeclarationOf(parameter)?.Parent?.Parent is TypeDeclarationSyntax;
        return [.. body.Syntax.DescendantNodes(node => !IsNameOf(node)).OfType<IdentifierNameSyntax>()
            .Where(use => names.Contains(use.Identifier.ValueText) && IsParameter(use)).Select(use => use.Identifier.ValueText)];
    }

    static bool HasLambdaInInitializer(INamedTypeSymbol type) =>
        Bodies.PartsOf(type).SelectMany(part => part.DescendantNodes(node => !Bodies.IsBody(node))).Any(Bodies.IsClosure);
}
