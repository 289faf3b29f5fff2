using System.Collections;
using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload.Matching;

/// <summary>How an async call or an iterator that waits at one place goes on in the new code, or why it cannot.</summary>
internal sealed partial class MachineMatch
{
    public const string StateField = "<>1__state";
    const string NoMatch = "waits at a place that has no certain match in the new code";

    readonly Type old;
    readonly Type target;
    readonly Succession types;

    /// <summary>The new machine's fields for closures that the old call never made.</summary>
    readonly List<FieldInfo> freshClosures = [];

    /// <summary>Those for all the closures in scope.</summary>
    readonly List<FieldInfo> closures = [];
    int newState;

    public MachineMatch(Type old, Type target, int state, Succession types)
    {
        (this.old, this.target, this.types, newState) = (old, target, types, state);
        PartPair function = types.Code.FindFunction(Reflect.DefinitionOf(old))!;
        bool isIdle = state is < 0 and >= -3 || (state == 0 && target.IsAssignableTo(typeof(IEnumerator)));
        Problem = MatchFixedFields(function) ?? (isIdle ? null
            : IsOptimisedOnOneSide(function) ? MatchAcrossOptimisation(function, state)
            : PathTo(function.Old, state).Count > 0 && (function.Old.IsUnoptimised || (function.New.Waits && !KeepsItsForm(function))) ? MatchPause(function, state)
            : MatchUnchanged(function));
    }

    /// <summary>Null if it can go on.</summary>
    public string? Problem { get; }

    /// <summary>The old fields that matter, and where each goes: to the new machine, or to one of its closures.</summary>
    public List<(FieldInfo Old, FieldInfo New)> Fields { get; } = [];

    public static int StateOf(object machine) => (int)machine.GetType().GetField(StateField, Reflect.OwnInstance)!.GetValue(machine)!;

    /// <summary>Sets the fields of a blank machine.</summary>
    /// <param name="machine">The machine.</param>
    /// <param name="values">One for each of <see cref="Fields"/>.</param>
    public void Fill(object machine, object?[] values)
    {
        foreach (int slot in Enumerable.Range(0, values.Length).Where(slot => Fields[slot].New.DeclaringType == target))
        {
            Fields[slot].New.SetValue(machine, AsyncBuilders.Adapt(values[slot], Fields[slot].New.FieldType));
        }
        Complete(machine, (before, after) => values[Fields.IndexOf((before, after))]);
    }

    /// <summary>Sets all but the machine's own of <see cref="Fields"/>, which it has.</summary>
    /// <param name="valueOf">Gives the value for one of the others.</param>
    public void Complete(object machine, Func<FieldInfo, FieldInfo, object?> valueOf)
    {
        NewField(StateField)!.SetValue(machine, newState);
        freshClosures.ForEach(field => field.SetValue(machine, Reflect.CreateBlank(field.FieldType)));
        foreach (FieldInfo link in closures)
        {
            object? closure = link.GetValue(machine);
            foreach (FieldInfo variable in closure is null ? [] : Layout.FieldsOf(link.FieldType, Form.Fields).Where(each => IsMissing(link, each)))
            {
                int slot = Fields.FindIndex(pair => pair.New == variable);
                if (slot >= 0 || SourceInMachine(variable) is not null)
                {
                    variable.SetValue(closure, slot >= 0 ? valueOf(Fields[slot].Old, variable) : SourceInMachine(variable)!.GetValue(machine));
                }
            }
        }
    }

    static bool IsHoisted(FieldInfo field) => field.Name.Split('>') is [_, ['5' or '7' or '8' or 's', '_', '_', ..]];

    static bool IsAwaiter(FieldInfo field) => field.Name.StartsWith("<>u__", StringComparison.Ordinal);

    static bool IsClosure(string field) => field.StartsWith("<>8__", StringComparison.Ordinal);

    /// <summary>A function's own statements in the order of its text, each before those inside it.</summary>
    static IEnumerable<CodePart> StatementsOf(CodePart part) =>
        part.Parts.Where(inner => inner.Function is null).SelectMany(inner => StatementsOf(inner).Prepend(inner));

