namespace CreatorEngine.Reload.Matching;

/// <summary>A part of the old code, and what it has become.</summary>
/// <param name="Old">The part.</param>
/// <param name="New">Its partner.</param>
/// <param name="Outer">The pair around it. Null for a member.</param>
/// <param name="IsInOrder">Whether the same parts come before it as did.</param>
internal sealed record PartPair(CodePart Old, CodePart New, PartPair? Outer, bool IsInOrder)
{
    /// <summary>Whether the statements and entries around it say what they said, so that it still serves the same purpose.</summary>
    public bool KeepsItsPlace => Outer?.Outer is null || (Outer.Share(Likeness.Heading) && Outer.KeepsItsPlace);

    public bool Share(Likeness likeness) => Old.Hashes[(int)likeness] == New.Hashes[(int)likeness];
}

/// <summary>
/// Pairs two lists of parts. Statements that occur once and are unchanged go first, wherever they are. The rest pair
/// only between the same partners, and only as many with as many, so that nothing is guessed.
/// </summary>
internal sealed class PartMatch
{
    readonly CodePart[] before;
    readonly CodePart[] after;

    /// <summary>For each side: the index in the old list of the pair that each part is in, or -1.</summary>
    readonly int[] oldPairs;
    readonly int[] newPairs;

    PartMatch(CodePart[] before, CodePart[] after)
    {
        (this.before, this.after) = (before, after);
        (oldPairs, newPairs) = ([.. before.Select(_ => -1)], [.. after.Select(_ => -1)]);
    }

    public static IEnumerable<PartPair> OfMembers(CodePart[] before, CodePart[] after)
    {
        var match = new PartMatch(before, after);
        match.PairUnique(By(Likeness.Heading), _ => true);
        match.PairUnique(By(Likeness.Wording), _ => true);
        return match.Pairs(null).SelectMany(WithInsides);
    }

    /// <summary>The pair itself, then all that are inside it.</summary>
    public static IEnumerable<PartPair> WithInsides(PartPair outer)
    {
        var match = new PartMatch(outer.Old.Parts, outer.New.Parts);
        match.PairUnique(By(Likeness.Whole), part => !part.Waits);
        match.PairUnique(By(Likeness.Heading), part => !part.Waits);
        // Calls of Subscribe read alike, but for their first lambda.
        match.PairUnique(part => 31 * By(Likeness.Heading)(part) + part.Parts.Select(By(Likeness.Heading)).FirstOrDefault(), part => !part.Waits && part.Parts.Length > 0);
        while (Enum.GetValues<Likeness>().Any(match.PairBetweenPartners))
        {
        }
        // What is left and alike has moved.
        _ = match.PairGroups(By(Likeness.Whole), _ => true, null, null) | match.PairGroups(By(Likeness.Wording), _ => true, null, null);
        return match.Pairs(outer).SelectMany(WithInsides).Prepend(outer);
    }

    static Func<CodePart, long> By(Likeness likeness) => part => part.Hashes[(int)likeness];

    /// <summary>For each part, a number that stands for the set of pairs before it.</summary>
    static long[] PlacesOf(int[] pairs)
    {
        long[] places = new long[pairs.Length];
        for (int i = 1; i < pairs.Length; i++)
        {
            places[i] = places[i - 1] + (pairs[i - 1] < 0 ? 0 : (1L << 32) + (uint)HashCode.Combine(pairs[i - 1]));
        }
        return places;
    }

    List<PartPair> Pairs(PartPair? outer)
    {
        long[] oldPlaces = PlacesOf(oldPairs), newPlaces = PlacesOf(newPairs);
        return [.. newPairs.Index().Where(each => each.Item >= 0)
            .Select(each => new PartPair(before[each.Item], after[each.Index], outer, oldPlaces[each.Item] == newPlaces[each.Index]))];
    }

    /// <summary>Of parts that are merely alike, the awaits go first, since they matter.</summary>
    bool PairBetweenPartners(Likeness likeness)
    {
        long[] oldPlaces = PlacesOf(oldPairs), newPlaces = PlacesOf(newPairs);
        bool waitsFirst = likeness >= Likeness.Wording;
        return PairGroups(By(likeness), part => part.Waits == waitsFirst, oldPlaces, newPlaces)
            || PairGroups(By(likeness), part => part.Waits != waitsFirst, oldPlaces, newPlaces);
    }

    void PairUnique(Func<CodePart, long> key, Func<CodePart, bool> takesPart)
    {
        HashSet<long> repeated = [.. new[] { before, after }.SelectMany(side => side.CountBy(key)).Where(each => each.Value > 1).Select(each => each.Key)];
        PairGroups(key, part => takesPart(part) && !repeated.Contains(key(part)), null, null);
    }

    bool PairGroups(Func<CodePart, long> key, Func<CodePart, bool> takesPart, long[]? oldPlaces, long[]? newPlaces)
    {
        ILookup<(long, long), int> Groups(CodePart[] parts, int[] pairs, long[]? places) => Enumerable.Range(0, parts.Length)
            .Where(index => pairs[index] < 0 && takesPart(parts[index])).ToLookup(index => (key(parts[index]), places?[index] ?? 0));
        ILookup<(long, long), int> candidates = Groups(after, newPairs, newPlaces);
        bool hasPaired = false;
        foreach (IGrouping<(long, long), int> group in Groups(before, oldPairs, oldPlaces).Where(group => group.Count() == candidates[group.Key].Count()))
        {
            foreach ((int old, int partner) in group.Zip(candidates[group.Key]))
            {
                (oldPairs[old], newPairs[partner], hasPaired) = (old, old, true);
            }
        }
        return hasPaired;
    }
}
