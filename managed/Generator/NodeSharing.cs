using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace CreatorEngine.Generator;

/// <summary>
/// Finds the tree nodes of which no code can tell one object from another, so that agents may share one. It reads
/// method bodies, and so finds none in unoptimised code, where a patch could change the answer.
/// </summary>
internal static class NodeSharing
{
    /// <summary>The engine's members that keep nothing of the object, and read only its entity and its place in a tree.</summary>
    static readonly HashSet<string> AgentMembers =
    [
        "Entity", "Transform", "IsAlive", "Name", "ChildCount", "IsChildRunning", "HasComponent", "TryGetComponent",
        "GetComponent", "GetComponents", "GetComponentInChildren", "GetComponentsInChildren", "GetComponentInParent",
    ];

    /// <summary>Those that read nothing of it.</summary>
    static readonly HashSet<string> PlainMembers = ["OnStart", "Tick", "ConditionCheck", "OnChildReturned", "OnAbort", nameof(GetType)];

    /// <summary>As <c>CreatorEngine.Generated.NodeNeeds</c>.</summary>
    public enum Needs { Nothing, Agent, Object }

    /// <param name="lineage">The class, and its bases below the engine's.</param>
    public static Needs Of(List<INamedTypeSymbol> lineage, Compilation compilation)
    {
        if (compilation.Options.OptimizationLevel != OptimizationLevel.Release || !lineage.TrueForAll(level => level.GetMembers().All(HoldsNothing)))
        {
            return Needs.Object;
        }
        return lineage.Max(level => OfCode(level, compilation));
    }

    static bool HoldsNothing(ISymbol member) => member switch
    {
        IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor or MethodKind.Destructor } => member.IsImplicitlyDeclared,
        { IsStatic: true } => true,
        IFieldSymbol field => BoundField.FlowOf(field.Type) is not null
            && field.DeclaringSyntaxReferences is [var only] && only.GetSyntax() is VariableDeclaratorSyntax { Initializer: null },
        IMethodSymbol method => !method.IsAsync && !method.IsIterator && !method.IsExtern && method.Name is not ("OnReloaded" or "OnRestored"),
        _ => member is not IEventSymbol,
    };

    /// <summary>Another generator may add to a partial class, unseen by this one.</summary>
    static Needs OfCode(INamedTypeSymbol level, Compilation compilation)
    {
        if (level.DeclaringSyntaxReferences is not [var reference] || !compilation.ContainsSyntaxTree(reference.SyntaxTree)
            || reference.GetSyntax() is not ClassDeclarationSyntax declaration || declaration.Modifiers.Any(SyntaxKind.PartialKeyword))
        {
            return Needs.Object;
        }
        SemanticModel model = compilation.GetSemanticModel(declaration.SyntaxTree);
        return declaration.Members.Where(member => member is not BaseTypeDeclarationSyntax && !member.Modifiers.Any(SyntaxKind.StaticKeyword))
            .SelectMany(member => member.DescendantNodes(node => !IsBody(node)).Where(IsBody))
            .SelectMany(body => model.GetOperation(body) is { } code
                ? code.Descendants().Select(each => OfUse(each, compilation))
                : [Needs.Object])
            .DefaultIfEmpty().Max();
    }

    static bool IsBody(SyntaxNode node) => node is BlockSyntax or ArrowExpressionClauseSyntax;

    static Needs OfUse(IOperation operation, Compilation compilation) => operation switch
    {
        IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance } self => OfSelf(self),
        IParameterReferenceOperation { Type.Name: "BlackBoard" } board when MayKeep(board, compilation, []) => Needs.Agent,
        _ => Needs.Nothing,
    };

    /// <summary>A blackboard that is only read and written, here and in helpers, can be one that all agents borrow.</summary>
    static bool MayKeep(IParameterReferenceOperation board, Compilation compilation, List<IParameterSymbol> seen)
    {
        if (IsCaptured(board) || board.Parent is not IArgumentOperation { Parent: IInvocationOperation, Parameter.OriginalDefinition: var given })
        {
            return IsCaptured(board) || !Code.IsEngine(MemberCalledOn(board));
        }
        if (seen.Contains(given, SymbolEqualityComparer.Default))
        {
            return false;
        }
        seen.Add(given);
        return given.RefKind != RefKind.None
            || given.ContainingSymbol is not IMethodSymbol { IsVirtual: false, IsOverride: false, IsAsync: false, IsIterator: false, DeclaringSyntaxReferences: [var helper] }
            || !compilation.ContainsSyntaxTree(helper.SyntaxTree)
            || compilation.GetSemanticModel(helper.SyntaxTree).GetOperation(helper.GetSyntax()) is not IMethodBodyOperation body
            || body.Descendants().OfType<IParameterReferenceOperation>()
                .Any(use => SymbolEqualityComparer.Default.Equals(use.Parameter, given) && MayKeep(use, compilation, seen));
    }

    static Needs OfSelf(IInstanceReferenceOperation self)
    {
        if (self.Parent is IFieldReferenceOperation port)
        {
            // A copy of a port would hold the object.
            return !IsCaptured(self) && Code.IsEngine(MemberCalledOn(port)) ? Needs.Agent : Needs.Object;
        }
        return MemberCalledOn(self) switch
        {
            _ when IsCaptured(self) => Needs.Object,
            null => Needs.Object,
            { DeclaringSyntaxReferences.IsEmpty: false } own when !Code.IsEngine(own) => Needs.Nothing,
            var known => PlainMembers.Contains(known.Name) ? Needs.Nothing : AgentMembers.Contains(known.Name) ? Needs.Agent : Needs.Object,
        };
    }

    static ISymbol? MemberCalledOn(IOperation receiver) => receiver.Parent switch
    {
        IInvocationOperation call when call.Instance == receiver => call.TargetMethod,
        IPropertyReferenceOperation read when read.Instance == receiver => read.Property,
        _ => null,
    };

    static bool IsCaptured(IOperation operation) =>
        operation.Parent is { } outer && (outer is IAnonymousFunctionOperation or ILocalFunctionOperation || IsCaptured(outer));
}
