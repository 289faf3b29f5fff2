using System.Diagnostics;
using System.Text;
using CreatorEngine.Compiler.Patching;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler;

/// <summary>
/// Builds made-up edits of the project while nothing is asked, and throws the results away. Roslyn is several times
/// slower until the runtime has seen it work, and the first patch of an assembly must read all of its metadata.
/// </summary>
internal sealed class CompilerWarmUp(ScriptBuilder builder)
{
    const int PatchesPerRound = 4;
    const string Statement = " global::System.GC.KeepAlive(0);";

    static readonly TimeSpan Budget = TimeSpan.FromSeconds(3);

    int roundsLeft = 12;
    TimeSpan spent;
    int turn;

    public void Run(Snapshot latest, CancellationToken interruption)
    {
        long start = Stopwatch.GetTimestamp();
        try
        {
            if (!(latest.Overlay?.Unit ?? latest.Whole).Baseline.IsValueCreated)
            {
                BuildPatch(latest, interruption);
            }
            for (; roundsLeft > 0 && spent + Stopwatch.GetElapsedTime(start) < Budget; roundsLeft--)
            {
                for (int i = 0; i < PatchesPerRound; i++)
                {
                    BuildPatch(latest, interruption);
                }
                BuildEdit(latest, file => $"{file.Text}\nfile class MadeUp {{ }}", interruption);
            }
        }
        catch (OperationCanceledException)
        {
            // Real work has come, and it warms the compiler just as well.
        }
        spent += Stopwatch.GetElapsedTime(start);
    }

    static string? WithChangedBody(ScriptFile file) =>
        file.Tree.GetRoot().DescendantNodes().OfType<MethodDeclarationSyntax>().Select(method => method.Body).OfType<BlockSyntax>()
            .MaxBy(body => (Has(body, Bodies.IsSuspension), Has(body, Bodies.IsClosure), body.Span.Length)) is { } hardest
            ? file.Text.Insert(hardest.OpenBraceToken.Span.End, Statement)
            : null;

    static bool Has(SyntaxNode body, Func<SyntaxNode, bool> isOfKind) => body.DescendantNodes().Any(isOfKind);

    void BuildPatch(Snapshot latest, CancellationToken interruption)
    {
        if (!latest.Request.IsOptimised)
        {
            BuildEdit(latest, WithChangedBody, interruption);
        }
    }

    /// <summary>Edits the next file of the newest assembly that the edit applies to.</summary>
    void BuildEdit(Snapshot latest, Func<ScriptFile, string?> edit, CancellationToken interruption)
    {
        ScriptFile[] newest = (latest.Overlay?.Unit ?? latest.Whole).Files;
        for (int tries = newest.Length; tries > 0; tries--)
        {
            interruption.ThrowIfCancellationRequested();
            int index = Array.IndexOf(latest.Files, newest[turn++ % newest.Length]);
            if (edit(latest.Files[index]) is { } text)
            {
                SourceFile[] files = [.. latest.Request.Files];
                files[index] = files[index] with { Bytes = Encoding.UTF8.GetBytes(text) };
                builder.Build(latest.Request with { MayPatch = true, Files = files }, latest, interruption);
                return;
            }
        }
    }
}
