namespace CreatorEngine.Snapshots.Loading;

/// <summary>Works out once how the types of one table are read into one build. Most snapshots of a session share both.</summary>
internal sealed class Plans(SavedTypeMap types)
{
    readonly ReadPlan?[] byShape = new ReadPlan?[types.Saved.Types.Count];
    readonly Dictionary<(Type, int, SavedType?, bool), DelegatePlan> delegates = [];

    public SavedTypeMap Types => types;

    public ReadPlan Of(int shape) => byShape[shape] ??= new(types.Saved.Types[shape], types);

    public DelegatePlan Of(Type type, int method, SavedType? target, bool isTrusted) => delegates.TryGetValue((type, method, target, isTrusted), out DelegatePlan? known)
        ? known
        : delegates[(type, method, target, isTrusted)] = new(type, types.Saved.Methods[method], target, types, isTrusted);
}
