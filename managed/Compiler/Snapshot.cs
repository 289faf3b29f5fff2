using CreatorEngine.Compiler.Overlaying;
using CreatorEngine.Compiler.Patching;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

namespace CreatorEngine.Compiler;

/// <summary>A successful build, which the next one starts from. It never changes.</summary>
/// <param name="Request">What was built.</param>
/// <param name="Files">The request's files, parsed.</param>
/// <param name="Whole">The last assembly of all the files.</param>
internal sealed record Snapshot(Request Request, ScriptFile[] Files, Unit Whole)
{
    /// <summary>The assembly of the files that have been swapped since, if any, and which those are.</summary>
    public (Unit Unit, OverlayPlan Plan)? Overlay { get; init; }
}

/// <summary>One assembly, with the patches that it has had.</summary>
/// <param name="Emitted">Its files before any patch.</param>
/// <param name="Written">The scripts alone.</param>
/// <param name="Driver">The generators, with what they remember of their last run.</param>
/// <param name="Complete">The scripts and the generated code.</param>
/// <param name="Baseline">What a patch applies to. See <see cref="Baselines"/>.</param>
internal sealed record Unit(ScriptFile[] Emitted, CSharpCompilation Written, GeneratorDriver Driver, Compilation Complete, Lazy<EmitBaseline> Baseline)
{
    /// <summary>As they are in <see cref="Written"/>.</summary>
    public ScriptFile[] Files { get; init; } = Emitted;

    public Unit With(FileEdit edit) => this with
    {
        Files = Array.ConvertAll(Files, file => file == edit.Old ? edit.New : file),
        Written = Written.ReplaceSyntaxTree(edit.Old.Tree, edit.New.Tree),
        Complete = Complete.ReplaceSyntaxTree(edit.Old.Tree, edit.New.Tree),
    };
}
