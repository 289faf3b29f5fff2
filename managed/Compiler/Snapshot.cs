using CreatorEngine.Compiler.Patching;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

namespace CreatorEngine.Compiler;

/// <summary>A successful build, which the next one starts from. It never changes.</summary>
/// <param name="Request">What was built.</param>
/// <param name="Files">The request's files, parsed.</param>
/// <param name="Written">The scripts alone.</param>
/// <param name="Driver">The generators, with what they remember of their last run.</param>
/// <param name="Complete">The scripts and the generated code.</param>
/// <param name="Baseline">What a patch applies to. See <see cref="Baselines"/>.</param>
internal sealed record Snapshot(
    Request Request, ScriptFile[] Files, CSharpCompilation Written, GeneratorDriver Driver, Compilation Complete, Lazy<EmitBaseline> Baseline);
