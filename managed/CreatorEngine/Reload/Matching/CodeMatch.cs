using System.Reflection;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Matching;

/// <summary>Finds the lambdas, closures and state machines of the new code that take the place of the old, by the two outlines.</summary>
internal sealed class CodeMatch(ICode old, ICode next, Succession types)
{
    readonly Dictionary<Type, ClassOutline?> outlines = [];
    readonly HashSet<Type> matchedClasses = [];

    /// <summary>By the old class and the token of a method of it, or of a state machine.</summary>
    readonly Dictionary<(Type, int), PartPair> functions = [];
    readonly Dictionary<PartPair, MethodInfo> newMethods = new(ReferenceEqualityComparer.Instance);
    readonly Dictionary<Type, Type> madeTypes = [];

    /// <summary>Whether a type of either generation has an outline. Prebuilt code has none.</summary>
    public bool Knows(Type type) => old.Knows(type) || next.Knows(type);

    /// <summary>For a field of the new code.</summary>
    public bool IsReadOnly(FieldInfo field) => next.IsReadOnly(field);

    /// <summary>Why the code of an old type's lambda or state machine was not found.</summary>
    public string WhyUnmatched(Type type) =>
        Knows(type) && (types.Find(Reflect.WrittenClassOf(type)) is not { } successor || Knows(successor)) ? "has no certain match in the new code" : "cannot be matched in a prebuilt assembly";

    /// <summary>For a class of either generation. Null if it is prebuilt.</summary>
    public ClassOutline? OutlineOf(Type type)
    {
        type = Reflect.WrittenClassOf(type);
        return outlines.TryGetValue(type, out ClassOutline? known) ? known : outlines[type] = old.Describe(type) ?? next.Describe(type);
    }

    /// <param name="member">An old lambda's method, or an old state machine.</param>
    public PartPair? FindFunction(MemberInfo member)
    {
        Type owner = Reflect.WrittenClassOf(member.DeclaringType!);
        MatchClass(owner);
        return functions.GetValueOrDefault((owner, member.MetadataToken));
    }

    public MethodInfo NewMethodOf(PartPair function) => newMethods[function];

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

    static Dictionary<long, CodePart> UniqueFunctions(ClassOutline outline) => CodePart.FunctionsIn(outline.Members)
        .GroupBy(part => part.Hashes[(int)Likeness.Whole]).Where(alike => alike.Count() == 1).ToDictionary(alike => alike.Key, alike => alike.First());

    void MatchClass(Type owner)
    {
        if (!matchedClasses.Add(owner) || OutlineOf(owner) is not { } before || types.Find(owner) is not { } successor || OutlineOf(successor) is not { } after)
        {
            return;
        }
        Add(owner, successor, PartMatch.OfMembers(before.Members, after.Members));
        // A function that is unchanged and has no twin is the same wherever it has gone, unless that is another's place.
        HashSet<CodePart> taken = new(functions.Values.Select(pair => pair.New), ReferenceEqualityComparer.Instance);
        Dictionary<long, CodePart> unique = UniqueFunctions(after);
        foreach ((long hash, CodePart function) in UniqueFunctions(before))
        {
            if (!functions.ContainsKey((owner, function.Function!.Method)) && unique.TryGetValue(hash, out CodePart? same) && !taken.Contains(same))
            {
                Add(owner, successor, PartMatch.WithInsides(new(function, same, null, IsInOrder: true)));
            }
        }
    }

    void Add(Type before, Type after, IEnumerable<PartPair> pairs)
    {
        foreach (PartPair pair in pairs)
        {
            if (pair is not { Old.Function: { } was, New.Function: { } now } || !(pair.Share(Likeness.Whole) || pair.KeepsItsPlace) || !functions.TryAdd((before, was.Method), pair))
            {
                continue;
            }
            newMethods[pair] = next.MethodOf(after, now.Method);
            PairClosures(old.MethodOf(before, was.Method).DeclaringType!, newMethods[pair].DeclaringType!);
            if (was.Machine != 0 && now.Machine != 0)
            {
                functions[(before, was.Machine)] = pair;
                PairTypes(old.MachineOf(before, was.Machine), next.MachineOf(after, now.Machine));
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
