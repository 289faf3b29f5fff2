using System.Diagnostics.CodeAnalysis;

namespace CreatorEngine.Reload.Carrying;

/// <summary>A copy of the game's state in the types of the new code. Making it changes nothing that the game uses.</summary>
internal sealed class Carry
{
    readonly OldGraph old;
    readonly NewGraph made;
    readonly Dictionary<Script, Item> scripts = new(ReferenceEqualityComparer.Instance);
    readonly List<Item> staticItems;

    /// <param name="types">The new code's types.</param>
    /// <param name="live">The world's scripts, placeholders included.</param>
    /// <param name="statics">The static fields of classes that were gone before.</param>
    /// <param name="earlier">The carry that this one brings up to date, if any.</param>
    /// <exception cref="CarryException">The new code threw.</exception>
    public Carry(TypeMap types, IEnumerable<Script> live, IEnumerable<Remnant> statics, Carry? earlier = null)
    {
        old = new OldGraph(types, new Catalog(types));
        staticItems = [.. StaticOwners.In(types).Select(old.AddStatics), .. statics.Select(old.AddRoot).OfType<Item>()];
        foreach (Script script in live)
        {
            if (old.AddRoot(script) is { } item)
            {
                scripts[script] = item;
            }
        }
        old.Explore();
        made = new NewGraph(old, types, earlier?.made);
        try
        {
            made.Build();
        }
        catch
        {
            Discard();
            throw;
        }
    }

    public Losses Losses => made.Losses;

    /// <inheritdoc cref="OldGraph.Abandoned"/>
    public List<IDisposable> Abandoned => old.Abandoned;

    /// <summary>The static fields of the classes that the new code lacks.</summary>
    public List<Remnant> SleepingStatics => [.. staticItems.Select(item => item.Result).OfType<Remnant>()];

    /// <summary>Each old object that has a successor of the new code, with that.</summary>
    public IEnumerable<(object Old, object New)> Pairs => made.Items
        .Where(item => item is { Shape.Form: Form.Fields or Form.Collection, Result: not (null or Remnant) })
        .Select(item => (item.Source, item.Result!));

    /// <summary>A script of the new code or a placeholder. Null for a script that stays as it is.</summary>
    public Script? SuccessorOf(Script script) =>
        scripts.GetValueOrDefault(script)?.Result is { } result ? ScriptParts.ScriptOf(result) : null;

    /// <summary>The names of the fields of a script's new class that its old one lacked.</summary>
    public IEnumerable<string> NewFieldsOf(Type type) => old.NewFieldsOf(type).Select(Reflect.PlainName);

    /// <summary>The new objects own what the old ones did, so the old ones' finalizers must not release it.</summary>
    public void Commit()
    {
        foreach ((object before, object after) in Pairs)
        {
            Silence(before);
            if (before is Script { Retired: true } destroyed && !scripts.ContainsKey(destroyed))
            {
                ((Script)after).Retired = true;
            }
        }
    }

    /// <summary>The reverse of <see cref="Commit"/>.</summary>
    public void Discard()
    {
        foreach ((_, object after) in Pairs)
        {
            Silence(after);
        }
    }

    [SuppressMessage("Usage", "CA1816", Justification = "What the object owns has passed to another.")]
    static void Silence(object value) => GC.SuppressFinalize(value);
}
