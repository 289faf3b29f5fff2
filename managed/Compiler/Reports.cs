using System.Globalization;
using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler;

/// <summary>Turns Roslyn's diagnostics into the game's.</summary>
internal static class Reports
{
    const string GeneratorFailed = "CS8785";
    const string NotAwaited = "CS4014";

    /// <summary>Never used, never assigned, never read, and null after construction.</summary>
    static readonly string[] UnsetFieldWarnings = ["CS0169", "CS0649", "CS0414", "CS8618"];

    public static bool IsError(Diagnostic diagnostic) =>
        diagnostic.Severity == DiagnosticSeverity.Error || diagnostic.Id == GeneratorFailed;

    /// <summary>Only the errors, if there are any: warnings about broken code are mostly noise.</summary>
    public static List<Report> From(IEnumerable<Diagnostic> diagnostics)
    {
        List<Diagnostic> all = [.. diagnostics];
        IEnumerable<Diagnostic> shown = all.Exists(IsError) ? all.Where(IsError) : all.Where(IsUsefulWarning);
        return [.. shown.Select(From).Distinct().OrderBy(r => r.File, StringComparer.Ordinal).ThenBy(r => r.Line).ThenBy(r => r.Column)];
    }

    static Report From(Diagnostic diagnostic)
    {
        var report = new Report(
            IsError(diagnostic) ? ReportLevel.Error : ReportLevel.Warning,
            $"{diagnostic.Id}: {diagnostic.GetMessage(CultureInfo.InvariantCulture)}");
        FileLinePositionSpan span = diagnostic.Location.GetMappedLineSpan();
        return span.IsValid
            ? report with { File = span.Path, Line = span.StartLinePosition.Line + 1, Column = span.StartLinePosition.Character + 1 }
            : report;
    }

    static bool IsUsefulWarning(Diagnostic diagnostic) =>
        diagnostic is { Severity: DiagnosticSeverity.Warning, IsSuppressed: false }
        && !(UnsetFieldWarnings.Contains(diagnostic.Id) && diagnostic.AdditionalLocations.Append(diagnostic.Location).Any(IsSetByEngine))
        && !(diagnostic.Id == NotAwaited && IsTween(diagnostic.Location.SourceTree?.GetRoot().FindNode(diagnostic.Location.SourceSpan, getInnermostNodeForTie: true)));

    static bool IsTween(SyntaxNode? call) => call is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax member } && member.Name.Identifier.Text switch
    {
        "Repeat" => IsTween(member.Expression),
        "Tween" or "MoveTo" or "RotateTo" or "ScaleTo" => member.Expression.GetLastToken().Text.Equals("Scope", StringComparison.OrdinalIgnoreCase),
        _ => false,
    };

    static bool IsSetByEngine(Location location) =>
        location.SourceTree?.GetRoot().FindNode(location.SourceSpan).FirstAncestorOrSelf<MemberDeclarationSyntax>() is { } member
        && (IsPort(member) || member.AttributeLists.Any(list => list.ToString().Contains("SerializeField", StringComparison.Ordinal)));

    static bool IsPort(MemberDeclarationSyntax member) =>
        member is FieldDeclarationSyntax { Declaration.Type: GenericNameSyntax { Identifier.Text: "InPort" or "OutPort" or "InOutPort" } };
}
