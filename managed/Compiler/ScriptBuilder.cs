using System.Collections.Immutable;
using System.Text;
using CreatorEngine.Compiler.Outlining;
using CreatorEngine.Compiler.Overlaying;
using CreatorEngine.Compiler.Patching;
using CreatorEngine.Compiler.Rewriting;
using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

namespace CreatorEngine.Compiler;

/// <summary>Builds scripts as `dotnet build` would, reusing what it can of the build before.</summary>
internal sealed class ScriptBuilder(Sdk sdk)
{
    const string ImplicitUsings = """
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Linq;
        global using System.Net.Http;
        global using System.Threading;
        global using System.Threading.Tasks;
        """;

    static readonly string[] StandardDefines =
        ["TRACE", "NET", "NETCOREAPP", "NET10_0", .. Enumerable.Range(5, 6).Select(version => $"NET{version}_0_OR_GREATER")];

    readonly Task<MetadataReference[]> framework = Task.Run(() => Directory.GetFiles(sdk.ReferenceFolder, "*.dll")
        .Order(StringComparer.Ordinal).Select(MetadataReference (file) => MetadataReference.CreateFromFile(file)).ToArray());

    /// <summary>The snapshot is null if the build failed.</summary>
    public (Reply Reply, Snapshot? Built) Build(Request request, Snapshot? previous, CancellationToken cancel)
    {
        Snapshot? reusable = previous is not null && request.HasSettingsOf(previous.Request) ? previous : null;
        ScriptFile[] files = Parse(request, reusable);
        List<Report> encoding = [.. files.Select(file => file.EncodingProblem).OfType<Report>()];
        List<Report> syntax = Reports.From(files.SelectMany(file => file.Tree.GetDiagnostics(cancel)).Where(Reports.IsError));
        if (encoding.Count + syntax.Count > 0)
        {
            return (Reply.Failed([.. encoding, .. syntax]), null);
        }

        if (request.Defines.Contains(TestRemover.Symbol))
        {
            // What only tests use would now be warned of.
            Reply release = EmitWhole(request, TestRemover.Remove(files, ParseOptions(request)), null, "", cancel).Item1;
            return (release.Kind == BuildKind.Assembly ? release with { Reports = [] } : release, null);
        }

        try
        {
            string whyAfresh = previous is null ? "the compiler had nothing to patch" : "the project's settings or references changed";
            return reusable is null
                ? EmitWhole(request, files, null, whyAfresh, cancel)
                : PatchOrEmit(request, files, reusable, cancel);
        }
        catch (Exception problem) when (problem is IOException or UnauthorizedAccessException)
        {
            return (Reply.Failed(new Report(ReportLevel.Error, problem.Message, "check the project's references")), null);
        }
    }

    static CSharpParseOptions ParseOptions(Request request) =>
        new(LanguageVersion.CSharp14, DocumentationMode.None, preprocessorSymbols: [.. StandardDefines, .. request.Defines]);

    static ScriptFile[] Parse(Request request, Snapshot? previous)
    {
        CSharpParseOptions options = ParseOptions(request);
        Dictionary<string, ScriptFile> known = previous?.Files.ToDictionary(file => file.Source.Path) ?? [];
        return [.. request.Files.Select(source =>
            known.TryGetValue(source.Path, out ScriptFile? file) && file.Source.Bytes.AsSpan().SequenceEqual(source.Bytes)
                ? file
                : new ScriptFile(source, options))];
    }

    (Reply, Snapshot?) PatchOrEmit(Request request, ScriptFile[] files, Snapshot previous, CancellationToken cancel)
    {
        try
        {
            return Patcher.Build(request, files, previous, cancel);
        }
        catch (NeedsSwapException swap)
        {
            return EmitOverlay(request, files, previous, swap.Message, cancel) ?? EmitWhole(request, files, previous.Whole, swap.Message, cancel);
        }
    }

    (Reply, Snapshot?) EmitWhole(Request request, ScriptFile[] files, Unit? previous, string reason, CancellationToken cancel)
    {
        CSharpCompilation written = previous is null ? CreateCompilation(request, files) : WithFiles(previous, files);
        (Reply reply, Unit? whole) = Emit(request, written, files, previous, project: null, cancel);
        return (reply with { Reason = reason }, whole is null ? null : new(request, files, whole));
    }

