using System.Reflection;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Matching;

// A snapshot can take a call from a watched build to an optimised one, or back. The optimised machine has fields only for
// what lives across a pause, and shares them between scopes. The other's outline tells what is in scope.
internal sealed partial class MachineMatch
{
    static bool IsOptimisedOnOneSide(PartPair function) => function.Old.IsUnoptimised != function.New.IsUnoptimised;

    /// <summary>The statements around a pause, outermost first. Empty if the function has none with that state.</summary>
    public static List<CodePart> PathTo(CodePart part, int state) => part.Pauses.Exists(pause => pause.State == state) ? [part]
        : part.Parts.Where(inner => inner.Function is null).Select(inner => PathTo(inner, state)).FirstOrDefault(path => path.Count > 0) is { } below ? [part, .. below]
        : [];

    /// <summary>Whether at most its numbers and strings were edited, and not so that one statement has taken another's place.</summary>
    static bool KeepsItsForm(PartPair function)
    {
        if (function.Share(Likeness.Whole))
        {
            return true;
        }
        var edited = StatementsOf(function.Old).Zip(StatementsOf(function.New), (before, after) => (Old: before.Hashes[(int)Likeness.Heading], New: after.Hashes[(int)Likeness.Heading]))
            .Where(each => each.Old != each.New).ToList();
        return function.Old.Hashes.Length > CodePart.Form && function.Old.Hashes[CodePart.Form] == function.New.Hashes[CodePart.Form]
            && !edited.Select(each => each.Old).Intersect(edited.Select(each => each.New)).Any();
    }

    string? MatchAcrossOptimisation(PartPair function, int state)
    {
        bool wasWatched = function.Old.IsUnoptimised;
        (Type watched, Type optimised) = wasWatched ? (old, target) : (target, old);
        if (!KeepsItsForm(function) || PathTo(wasWatched ? function.Old : function.New, state) is not [.., var step] path)
        {
            return NoMatch;
        }
        (FieldInfo Old, FieldInfo New) InOrder(FieldInfo own, FieldInfo shared) => wasWatched ? (own, shared) : (shared, own);
        bool Fit(FieldInfo own, FieldInfo shared) => InOrder(own, shared) is var pair && types.Fits(pair.Old, pair.New);
        bool Join(FieldInfo own, FieldInfo shared) =>
            InOrder(own, shared) is var pair && Pair(pair.Old, pair.New) && !Closures.MissingIn(pair.Old.FieldType, pair.New.FieldType, types).Any();

        IEnumerable<string> variables = step.Pauses.First(pause => pause.State == state).Variables.Where(each => each.IsNeeded).Select(each => each.Field);
        FieldInfo[] hoisted = Array.FindAll(Reflect.OwnFields(watched), IsHoisted);
        List<FieldInfo> live = [.. hoisted.IntersectBy(variables.Concat(path.SelectMany(part => part.Temporaries)), field => field.Name)];
        List<FieldInfo> spare = [.. Reflect.OwnFields(optimised).Where(IsHoisted)];
        // A field is named after the first variable that it serves.
        foreach (FieldInfo own in live.FindAll(own => hoisted.Count(other => Reflect.PlainName(other) == Reflect.PlainName(own)) == 1))
        {
            if (Reflect.Bracketed(own.Name) is { } name && spare.Find(shared => Reflect.Bracketed(shared.Name) == name) is { } named && Join(own, named))
            {
                _ = live.Remove(own) & spare.Remove(named);
            }
        }
        bool IsSettled(FieldInfo own) => spare.FindAll(shared => Fit(own, shared)) switch
        {
            // It is not used again, unless it is a closure that was merged into another.
            [] => !Reflect.OwnFields(optimised).Any(other => Closures.ShareVariables(own.FieldType, other.FieldType)),
            [var only] => live.Count(other => Fit(other, only)) == 1 && Join(own, only),
            _ => false,
        };
        return live.TrueForAll(IsSettled) ? null : "keeps its variables otherwise when it is optimised";
    }
}
