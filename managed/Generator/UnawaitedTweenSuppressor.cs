using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace CreatorEngine.Generator;

/// <summary>Silences the compiler's warning that an async method starts a tween and does not await it.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public sealed class UnawaitedTweenSuppressor : DiagnosticSuppressor
{
    public override ImmutableArray<SuppressionDescriptor> SupportedSuppressions { get; } =
        [new("CES0005", "CS4014", "A tween runs by itself, and its faults are reported.")];

    public override void ReportSuppressions(SuppressionAnalysisContext context)
    {
        foreach (Diagnostic warning in context.ReportedDiagnostics)
        {
            if (warning.Location.SourceTree is not { } tree)
            {
                continue;
            }
            SyntaxNode call = tree.GetRoot(context.CancellationToken).FindNode(warning.Location.SourceSpan, getInnermostNodeForTie: true);
            if (context.GetSemanticModel(tree).GetTypeInfo(call, context.CancellationToken).Type?.ToDisplayString(NullableFlowState.NotNull) == "CreatorEngine.Tween")
            {
                context.ReportSuppression(Suppression.Create(SupportedSuppressions[0], warning));
            }
        }
    }
}
