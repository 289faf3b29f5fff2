using Microsoft.CodeAnalysis;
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
        ILookup<string, string> before = Declarations(edit.Old), after = Declarations(edit.New);
        List<string> changes =
        [
            .. after.Where(member => !before.Contains(member.Key)).Select(member => $"{member.Key} was added"),
            .. before.Where(member => !after.Contains(member.Key)).Select(member => $"{member.Key} was removed"),
            .. after.Where(member => before.Contains(member.Key) && !member.SequenceEqual(before[member.Key]))
                .Select(member => $"the declaration of {member.Key} changed"),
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

    private static ILookup<string, string> Declarations(ScriptFile file) => file.Tree.GetRoot()
        .DescendantNodes(node => !Bodies.IsBody(node))
        .Where(node => OwnName(node) is not null)
        .ToLookup(NameOf, Outline);

    private static string Outline(SyntaxNode member)
    {
        bool IsOwnPart(SyntaxNode node) => node == member || (!Bodies.IsBody(node) && node is not MemberDeclarationSyntax);
        return string.Join(' ', Bodies.TextOf(member.DescendantTokens(IsOwnPart)).Where(text => text is not (";" or ",")));
    }

    private static string? OwnName(SyntaxNode node) => node switch
    {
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
