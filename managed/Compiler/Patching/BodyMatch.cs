using Microsoft.CodeAnalysis;

namespace CreatorEngine.Compiler.Patching;

/// <summary>
/// Pairs the nodes of two versions of a method, which tells Roslyn what to keep. The proofs fix the pairs that must be
/// certain. The rest are paired by likeness under their parents' partners; a wrong pair among them can only fail a proof.
/// </summary>
internal sealed class BodyMatch
{
    readonly Dictionary<SyntaxNode, SyntaxNode> olds = [];
    readonly Dictionary<SyntaxNode, SyntaxNode> news = [];

    public BodyMatch(SyntaxNode oldMember, SyntaxNode newMember) => Fix(oldMember, newMember);

    public SyntaxNode? OldOf(SyntaxNode node) => olds.GetValueOrDefault(node);

    /// <summary>False if they differ in kind, or if either has another partner.</summary>
    public bool Fix(SyntaxNode before, SyntaxNode after)
    {
        if (before.RawKind == after.RawKind && AreFree(before, after))
        {
            (olds[after], news[before]) = (before, after);
        }
        return OldOf(after) == before;
    }

    public void PairTheRest()
    {
        foreach ((SyntaxNode before, SyntaxNode after) in news.ToList())
        {
            PairChildren(before, after);
        }
    }

    /// <summary>One that is declared outside the method, such as <c>this</c>, is known by its name and type.</summary>
    public bool IsSameVariable(ISymbol old, ISymbol @new) =>
        Symbols.DescribeVariable(old) == Symbols.DescribeVariable(@new)
        && (Symbols.DeclarationOf(@new) is not { } declaration
            || !declaration.Ancestors().Any(olds.ContainsKey)
            || OldOf(declaration) == Symbols.DeclarationOf(old));

    bool AreFree(SyntaxNode before, SyntaxNode after) => !news.ContainsKey(before) && !olds.ContainsKey(after);

    void PairChildren(SyntaxNode before, SyntaxNode after)
    {
        List<SyntaxNode> oldChildren = [.. before.ChildNodes()], newChildren = [.. after.ChildNodes()];
        PairUnchanged(oldChildren, newChildren);
        var candidates =
            from old in oldChildren.FindAll(child => !news.ContainsKey(child))
            from @new in newChildren.FindAll(child => !olds.ContainsKey(child))
            where old.RawKind == @new.RawKind
            orderby Bodies.Likeness(Bodies.TextOf(old.DescendantTokens()), Bodies.TextOf(@new.DescendantTokens())) descending
            select (old, @new);
        foreach ((SyntaxNode old, SyntaxNode @new) in candidates)
        {
            if (AreFree(old, @new) && Fix(old, @new))
            {
                PairChildren(old, @new);
            }
        }
    }

    /// <summary>Where a statement is repeated, its place decides: so the common start and end are paired first.</summary>
    void PairUnchanged(List<SyntaxNode> oldChildren, List<SyntaxNode> newChildren)
    {
        int common = Math.Min(oldChildren.Count, newChildren.Count), start = 0;
        for (; start < common && Bodies.AreSame(oldChildren[start], newChildren[start]); start++)
        {
            PairWhole(oldChildren[start], newChildren[start]);
        }
        for (int back = 1; back <= common - start && Bodies.AreSame(oldChildren[^back], newChildren[^back]); back++)
        {
            PairWhole(oldChildren[^back], newChildren[^back]);
        }
        foreach (SyntaxNode child in oldChildren)
        {
            if (newChildren.Find(other => AreFree(child, other) && Bodies.AreSame(child, other)) is { } same)
            {
                PairWhole(child, same);
            }
        }
    }

    void PairWhole(SyntaxNode before, SyntaxNode after)
    {
        if (AreFree(before, after) && Fix(before, after))
        {
            foreach ((SyntaxNode old, SyntaxNode @new) in before.ChildNodes().Zip(after.ChildNodes()))
            {
                PairWhole(old, @new);
            }
        }
    }
}
