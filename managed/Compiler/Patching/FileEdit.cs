using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace CreatorEngine.Compiler.Patching;

/// <summary>Two versions of one script.</summary>
internal sealed class FileEdit(ScriptFile old, ScriptFile @new)
{
    readonly List<(SyntaxNode Old, SyntaxNode New)> changedBodies = [];
    readonly List<TextMove> moves = [];

    public ScriptFile Old => old;

    public ScriptFile New => @new;

    /// <summary>Known after <see cref="Compare"/>, as <see cref="Moves"/> is.</summary>
    public IReadOnlyList<(SyntaxNode Old, SyntaxNode New)> ChangedBodies => changedBodies;

    public MovedFile Moves => new(New.Source.Path, [.. moves]);

    /// <summary>The files that differ, of two lists with the same paths.</summary>
    public static List<FileEdit> Between(ScriptFile[] before, ScriptFile[] after) =>
        [.. before.Zip(after).Where(pair => pair.First != pair.Second).Select(pair => new FileEdit(pair.First, pair.Second))];

    /// <summary>False if anything but bodies, spacing and comments changed.</summary>
    public bool Compare() => !HasLineDirectives(Old) && !HasLineDirectives(New) && Compare(Old.Tree.GetRoot(), New.Tree.GetRoot());

    static bool HasLineDirectives(ScriptFile file) => file.Tree.GetRoot().ContainsDirective(SyntaxKind.LineDirectiveTrivia);

    static TextPlace PlaceOf(SyntaxToken token)
    {
        var start = token.SyntaxTree!.GetText().Lines.GetLinePosition(token.SpanStart);
        return new(start.Line + 1, start.Character + 1);
    }

    /// <summary>A method's last semicolon comes and goes with the form of its body.</summary>
    static List<SyntaxNodeOrToken> PartsOf(SyntaxNode node) => Bodies.Of(node) is { } body
        ? [.. node.ChildNodesAndTokens().Where(part => part.SpanStart <= body.SpanStart)]
        : [.. node.ChildNodesAndTokens()];

    bool Compare(SyntaxNodeOrToken before, SyntaxNodeOrToken after)
    {
        if (before.AsNode() is not { } oldNode || after.AsNode() is not { } newNode)
        {
            bool isSameToken = before.IsToken && after.IsToken && before.AsToken().Text == after.AsToken().Text;
            if (isSameToken)
            {
                NoteMove(before.AsToken(), after.AsToken());
            }
            return isSameToken;
        }
        if (Bodies.IsBody(oldNode) && Bodies.IsBody(newNode))
        {
            CompareBodies(oldNode, newNode);
            return true;
        }
        List<SyntaxNodeOrToken> oldParts = PartsOf(oldNode), newParts = PartsOf(newNode);
        return oldNode.RawKind == newNode.RawKind
            && oldParts.Count == newParts.Count
            && oldParts.Zip(newParts).All(pair => Compare(pair.First, pair.Second));
    }

    void CompareBodies(SyntaxNode before, SyntaxNode after)
    {
        if (!Bodies.AreSame(before, after))
        {
            changedBodies.Add((before, after));
            return;
        }
        foreach ((SyntaxToken from, SyntaxToken to) in before.DescendantTokens().Zip(after.DescendantTokens()))
        {
            NoteMove(from, to);
        }
    }

    void NoteMove(SyntaxToken before, SyntaxToken after)
    {
        var move = new TextMove(PlaceOf(before), PlaceOf(after));
        if (moves.LastOrDefault().Apply(move.From) != move.To)
        {
            moves.Add(move);
        }
    }
}
