using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload.Initializing;

/// <summary>Which static readonly fields of a class start again from their initializers, and which parts of those run.</summary>
internal sealed class StaticPlan
{
    readonly StaticPart[] before;
    readonly HashSet<string> readOnly;

    /// <summary>The names of the fields that start again, and what is said of each.</summary>
    readonly Dictionary<string, Action<Losses>> restarted = [];
    readonly List<Action<Losses>> remarks = [];

    public StaticPlan(Type old, Type target, List<(FieldInfo Old, FieldInfo New)> kept, CodeMatch code)
    {
        bool isKnown = code.Knows(old) && code.Knows(target);
        (before, Parts) = (code.OutlineOf(old)?.Statics ?? [], code.OutlineOf(target)?.Statics ?? []);
        readOnly = [.. kept.Where(pair => code.IsReadOnly(pair.New)).Select(pair => Reflect.PlainName(pair.New))];
        if (!code.Knows(target) && old.TypeInitializer is not null && target.TypeInitializer is not null)
        {
            remarks.Add(losses => losses.Warn($"the static initializers of {Reflect.NameOf(target)} ran again, because it is prebuilt or in a library, and its fields then got their old values back",
                "what they did to the world has happened twice"));
        }
        foreach ((FieldInfo was, FieldInfo now) in isKnown ? kept : [])
        {
            Compare(WritersOf(before, was), WritersOf(Parts, now), now);
        }
        // Statements that run again fill all their fields again.
        while (Array.Find(Parts, part => Runs(part, restarted.ContainsKey) && part.Writes.Any(IsKeptReadOnly)) is { } shared)
        {
            foreach (string name in shared.Writes.Where(IsKeptReadOnly))
            {
                restarted[name] = losses => losses.Warn($"{Reflect.NameOf(target)}.{name} starts again, because statements that fill it run again", "");
            }
        }
    }

    /// <summary>Those of the new class.</summary>
    public StaticPart[] Parts { get; }

    public bool Restarts(FieldInfo field) => restarted.ContainsKey(Reflect.PlainName(field));

    /// <param name="part">One of <see cref="Parts"/>.</param>
    /// <param name="isUnset">Tells of a field whether it got no value from the old code.</param>
    public bool Runs(StaticPart part, Func<string, bool> isUnset) =>
        (part.IsStatements && !Array.Exists(before, old => old.Key == part.Key)) || part.Writes.Any(name => isUnset(name) || restarted.ContainsKey(name));

    public void Report(Losses losses) => remarks.Concat(restarted.Values).ToList().ForEach(remark => remark(losses));

    static StaticPart[] WritersOf(StaticPart[] parts, FieldInfo field) => Array.FindAll(parts, part => part.Writes.Contains(Reflect.PlainName(field)));

    /// <summary>An object of a game's class is likely to be state, where a number, a record or a table is worked out.</summary>
    static bool IsWorkedOut(Type type) => type.IsValueType || type.IsArray || !Reflect.IsGames(type) || type.GetMethod("<Clone>$") is not null;

    bool IsKeptReadOnly(string name) => readOnly.Contains(name) && !restarted.ContainsKey(name);

    void Compare(StaticPart[] was, StaticPart[] now, FieldInfo field)
    {
        string label = FieldName.LabelOf(field);
        bool isEdited = !was.Select(part => part.Text).SequenceEqual(now.Select(part => part.Text));
        if (!isEdited && was.Select(part => part.Inputs).SequenceEqual(now.Select(part => part.Inputs)))
        {
            return;
        }
        if (!readOnly.Contains(Reflect.PlainName(field)))
        {
            remarks.Add(losses => losses.Note($"{label} keeps its value, though its initializer would give another", "only a static readonly field takes the new one"));
        }
        else if (isEdited)
        {
            restarted[Reflect.PlainName(field)] = Array.Exists(was, part => part.HasEffects)
                ? losses => losses.Warn($"{label} takes the value of its edited initializer, and what the old one did elsewhere is not undone", "undo it in OnReloaded")
                : losses => losses.Note($"{label} takes the value of its edited initializer");
        }
        else if (IsWorkedOut(field.FieldType) && !Array.Exists(now, part => part.HasEffects))
        {
            restarted[Reflect.PlainName(field)] = Reflect.ContainsReferences(field.FieldType) && field.FieldType != typeof(string)
                ? losses => losses.Warn($"{label} was worked out again, because what its initializer uses was edited", "what the game had changed in it is lost")
                : _ => { };
        }
        else
        {
            remarks.Add(losses => losses.Warn($"{label} keeps its value, though what its initializer uses was edited", "to have that run again, edit the initializer itself"));
        }
    }
}
