namespace CreatorEngine.Reload.Carrying;

/// <summary>Why a value cannot be carried, and what the user can do about it.</summary>
internal sealed record Loss(string Cause, string Remedy)
{
    const string SetAgain = "set it again in OnReloaded";

    /// <summary>Whether running an initializer again makes up for it.</summary>
    public bool IsFromInitialization { get; init; }

    public static Loss RemovedField { get; } = new("the new code has no such field", "if it was renamed, mark it [FormerlySerializedAs]");

    public static Loss RepeatedKey { get; } = new("two of its keys are now equal, and one entry was dropped", "check their Equals");

    public static Loss Bound(string type) => new($"it held {A(type)}, which belongs to the old code", SetAgain);

    public static Loss Thrown(string type) => new($"it held a thrown {type}, whose stack is in the old code", "keep its text instead");

    public static Loss MissingType(string type) =>
        new($"it held {A(type)}, which the new code lacks", "if the class was renamed, mark it [FormerlySerializedAs]");

    public static Loss MissingMember(string type) => new($"it held a member of {type} that the new code lacks", SetAgain);

    public static Loss Retyped(string old, Type wanted) =>
        new($"it held {A(old)}, and now takes {A(Reflect.NameOf(wanted))}", "it starts from its default");

    public static Loss Method(MethodName method) => method.IsLambda
        ? new($"it held {method.Description}, which was dropped", $"use a named method, or {SetAgain}")
        {
            IsFromInitialization = method.IsFromInitialization,
        }
        : new($"it held {method.Description}, which is gone or has another signature", SetAgain);

    static string A(string noun) => ("aeioAEIO".Contains(noun[0], StringComparison.Ordinal) ? "an " : "a ") + noun;
}

/// <summary>The losses of one swap, each once, by type and field.</summary>
/// <param name="earlier">Those of a carry whose initializers are not run again.</param>
internal sealed class Losses(Losses? earlier)
{
    readonly HashSet<(string, Loss)> known = [];
    readonly List<(Report Report, bool IsRoutine)> reports = [];
    readonly List<Report> unset = [.. earlier?.unset ?? []];

    /// <summary>A routine one comes back on every swap, and leaves the game as its author wrote it.</summary>
    public IEnumerable<(Report Report, bool IsRoutine)> Reports => reports.Concat(unset.Select(report => (report, false)));

    public void Add(string field, Loss loss)
    {
        if (known.Add((field, loss)))
        {
            reports.Add((new(ReportLevel.Warning, $"{field} was not carried: {loss.Cause}", loss.Remedy), loss.IsFromInitialization));
        }
    }

    public void AddUninitialized(string field) =>
        unset.Add(new(ReportLevel.Warning, $"{field} is left unset: its value comes from a constructor's arguments", "set it in OnReloaded"));
}
