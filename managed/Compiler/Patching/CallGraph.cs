using System.Runtime.CompilerServices;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Patching;

/// <summary>Where code starts that a patch alone does not bring up to date.</summary>
internal enum Origin
{
    /// <summary>The initializer of a <c>static readonly</c> field, or a static constructor.</summary>
    StaticValue,

    /// <summary>What hashes or orders the keys of a table.</summary>
    KeyOrder,

    /// <summary>What is handed to another thread.</summary>
    Thread,
}

/// <summary>Tells which members some code may call. It goes by names alone, which needs no binding and errs towards yes.</summary>
internal sealed class CallGraph(ScriptFile[] files)
{
    static readonly ConditionalWeakTable<SyntaxTree, Index> Indices = [];

    readonly Dictionary<Origin, HashSet<string>> reached = [];

    /// <param name="Mentions">By the key of a member: the keys that it mentions.</param>
    /// <param name="Starts">The keys that the code of each origin mentions.</param>
    sealed record Index(ILookup<string, string> Mentions, ILookup<Origin, string> Starts);

    public bool Reaches(Origin origin, SyntaxNode body) =>
        KeyOf(body.FirstAncestorOrSelf<MemberDeclarationSyntax>()!) is { } key && Reached(origin).Contains(key);

    /// <summary>What the arguments of a call or a <c>new</c> are for, if it is one of the origins.</summary>
    public static Origin? OriginOfArguments(SyntaxNode call) => call switch
    {
        _ when Threads.AreStartedBy(call) => Origin.Thread,
        InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax method } when (Names.Of(method.Expression), Names.Of(method)) is ("Comparer" or "EqualityComparer", "Create") =>
            Origin.KeyOrder,
        BaseObjectCreationExpressionSyntax creation when Names.OfType(creation).EndsWith("Comparer", StringComparison.Ordinal) => Origin.KeyOrder,
        _ => null,
    };

    HashSet<string> Reached(Origin origin)
    {
        if (!reached.TryGetValue(origin, out HashSet<string>? keys))
        {
            Index[] indices = [.. files.Select(file => Indices.GetValue(file.Tree, IndexOf))];
            reached[origin] = keys = [.. indices.SelectMany(index => index.Starts[origin])];
            for (var pending = new Stack<string>(keys); pending.TryPop(out string? key);)
            {
                indices.SelectMany(index => index.Mentions[key]).Where(keys.Add).ToList().ForEach(pending.Push);
            }
        }
        return keys;
    }

    static Index IndexOf(SyntaxTree tree)
    {
        List<MemberDeclarationSyntax> members = [.. tree.GetRoot()
            .DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax or TypeDeclarationSyntax)
            .OfType<MemberDeclarationSyntax>().Where(member => member.Parent is TypeDeclarationSyntax && member is not BaseTypeDeclarationSyntax)];
        IEnumerable<(string Key, string Mention)> mentions =
            from member in members
            let key = KeyOf(member)
            where key is not null
            from mention in MentionsIn(member)
            select (key, mention);
        return new(
            mentions.ToLookup(each => each.Key, each => each.Mention),
            members.SelectMany(StartsIn).ToLookup(each => each.Origin, each => each.Key));
    }

    static IEnumerable<(Origin Origin, string Key)> StartsIn(MemberDeclarationSyntax member)
    {
        IEnumerable<(Origin, string)> own = member switch
        {
            MethodDeclarationSyntax { Identifier.ValueText: "GetHashCode" or "Equals" or "Compare" or "CompareTo" } method =>
                [(Origin.KeyOrder, method.Identifier.ValueText)],
            _ when member.Modifiers.Any(SyntaxKind.StaticKeyword) && IsSetOnce(member) => MentionsIn(member).Select(key => (Origin.StaticValue, key)),
            _ => [],
        };
        return own.Concat(
            from arguments in member.DescendantNodes().OfType<ArgumentListSyntax>()
            let origin = OriginOfArguments(arguments.Parent!)
            where origin is not null
            from name in arguments.DescendantNodes().OfType<SimpleNameSyntax>()
            select (origin.Value, name.Identifier.ValueText));
    }

    static bool IsSetOnce(MemberDeclarationSyntax member) => member switch
    {
        FieldDeclarationSyntax => member.Modifiers.Any(SyntaxKind.ReadOnlyKeyword),
        PropertyDeclarationSyntax property => property is { Initializer: not null, AccessorList.Accessors.Count: 1 },
        _ => member is ConstructorDeclarationSyntax,
    };

    /// <summary>
    /// An operator or an indexer is called without a name, so it goes by that of its type. A constructor has no key:
    /// no reload makes an object again because its constructor changed.
    /// </summary>
    static string? KeyOf(MemberDeclarationSyntax member) => member switch
    {
        MethodDeclarationSyntax method => method.Identifier.ValueText,
        PropertyDeclarationSyntax property => property.Identifier.ValueText,
        OperatorDeclarationSyntax or ConversionOperatorDeclarationSyntax or IndexerDeclarationSyntax => ((TypeDeclarationSyntax)member.Parent!).Identifier.ValueText,
        _ => null,
    };

    /// <summary>A lambda that is only stored does not run.</summary>
    static IEnumerable<string> MentionsIn(MemberDeclarationSyntax member) => member
        .DescendantNodes(node => node is not AnonymousFunctionExpressionSyntax || node.Parent?.Parent?.Parent is InvocationExpressionSyntax)
        .OfType<SimpleNameSyntax>().Select(name => name.Identifier.ValueText).Distinct();
}
