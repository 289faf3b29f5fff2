namespace CreatorEngine.Reload.Initializing;

/// <summary>An initializer that is due. The fields are named as in <see cref="StaticPart.Reads"/>. The owner is null for objects.</summary>
internal sealed record InitializerStep(string[] Writes, string[] Reads, Type? Owner, Action Run)
{
    public static InitializerStep Of(Type owner, StaticPart part, Action run) =>
        new([.. part.Writes.Select(name => $"{Objects.Reflect.DefinitionOf(owner).FullName}.{name}")], part.Reads, owner, run);

    /// <summary>Each after those that fill what it reads.</summary>
    public static List<Action> InOrder(List<InitializerStep> steps)
    {
        ILookup<string, InitializerStep> writers = steps.SelectMany(step => step.Writes, (step, name) => (step, name)).ToLookup(pair => pair.name, pair => pair.step);
        HashSet<InitializerStep> begun = [];
        List<Action> ordered = [];
        void Take(InitializerStep step)
        {
            if (begun.Add(step))
            {
                // Within a class, the order is that of the source.
                steps.TakeWhile(other => other != step).Where(other => other.Owner is not null && other.Owner == step.Owner).ToList().ForEach(Take);
                step.Reads.SelectMany(name => writers[name]).Where(other => other.Owner != step.Owner).ToList().ForEach(Take);
                ordered.Add(step.Run);
            }
        }
        steps.ForEach(Take);
        return ordered;
    }
}
