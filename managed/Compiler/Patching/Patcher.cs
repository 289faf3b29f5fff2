using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

namespace CreatorEngine.Compiler.Patching;

/// <summary>
/// Compiles only the method bodies that changed, if each edit is of an <see cref="EditKind"/> and no type changes its
/// layout. Generated code does not depend on bodies, and is reused.
/// </summary>
internal static class Patcher
{
    /// <summary>The snapshot is null if the new bodies have errors.</summary>
    /// <exception cref="NeedsSwapException">A patch is not certain to be right.</exception>
    public static (Reply Reply, Snapshot? Built) Build(Request request, ScriptFile[] files, Snapshot previous, CancellationToken cancel)
    {
        List<FileEdit> edits = FindEdits(request, files, previous);
        CSharpCompilation written = previous.Written;
        Compilation complete = previous.Complete;
        foreach (FileEdit edit in edits)
        {
            written = written.ReplaceSyntaxTree(edit.Old.Tree, edit.New.Tree);
            complete = complete.ReplaceSyntaxTree(edit.Old.Tree, edit.New.Tree);
        }
        Snapshot next = previous with { Request = request, Files = files, Written = written, Complete = complete };
        try
        {
            return Emit(edits, previous, next, cancel);
        }
        catch (Exception problem) when (problem is not (NeedsSwapException or OperationCanceledException))
        {
            throw new NeedsSwapException($"the compiler could not make a patch ({problem.Message})");
        }
    }

    static List<FileEdit> FindEdits(Request request, ScriptFile[] files, Snapshot previous)
    {
        if (ShapeChanges.OfFileList(previous.Files, files) is { } change)
        {
            throw new NeedsSwapException(change);
        }
        List<FileEdit> edits = FileEdit.Between(previous.Files, files);
        if (edits.Find(edit => !edit.Compare()) is { } reshaped)
        {
            throw new NeedsSwapException(ShapeChanges.Of(reshaped));
        }
        if (request.IsOptimised || !request.MayPatch)
        {
            throw new NeedsSwapException(request.IsOptimised ? "optimised code cannot be patched" : "the last build is not the one running");
        }
        if (edits.Exists(edit => edit.Moves.Moves.Any(move => move.From.Line != move.To.Line) && CallerLines.MayBeIn(edit.New, previous)))
        {
            throw new NeedsSwapException("lines moved, and the scripts use CallerLineNumber");
        }
        return edits;
    }

    static (Reply, Snapshot?) Emit(List<FileEdit> edits, Snapshot previous, Snapshot next, CancellationToken cancel)
    {
        List<BodyEdit> bodies = [];
        foreach (FileEdit edit in edits)
        {
            SemanticModel before = previous.Complete.GetSemanticModel(edit.Old.Tree), after = next.Complete.GetSemanticModel(edit.New.Tree);
            bodies.AddRange(edit.ChangedBodies.Select(body => new BodyEdit(new(body.Old, before), new(body.New, after))));
        }
        var effects = new LastingEffects(previous.Files);
        bodies.ForEach(effects.RequireNoneStored);
        List<Report> warnings = [.. bodies.SelectMany(effects.WarnOfThreads)];
        bodies.AddRange(BaseCalls.CompanionsOf(bodies));

        using MemoryStream metadata = new(), code = new(), symbols = new();
        EmitDifferenceResult result = next.Complete.EmitDifference(
            previous.Baseline.Value, [.. bodies.Select(body => body.Prove())], _ => false, metadata, code, symbols, cancel);
        if (!result.Success)
        {
            return (Reply.Failed(ErrorsIn(edits, next.Complete, cancel)), null);
        }

        var patch = new Patch(metadata.ToArray(), code.ToArray(), symbols.ToArray(), [.. edits.Select(edit => edit.Moves)]);
        Deltas.RequireSameLayout(patch.Metadata, bodies);
        List<string> names = [.. edits.SelectMany(edit => edit.ChangedBodies).Select(body => ShapeChanges.NameOf(body.New)).Distinct()];
        string reason = names.Count switch
        {
            0 => "no code changed",
            1 => $"only the body of {names[0]} changed",
            _ => $"only the bodies of {ShapeChanges.Summarise(names)} changed",
        };
        // The game shows each warning of the compiler only once.
        reason += warnings.Count > 0 ? ", but not for a thread inside the old loop" : "";
        return (new(BuildKind.Patch, reason, patch.ToArray(), [], [.. Reports.From(result.Diagnostics), .. warnings]), next with { Baseline = new(result.Baseline!) });
    }

    /// <summary>Tells mistakes in the code from limits of patching.</summary>
    static List<Report> ErrorsIn(List<FileEdit> edits, Compilation compilation, CancellationToken cancel)
    {
        List<Report> errors = Reports.From(
            edits.SelectMany(edit => compilation.GetSemanticModel(edit.New.Tree).GetMethodBodyDiagnostics(null, cancel)).Where(Reports.IsError));
        return errors.Count > 0 ? errors : throw new NeedsSwapException("the runtime cannot patch this edit");
    }
}
