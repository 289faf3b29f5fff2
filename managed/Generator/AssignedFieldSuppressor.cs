using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace CreatorEngine.Generator;

/// <summary>Silences the compiler's warnings that a serialized field or a port is never assigned: the engine assigns it.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public sealed class AssignedFieldSuppressor : DiagnosticSuppressor
{
    const string Reason = "The engine assigns this field.";

    public override ImmutableArray<SuppressionDescriptor> SupportedSuppressions { get; } =
        [new("CES0001", "CS0649", Reason), new("CES0002", "CS0169", Reason), new("CES0003", "CS0414", Reason), new("CES0004", "CS8618", Reason)];

    public override void ReportSuppressions(SuppressionAnalysisContext context)
    {
        foreach (Diagnostic warning in context.ReportedDiagnostics)
        {
            if (warning.Location.SourceTree is not { } tree)
            {
                continue;
            }
            SyntaxNode node = tree.GetRoot(context.CancellationToken).FindNode(warning.Location.SourceSpan);
            if (context.GetSemanticModel(tree).GetDeclaredSymbol(node, context.CancellationToken) is IFieldSymbol field && BoundField.IsBound(field))
            {
                context.ReportSuppression(Suppression.Create(SupportedSuppressions.First(each => each.SuppressedDiagnosticId == warning.Id), warning));
            }
        }
    }
}
