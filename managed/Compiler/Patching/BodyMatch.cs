using Microsoft.CodeAnalysis;

namespace CreatorEngine.Compiler.Patching;

/// <summary>
/// Pairs the nodes of two versions of a method, from the top down: a node is paired only with one of its kind, under
/// its parent's partner.
/// </summary>
internal sealed class BodyMatch
{
    readonly Dictionary<SyntaxNode, SyntaxNode> olds = [];
    readonly Dictionary<SyntaxNode, SyntaxNode> news = [];

    public BodyMatch(SyntaxNode oldMember, SyntaxNode newMember) => Pair(oldMember, newMember);

    public SyntaxNode? OldOf(SyntaxNode node) => olds.GetValueOrDefault(node);

    public SyntaxNode? NewOf(SyntaxNode node) => news.GetValueOrDefault(node);

    /// <summary>From 0 to 1: the share of the two nodes' distinct tokens that both have.</summary>
    static double Likeness(SyntaxNode one, SyntaxNode other)
    {
        HashSet<string> first = [.. Bodies.TextOf(one.DescendantTokens())], second = [.. Bodies.TextOf(other.DescendantTokens())];
        int shared = first.Count(second.Contains);
        return shared / Math.Max(1.0, first.Count + second.Count - shared);
    }

    void Pair(SyntaxNode before, SyntaxNode after)
    {
        olds[after] = before;
        news[before] = after;
        List<SyntaxNode> oldChildren = [.. before.ChildNodes()], newChildren = [.. after.ChildNodes()];
        PairUnchanged(oldChildren, newChildren);
        PairMostAlike(oldChildren.FindAll(child => !news.ContainsKey(child)), newChildren.FindAll(child => !olds.ContainsKey(child)));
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
        foreach (SyntaxNode child in oldChildren.Where(child => !news.ContainsKey(child)))
        {
            if (newChildren.Find(other => !olds.ContainsKey(other) && Bodies.AreSame(child, other)) is { } same)
            {
                PairWhole(child, same);
            }
        }
    }

    void PairWhole(SyntaxNode before, SyntaxNode after)
    {
        foreach ((SyntaxNode old, SyntaxNode @new) in before.DescendantNodesAndSelf().Zip(after.DescendantNodesAndSelf()))
        {
            olds[@new] = old;
            news[old] = @new;
        }
    }

    void PairMostAlike(List<SyntaxNode> oldChildren, List<SyntaxNode> newChildren)
    {
        var candidates =
            from old in oldChildren
            from @new in newChildren
            where old.RawKind == @new.RawKind
            orderby Likeness(old, @new) descending
            select (old, @new);
        foreach ((SyntaxNode old, SyntaxNode @new) in candidates)
        {
            if (!news.ContainsKey(old) && !olds.ContainsKey(@new))
            {
                Pair(old, @new);
            }
        }
    }
}
