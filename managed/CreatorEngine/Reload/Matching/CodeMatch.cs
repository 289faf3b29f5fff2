using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload.Matching;

/// <summary>Finds the lambdas, closures and state machines of the new code that take the place of the old, by the two outlines.</summary>
internal sealed class CodeMatch(Generation old, Generation next, TypeMap types)
{
    readonly Dictionary<Type, ClassOutline> outlines = [];
    readonly HashSet<Type> matchedClasses = [];

    /// <summary>By the token of the old method, and by that of the old state machine.</summary>
    readonly Dictionary<(Module, int), PartPair> functions = [];
    readonly Dictionary<Type, Type> madeTypes = [];

    /// <summary>Whether a type of either generation has an outline. Prebuilt code has none.</summary>
    public bool Knows(Type type) => OutlineFor(type) is not null;

    public bool IsNew(Type type) => Knows(type) && Reflect.Mentions(type, assembly => assembly == next.Newest.Assembly);

    /// <summary>Whether the old class of a new one's name may have started threads.</summary>
    public bool StartedThreads(Type type) =>
        old.Whole.Outline is null || (old.Find(Reflect.DefinitionOf(type).FullName!) is { } before && OutlineOf(before)!.StartsThreads);

    /// <summary>Why the code of an old type's lambda or state machine was not found.</summary>
    public string WhyUnmatched(Type type) =>
        Knows(type) && next.Newest.Outline is not null ? "has no certain match in the new code" : "cannot be matched in a prebuilt assembly";

    /// <summary>For a class of either generation. Null if it is prebuilt.</summary>
    public ClassOutline? OutlineOf(Type type)
    {
        type = Reflect.WrittenClassOf(type);
        return OutlineFor(type) is not { } outline ? null : outlines.GetValueOrDefault(type) ?? (outlines[type] = outline.Read(type.FullName!));
    }

    /// <param name="member">An old lambda's method, or an old state machine.</param>
    public PartPair? FindFunction(MemberInfo member)
    {
        MatchClass(Reflect.WrittenClassOf(member.DeclaringType!));
        return functions.GetValueOrDefault((member.Module, member.MetadataToken));
    }

    public MethodInfo NewMethodOf(PartPair function) => (MethodInfo)next.Newest.Assembly.ManifestModule.ResolveMethod(function.New.Function!.Method)!;

    /// <param name="made">The definition of a type that the compiler made.</param>
    public Type? FindType(Type made)
    {
        Type owner = Reflect.WrittenClassOf(made);
        if (Closures.IsStateless(made))
        {
            return types.Find(owner)?.GetNestedType(made.Name, BindingFlags.NonPublic);
        }
        MatchClass(owner);
        return madeTypes.GetValueOrDefault(made);
    }

    static IEnumerable<CodePart> FunctionsIn(IEnumerable<CodePart> parts) =>
        parts.SelectMany(part => FunctionsIn(part.Parts).Concat(part.Function is null ? [] : [part]));

    static Dictionary<long, CodePart> UniqueFunctions(ClassOutline outline) => FunctionsIn(outline.Members)
        .GroupBy(part => part.Hashes[(int)Likeness.Whole]).Where(alike => alike.Count() == 1).ToDictionary(alike => alike.Key, alike => alike.First());

    Outline? OutlineFor(Type type) => old.OutlineOf(type) ?? next.OutlineOf(type);

    void MatchClass(Type owner)
    {
        if (!matchedClasses.Add(owner) || OutlineOf(owner) is not { } before || types.Find(owner) is not { } successor || OutlineOf(successor) is not { } after)
        {
            return;
        }
        Add(owner.Module, PartMatch.OfMembers(before.Members, after.Members));
        // A function that is unchanged and has no twin is the same wherever it has gone, unless that is another's place.
        HashSet<CodePart> taken = new(functions.Values.Select(pair => pair.New), ReferenceEqualityComparer.Instance);
        Dictionary<long, CodePart> unique = UniqueFunctions(after);
        foreach ((long hash, CodePart function) in UniqueFunctions(before))
        {
            if (!functions.ContainsKey((owner.Module, function.Function!.Method)) && unique.TryGetValue(hash, out CodePart? same) && !taken.Contains(same))
            {
                Add(owner.Module, PartMatch.WithInsides(new(function, same, null, IsInOrder: true)));
            }
        }
    }

    void Add(Module before, IEnumerable<PartPair> pairs)
    {
        Module after = next.Newest.Assembly.ManifestModule;
        foreach (PartPair pair in pairs)
        {
            if (pair is not { Old.Function: { } was, New.Function: { } now } || !(pair.Share(Likeness.Whole) || pair.KeepsItsPlace) || !functions.TryAdd((before, was.Method), pair))
            {
                continue;
            }
            PairClosures(before.ResolveMethod(was.Method)!.DeclaringType!, NewMethodOf(pair).DeclaringType!);
            if (was.Machine != 0 && now.Machine != 0)
            {
                functions[(before, was.Machine)] = pair;
                PairTypes(before.ResolveType(was.Machine), after.ResolveType(now.Machine));
            }
        }
    }

    void PairClosures(Type before, Type after)
    {
        if (Closures.ShareVariables(before, after))
        {
            PairTypes(before, after);
        }
    }

    /// <summary>Pairs the closures that the two lead to as well.</summary>
    void PairTypes(Type before, Type after)
    {
        if (!madeTypes.TryAdd(Reflect.DefinitionOf(before), Reflect.DefinitionOf(after)))
        {
            return;
        }
        Type[] oldLinks = Closures.LinkedFrom(before), newLinks = Closures.LinkedFrom(after);
        foreach (Type linked in oldLinks)
        {
            // Scopes side by side can have variables of one name. Then their order decides, if there are as many as before.
            Type[] alike = Array.FindAll(oldLinks, other => Closures.ShareVariables(linked, other));
            Type[] candidates = Array.FindAll(newLinks, other => Closures.ShareVariables(linked, other));
            if (candidates.Length == alike.Length)
            {
                PairTypes(linked, candidates[Array.IndexOf(alike, linked)]);
            }
        }
    }
}
