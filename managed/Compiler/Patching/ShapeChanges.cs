using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Patching;

/// <summary>Says in a few words what changed outside method bodies.</summary>
internal static class ShapeChanges
{
    /// <summary>Null if both have the same paths.</summary>
    public static string? OfFileList(ScriptFile[] before, ScriptFile[] after)
    {
        static string PathOf(ScriptFile file) => file.Source.Path;
        List<string> changes =
        [
            .. after.ExceptBy(before.Select(PathOf), PathOf).Select(file => $"{file.Name} was added"),
            .. before.ExceptBy(after.Select(PathOf), PathOf).Select(file => $"{file.Name} was removed"),
        ];
        return changes.Count == 0 ? null : Summarise(changes);
    }

    public static string Of(FileEdit edit)
    {
        ILookup<string, SyntaxNode> before = Declarations(edit.Old), after = Declarations(edit.New);
        List<string> changes =
        [
            .. after.Where(member => !before.Contains(member.Key)).Select(member => $"{member.Key} was added"),
            .. before.Where(member => !after.Contains(member.Key)).Select(member => $"{member.Key} was removed"),
            .. after.Where(member => before.Contains(member.Key)).Select(member => Change(member.Key, before[member.Key], member)).OfType<string>(),
        ];
        return changes.Count == 0 ? $"{edit.New.Name} changed outside its method bodies" : Summarise(changes);
    }

    public static string Summarise(IReadOnlyList<string> items) => items.Count switch
    {
        1 => items[0],
        2 => $"{items[0]} and {items[1]}",
        _ => $"{items[0]}, {items[1]} and {items.Count - 2} more",
    };

    /// <summary>The name of a member, after that of its type.</summary>
    public static string NameOf(SyntaxNode node) =>
        string.Join('.', node.AncestorsAndSelf().Select(OwnName).OfType<string>().Take(2).Reverse());

    static ILookup<string, SyntaxNode> Declarations(ScriptFile file) => file.Tree.GetRoot()
        .DescendantNodes(node => !Bodies.IsBody(node))
        .Where(node => OwnName(node) is not null)
        .ToLookup(NameOf);

    /// <summary>Null if nothing changed but bodies. Whoever edits an initializer may expect more than a swap gives.</summary>
    static string? Change(string name, IEnumerable<SyntaxNode> before, IEnumerable<SyntaxNode> after)
    {
        bool Differ(Func<SyntaxNode, bool> isLeftOut) =>
            !before.SelectMany(member => Outline(member, isLeftOut)).SequenceEqual(after.SelectMany(member => Outline(member, isLeftOut)));
        if (!Differ(Bodies.IsBody))
        {
            return null;
        }
        return Differ(node => Bodies.IsBody(node) || IsInitializer(node))
            ? $"the declaration of {name} changed"
            : $"the initializer of {name} changed (a field keeps its value, unless it is static readonly)";
    }

    static bool IsInitializer(SyntaxNode node) => node is EqualsValueClauseSyntax && node.Parent switch
    {
        PropertyDeclarationSyntax => true,
        VariableDeclaratorSyntax { Parent.Parent: BaseFieldDeclarationSyntax field } => !field.Modifiers.Any(SyntaxKind.ConstKeyword),
        _ => false,
    };

    static IEnumerable<string> Outline(SyntaxNode member, Func<SyntaxNode, bool> isLeftOut) =>
        Bodies.TextOf(member.DescendantTokens(node => node == member || !(isLeftOut(node) || node is MemberDeclarationSyntax)))
            .Where(text => text is not (";" or ","));

    static string? OwnName(SyntaxNode node) => node switch
    {
        ExtensionBlockDeclarationSyntax => "extension",
        BaseTypeDeclarationSyntax type => type.Identifier.Text,
        DelegateDeclarationSyntax type => type.Identifier.Text,
        BaseFieldDeclarationSyntax field => field.Declaration.Variables[0].Identifier.Text,
        EnumMemberDeclarationSyntax member => member.Identifier.Text,
        MethodDeclarationSyntax method => method.Identifier.Text,
        ConstructorDeclarationSyntax constructor => constructor.Identifier.Text,
        PropertyDeclarationSyntax property => property.Identifier.Text,
        EventDeclarationSyntax @event => @event.Identifier.Text,
        IndexerDeclarationSyntax => "this[]",
        OperatorDeclarationSyntax @operator => $"operator {@operator.OperatorToken.Text}",
        _ => null,
    };
}