    /// <summary>Null if a whole build is due. That is also the one to say what errors there are.</summary>
    (Reply, Snapshot?)? EmitOverlay(Request request, ScriptFile[] files, Snapshot previous, string reason, CancellationToken cancel)
    {
        // Optimised code may have the old values of static fields compiled in.
        if (request.IsOptimised || !request.MayPatch || OverlayPlan.For(files, previous) is not { } plan)
        {
            return null;
        }
        CSharpCompilation project = WithFiles(previous.Whole, files);
        (Reply reply, Unit? unit) = Emit(request, plan.Compile(project, files, ImplicitUsings), [.. files.Where(plan.Holds)], previous.Overlay?.Unit, project, cancel);
        return unit is null ? null : (
            reply with { Kind = BuildKind.Overlay, Reason = reason, Code = new Overlay(plan.ReplacedIn(previous.Whole), reply.Code).ToArray() },
            new(request, files, previous.Whole) { Overlay = (unit, plan) });
    }

    /// <remarks>The <paramref name="project"/> has all the files, where <paramref name="written"/> has only some.</remarks>
    (Reply, Unit?) Emit(Request request, CSharpCompilation written, ScriptFile[] files, Unit? previous, Compilation? project, CancellationToken cancel)
    {
        GeneratorDriver driver = previous is not null && NeededGenerators(files).SequenceEqual(NeededGenerators(previous.Emitted))
            ? previous.Driver
            : Generators.CreateDriver(sdk, NeededGenerators(files), ParseOptions(request));
        driver = driver.RunGeneratorsAndUpdateCompilation(written, out Compilation complete, out ImmutableArray<Diagnostic> misuses, cancel);
        if (misuses.Any(Reports.IsError))
        {
            return (Reply.Failed(Reports.From(misuses.Concat(written.GetDiagnostics(cancel)))), null);
        }

        using MemoryStream assembly = new(), symbols = new();
        var options = new EmitOptions(debugInformationFormat: DebugInformationFormat.PortablePdb);
        EmitResult result = complete.Emit(assembly, symbols, options: options, cancellationToken: cancel);
        List<Report> reports = Reports.From(misuses.Concat(result.Diagnostics));
        if (!result.Success)
        {
            return (Reply.Failed(reports), null);
        }
        byte[] outlined = Outliner.AppendTo(assembly.ToArray(), symbols.ToArray(), project ?? complete, files.Select(file => file.Tree));
        var reply = new Reply(BuildKind.Assembly, "", outlined, symbols.ToArray(), reports);
        return (reply, new Unit(files, written, driver, complete, new(() => Baselines.Create(complete, reply.Code, reply.Symbols))));
    }

    static IEnumerable<string> NeededGenerators(ScriptFile[] files) =>
        files.SelectMany(file => file.NeededGenerators).Distinct().Order(StringComparer.Ordinal);

    CSharpCompilation CreateCompilation(Request request, ScriptFile[] files)
    {
        var options = new CSharpCompilationOptions(
            OutputKind.DynamicallyLinkedLibrary,
            optimizationLevel: request.IsOptimised ? OptimizationLevel.Release : OptimizationLevel.Debug,
            allowUnsafe: true,
            warningLevel: 10,
            specificDiagnosticOptions: [new("CS1701", ReportDiagnostic.Suppress), new("CS1702", ReportDiagnostic.Suppress)],
            deterministic: true,
            nullableContextOptions: NullableContextOptions.Enable);
        SyntaxTree usings = CSharpSyntaxTree.ParseText(ImplicitUsings, ParseOptions(request), "ImplicitUsings.g.cs", Encoding.UTF8);
        return CSharpCompilation.Create(
            Overlay.WholeAssemblyName,
            [usings, .. files.Select(file => file.Tree)],
            [.. framework.Result, .. request.References.Select(file => MetadataReference.CreateFromFile(file))],
            options);
    }

    static CSharpCompilation WithFiles(Unit previous, ScriptFile[] files)
    {
        if (!files.Select(file => file.Source.Path).SequenceEqual(previous.Files.Select(file => file.Source.Path)))
        {
            return previous.Written.RemoveSyntaxTrees(previous.Files.Select(file => file.Tree)).AddSyntaxTrees(files.Select(file => file.Tree));
        }
        return FileEdit.Between(previous.Files, files)
            .Aggregate(previous.Written, (compilation, edit) => compilation.ReplaceSyntaxTree(edit.Old.Tree, edit.New.Tree));
    }
}
