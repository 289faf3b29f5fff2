using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Text;

namespace CreatorEngine.Generator;

/// <summary>Every misuse that the generator reports. A code keeps its meaning in all releases.</summary>
internal static class Rules
{
    public static readonly DiagnosticDescriptor HiddenClass = Error("CE0001", "A script class or event cannot be reached",
        "'{0}' is private, protected or file-local; make it, and the classes around it, public or internal");

    public static readonly DiagnosticDescriptor NoConstructor = Error("CE0002", "A script class cannot be constructed",
        "the script class '{0}' has no constructor without parameters; add one, or make the class abstract");

    public static readonly DiagnosticDescriptor GenericClass = Warning("CE0003", "A script class is generic",
        "the script class '{0}' is generic, so only classes derived from it can run; make it abstract");

    public static readonly DiagnosticDescriptor FieldType = Error("CE0004", "A serialized field has an unsupported type",
        "the field '{0}' cannot be serialized as {1}; use a bool, number, string, vector, Quaternion, Color, Entity, Prefab, DataAsset or component; "
        + "an enum, struct or class that is public or internal and has public or [SerializeField] fields; or an array, List or Dictionary of those");

    public static readonly DiagnosticDescriptor FieldPlace = Error("CE0005", "[SerializeField] has no effect",
        "nothing would set the field '{0}'; [SerializeField] is for instance fields of a Behaviour, a DataAsset or a type that one holds, and a tree node takes values through ports");

    public static readonly DiagnosticDescriptor SharedName = Warning("CE0006", "Script classes share a name",
        "several script classes are called '{0}', so files must name this one '{1}'; or rename it");

    public static readonly DiagnosticDescriptor UncalledHook = Warning("CE0007", "A hook is not an override",
        "'{0}' is never called as a hook; declare it as 'public override {1}', or give it another name");

    public static readonly DiagnosticDescriptor SharedKey = Error("CE0008", "Fields share a key",
        "'{0}' has two serialized fields or ports called '{1}'; rename one");

    public static readonly DiagnosticDescriptor Port = Error("CE0009", "A port is declared wrongly",
        "the port '{0}' {1}");

    public static readonly DiagnosticDescriptor HostDeclaration = Error("CE0010", "A host declaration is malformed",
        "'{0}' cannot stand for something of the host's; {1}");

    public static readonly DiagnosticDescriptor HostType = Error("CE0011", "A type cannot cross to the host",
        "'{0}' cannot pass {1} to or from the host; {2}");

    public static readonly DiagnosticDescriptor ModuleScript = Error("CE0012", "A module holds a script",
        "the script class '{0}' would never run, as it is in a module; make it abstract, or move it to a host's assembly");

    public static readonly DiagnosticDescriptor Range = Warning("CE0013", "[Range] has no effect",
        "[Range] does nothing for '{0}'; put it on a number or a list of numbers, with the least first");

    public static readonly DiagnosticDescriptor Test = Error("CE0014", "A game test cannot run",
        "the test '{0}' cannot run; {1}");

    public static readonly DiagnosticDescriptor Requirement = Error("CE0015", "[RequireComponent] names no component",
        "'{0}' cannot require {1}; a Behaviour can require a public or internal behaviour, component or interface");

    static DiagnosticDescriptor Error(string code, string title, string message) =>
        new(code, title, message, "CreatorEngine", DiagnosticSeverity.Error, isEnabledByDefault: true);

    static DiagnosticDescriptor Warning(string code, string title, string message) =>
        new(code, title, message, "CreatorEngine", DiagnosticSeverity.Warning, isEnabledByDefault: true);
}

/// <summary>A place in the source that holds no syntax tree, so that results can be cached.</summary>
internal readonly record struct Place(string File, TextSpan Span, LinePositionSpan Lines)
{
    public static Place Of(ISymbol symbol)
    {
        Location location = symbol.Locations.FirstOrDefault(each => each.IsInSource) ?? Location.None;
        return new Place(location.SourceTree?.FilePath ?? "", location.SourceSpan, location.GetLineSpan().Span);
    }

    /// <summary>The file and line, as arguments in generated code.</summary>
    public string Arguments => $"{Code.Literal(File)}, {Lines.Start.Line + 1}";
}

internal sealed record Finding(DiagnosticDescriptor Rule, Place Where, string First, string Second = "", string Third = "")
{
    public Diagnostic ToDiagnostic() => Diagnostic.Create(Rule, Location.Create(Where.File, Where.Span, Where.Lines), First, Second, Third);
}

/// <summary>A list that equals another with equal items, as the generator's cache needs.</summary>
internal sealed class Findings : List<Finding>
{
    public void Add(DiagnosticDescriptor rule, ISymbol at, string first, string second = "", string third = "") =>
        Add(new Finding(rule, Place.Of(at), first, second, third));

    public override bool Equals(object? obj) => obj is Findings other && this.SequenceEqual(other);

    public override int GetHashCode() => Count;
}