    /// <summary>For each simple statement that a function has once, whether it comes before another.</summary>
    static Dictionary<long, bool> SidesOf(CodePart function, CodePart other)
    {
        List<CodePart> all = [.. StatementsOf(function)];
        int place = all.IndexOf(other);
        return all.Index().Where(each => !each.Item.Waits).GroupBy(each => each.Item.Hashes[(int)Likeness.Whole])
            .Where(alike => alike.Count() == 1).ToDictionary(alike => alike.Key, alike => alike.First().Index < place);
    }

    FieldInfo? OldField(string name) => old.GetField(name, Reflect.OwnInstance);

    FieldInfo? NewField(string name) => target.GetField(name, Reflect.OwnInstance);

    bool Pair(FieldInfo? before, FieldInfo? after)
    {
        if (before is null || after is null || !types.Fits(before, after))
        {
            return false;
        }
        if (!Fields.Contains((before, after)))
        {
            Fields.Add((before, after));
        }
        return true;
    }

    /// <summary>The builder, the parameters, <c>this</c> and the awaiters.</summary>
    string? MatchFixedFields(PartPair function)
    {
        // Optimised code keeps no parameter that it does not use.
        bool IsUnused(FieldInfo field) => !function.Old.IsUnoptimised && function.New.IsUnoptimised && OldField(field.Name) is null && !Closures.Is(field.FieldType)
            && !function.New.Function!.Borrowed.Contains(Closures.NameOf(field).Replace("<>3__", "", StringComparison.Ordinal));
        foreach (FieldInfo field in Reflect.OwnFields(target).Where(field => !IsHoisted(field)))
        {
            if (IsAwaiter(field))
            {
                Pair(Array.Find(Reflect.OwnFields(old), each => IsAwaiter(each) && types.Find(each.FieldType) == field.FieldType), field);
            }
            else if (!Pair(OldField(field.Name), field) && !Closures.IsStateless(field.FieldType) && !IsUnused(field))
            {
                return field.Name == "<>4__this" ? "captures other variables now" : "has another signature now";
            }
        }
        IEnumerable<string> missing = NewField("<>4__this") is { } outer ? Closures.MissingIn(OldField(outer.Name)?.FieldType, outer.FieldType, types) : [];
        return Needs(missing.Intersect(function.New.Function!.Borrowed).FirstOrDefault());
    }

    static string? Needs(string? variable) => variable is null ? null : $"would need a value for '{variable}'";

    /// <summary>Without a record of its states and variables, they must be as they were.</summary>
    string? MatchUnchanged(PartPair function)
    {
        FieldInfo[] before = Array.FindAll(Reflect.OwnFields(old), IsHoisted), after = Array.FindAll(Reflect.OwnFields(target), IsHoisted);
        bool isSame = KeepsItsForm(function) && before.Select(field => field.Name).SequenceEqual(after.Select(field => field.Name))
            && Reflect.OwnFields(old).Count(IsAwaiter) == Fields.Count(pair => IsAwaiter(pair.Old))
            && Reflect.OwnFields(target).Count(IsAwaiter) == Fields.Count(pair => IsAwaiter(pair.Old))
            && before.Zip(after).All(pair => Pair(pair.First, pair.Second) && !Closures.MissingIn(pair.First.FieldType, pair.Second.FieldType, types).Any());
        return isSame ? null : "was edited, and has no record of where it waits";
    }

    string? MatchPause(PartPair function, int state)
    {
        PartPair start = function with { Outer = null, IsInOrder = true };
        List<PartPair> path = [];
        bool IsOwn(PartPair pair) => pair.Outer is null || (pair.Old.Function is null && IsOwn(pair.Outer));
        PartPair? step = PartMatch.WithInsides(start).FirstOrDefault(pair => pair.Old.Pauses.Exists(pause => pause.State == state) && IsOwn(pair));
        for (PartPair? outer = step; outer is not null; outer = outer.Outer)
        {
            path.Add(outer);
        }
        if (step is null || step.Old.Pauses.Count != step.New.Pauses.Count || (step.Old.Pauses.Count > 1 && !step.Share(Likeness.Wording)))
        {
            return NoMatch;
        }
        Dictionary<long, bool> newSides = SidesOf(function.New, step.New);
        if (!path.TrueForAll(pair => pair.IsInOrder) || SidesOf(function.Old, step.Old).Any(side => newSides.GetValueOrDefault(side.Key, side.Value) != side.Value))
        {
            return "waits at a place across which a statement has moved";
        }
        int index = step.Old.Pauses.FindIndex(pause => pause.State == state);
        (Pause before, Pause after) = (step.Old.Pauses[index], step.New.Pauses[index]);
        newState = after.State;
        return before.Awaiter != after.Awaiter ? "awaits another type now"
            : !path.TrueForAll(pair => MatchTemporaries(pair, isWaiting: pair == step)) ? NoMatch
            : MatchVariables(path, before, after, function.New.Function!) ?? (function.New.IsUnoptimised || Fields.DistinctBy(pair => pair.New).Count() == Fields.Count ? null : NoMatch);
    }

