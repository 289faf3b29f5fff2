using System.Reflection;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Why a value cannot be carried, and what the user can do about it.</summary>
internal sealed record Loss(string Cause, string Remedy)
{
    const string SetAgain = "set it again in OnReloaded";

    /// <summary>Whether running an initializer again makes up for it.</summary>
    public bool IsFromInitialization { get; init; }

    /// <summary>For a call under way: what is the matter with it.</summary>
    public string? Why { get; init; }

    public static Loss RemovedField { get; } = new("the new code has no such field", "if it was renamed, mark it [FormerlySerializedAs]");

    public static Loss RepeatedKey { get; } = new("two of its keys are now equal, and one entry was dropped", "check their Equals");

    public static Loss Bound(string type) => new($"it held {A(type)}, which belongs to the old code", SetAgain);

    public static Loss Thrown(string type) => new($"it held a thrown {type}, whose stack is in the old code", "keep its text instead");

    public static Loss MissingType(string type) =>
        new($"it held {A(type)}, which the new code lacks", "if the class was renamed, mark it [FormerlySerializedAs]");

    public static Loss MissingMember(string type) => new($"it held a member of {type} that the new code lacks", SetAgain);

    public static Loss Retyped(string old, Type wanted) =>
        new($"it held {A(old)}, and now takes {A(Reflect.NameOf(wanted))}", "it starts from its default");

    public static Loss Method(MethodInfo method) => new($"it held {Reflect.Describe(method)}, which is gone or has another signature", SetAgain);

    public static Loss Lambda(MethodInfo method, string why) => new($"it held {Reflect.Describe(method)}, which {why}", $"use a named method, or {SetAgain}")
    {
        IsFromInitialization = Reflect.Bracketed(method.Name) is ".ctor" or ".cctor",
    };

    public static Loss Call(Type type, string why) => new($"it held {A(Reflect.NameOf(type))}, which {why}", "start it again in OnReloaded") { Why = why };

    public static Loss OnThread { get; } = new("it held a task that another thread is running in the old code", "start it again in OnReloaded");

    public static Loss Tuples { get; } = new("the elements of its tuples were reordered or removed, and could not all be moved", SetAgain);

    public static string A(string noun) => ("aeioAEIO".Contains(noun[0], StringComparison.Ordinal) ? "an " : "a ") + noun;
}

/// <summary>What one swap has to say, each thing once.</summary>
internal sealed class Losses
{
    readonly HashSet<Report> known = [];

    public List<Report> Reports { get; } = [];

    public void Add(string field, Loss loss) => Warn($"{field} was not carried: {loss.Cause}", loss.Remedy);

    public void Warn(string cause, string remedy) => Add(new(ReportLevel.Warning, cause, remedy));

    public void Note(string cause, string remedy = "") => Add(new(ReportLevel.Note, cause, remedy));

    void Add(Report report)
    {
        if (known.Add(report))
        {
            Reports.Add(report);
        }
    }
}
