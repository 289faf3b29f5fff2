using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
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
        try
        {
            return Emit(edits, previous with { Request = request, Files = files }, new LastingEffects(previous.Files), cancel);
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
        return edits.Select(edit => previous.Overlay?.Plan.ObstacleTo(edit.New)).FirstOrDefault(why => why is not null) is { } obstacle
            ? throw new NeedsSwapException(obstacle)
            : edits;
    }

    static (Reply, Snapshot?) Emit(List<FileEdit> edits, Snapshot build, LastingEffects effects, CancellationToken cancel)
    {
        List<Patch> patches = [];
        List<Report> reports = [], warnings = [];
        foreach (IGrouping<bool, FileEdit> group in edits.GroupBy(edit => build.Overlay?.Plan.Holds(edit.New) == true))
        {
            Unit before = group.Key ? build.Overlay!.Value.Unit : build.Whole, after = group.Aggregate(before, (unit, edit) => unit.With(edit));
            List<BodyEdit> bodies = [.. group.SelectMany(edit => BodiesOf(edit, before, after))];
            bodies.ForEach(effects.RequireNoneStored);
            warnings.AddRange(bodies.SelectMany(effects.WarnOfThreads));
            bodies.AddRange(BaseCalls.CompanionsOf(bodies));

            using MemoryStream metadata = new(), code = new(), symbols = new();
            EmitDifferenceResult result = after.Complete.EmitDifference(
                before.Baseline.Value, [.. bodies.Select(body => body.Prove())], _ => false, metadata, code, symbols, cancel);
            if (!result.Success)
            {
                return (Reply.Failed(ErrorsIn(group, after.Complete, cancel)), null);
            }
            patches.Add(new(IsForOverlay: group.Key, metadata.ToArray(), code.ToArray(), symbols.ToArray(), [.. group.Select(edit => edit.Moves)]));
            Deltas.RequireSameLayout(patches[^1].Metadata, bodies);
            reports.AddRange(Reports.From(result.Diagnostics));
            after = after with { Baseline = new(result.Baseline!) };
            build = group.Key ? build with { Overlay = (after, build.Overlay!.Value.Plan) } : build with { Whole = after };
        }

        List<string> names = [.. edits.SelectMany(edit => edit.ChangedBodies).Select(body => ShapeChanges.NameOf(body.New)).Distinct()];
        string reason = names.Count switch
        {
            0 => "no code changed",
            1 => $"only the body of {names[0]} changed",
            _ => $"only the bodies of {ShapeChanges.Summarise(names)} changed",
        };
        // The game shows each warning of the compiler only once.
        reason += warnings.Count > 0 ? ", but not for a thread inside the old loop" : "";
        return (new(BuildKind.Patch, reason, Patch.ToArray(patches), [], [.. reports, .. warnings]), build);
    }

    static IEnumerable<BodyEdit> BodiesOf(FileEdit edit, Unit before, Unit after)
    {
        SemanticModel old = before.Complete.GetSemanticModel(edit.Old.Tree), next = after.Complete.GetSemanticModel(edit.New.Tree);
        return edit.ChangedBodies.Select(body => new BodyEdit(new(body.Old, old), new(body.New, next)));
    }

    /// <summary>Tells mistakes in the code from limits of patching.</summary>
    static List<Report> ErrorsIn(IEnumerable<FileEdit> edits, Compilation compilation, CancellationToken cancel)
    {
        List<Report> errors = Reports.From(
            edits.SelectMany(edit => compilation.GetSemanticModel(edit.New.Tree).GetMethodBodyDiagnostics(null, cancel)).Where(Reports.IsError));
        return errors.Count > 0 ? errors : throw new NeedsSwapException("the runtime cannot patch this edit");
    }
}