    /// <summary>In the statement that waits they hold half-finished expressions, which only the same expression can finish.</summary>
    bool MatchTemporaries(PartPair statement, bool isWaiting)
    {
        List<string> before = statement.Old.Temporaries.FindAll(name => !IsClosure(name)), after = statement.New.Temporaries.FindAll(name => !IsClosure(name));
        return before.Count == after.Count && (before.Count <= 1 || !isWaiting || statement.Share(Likeness.Wording))
            && before.Zip(after).All(pair => Pair(OldField(pair.First), NewField(pair.Second)));
    }

    string? MatchVariables(List<PartPair> path, Pause before, Pause after, Function function)
    {
        FieldInfo[] oldClosures = [.. path.SelectMany(pair => pair.Old.Temporaries).Where(IsClosure).Select(name => OldField(name)!)];
        closures.AddRange(path.SelectMany(pair => pair.New.Temporaries).Where(IsClosure).Select(name => NewField(name)!));
        freshClosures.AddRange([.. closures.Where(link => !oldClosures.Any(each => Pair(each, link)))]);
        FieldInfo[] captured = [.. closures.SelectMany(link => Layout.FieldsOf(link.FieldType, Form.Fields).Where(variable => IsMissing(link, variable)))];
        if (closures.Exists(link => link.FieldType.IsValueType) && captured.Length > 0)
        {
            return "has a local function that captures other variables now";
        }
        if (Array.Find(before.Variables, was => was.IsDisposed && !after.Variables.Any(now => now.IsDisposed && now.Name == was.Name)) is { } leaked)
        {
            return $"would no longer dispose '{leaked.Name}'";
        }
        foreach (Variable variable in after.Variables)
        {
            Variable? was = Array.Find(before.Variables, each => each.Name == variable.Name);
            FieldInfo? home = variable.Field == "" ? Array.Find(captured, field => field.Name == variable.Name) : NewField(variable.Field);
            // A parameter that a lambda captured has its value in the closure, and a stale one in the machine.
            bool leftClosure = Array.Exists(oldClosures, link => HasVariable(link, variable)) && !closures.Exists(link => HasVariable(link, variable));
            bool isKept = was is not null && !leftClosure && variable.Field != Variable.Untraced && (home is null || Pair(OldField(was.Field), home));
            if (!isKept && variable.IsNeeded && (home is not null || variable.Field != "" || was is null))
            {
                return Needs(variable.Name);
            }
        }
        return Needs(captured.Where(field => Reflect.IsLinkOutwards(field) && SourceInMachine(field) is null).Select(_ => "this").Intersect(function.Borrowed).FirstOrDefault());
    }

    static bool HasVariable(FieldInfo link, Variable variable) => link.FieldType.GetField(variable.Name, Reflect.OwnInstance) is not null;

    /// <summary>Whether the old call's closure, if it had one, has no value for a variable of the new one.</summary>
    bool IsMissing(FieldInfo link, FieldInfo variable) => Fields.Find(pair => pair.New == link).Old is not { } before
        || !Layout.FieldsOf(before.FieldType, Form.Fields).Any(each => Closures.SuccessorOf(each, link.FieldType, types) == variable);

    /// <summary>The new machine's own copy of a parameter, of <c>this</c> or of an outer closure.</summary>
    FieldInfo? SourceInMachine(FieldInfo variable) => Reflect.IsLinkOutwards(variable)
        ? closures.Append(NewField("<>4__this")).FirstOrDefault(link => link?.FieldType == variable.FieldType)
        : NewField(variable.Name);
}
