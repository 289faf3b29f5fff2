using System.Runtime.Loader;
using CreatorEngine.Generated;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace CreatorEngine.Generator.Tests;

/// <summary>One run of the generator over a piece of source, in a project that allows unsafe code only if it has some.</summary>
internal sealed class Build
{
    const string Usings = "global using System; global using System.Collections.Generic; global using System.Numerics; global using System.Threading.Tasks; global using CreatorEngine;";

    static readonly MetadataReference[] Libraries =
    [
        .. ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")!).Split(Path.PathSeparator)
            .Where(path => Path.GetFileName(path) is var name && (name.StartsWith("System.", StringComparison.Ordinal) || name == "CreatorEngine.dll"
                || name.StartsWith("CreatorEngine.Modules.", StringComparison.Ordinal)))
            .Select(path => MetadataReference.CreateFromFile(path)),
    ];

    readonly Build? library;

    public Build(string source, Build? referenced = null, string name = "Game", OptimizationLevel level = OptimizationLevel.Debug)
    {
        library = referenced;
        Input = CSharpCompilation.Create(name, [CSharpSyntaxTree.ParseText(Usings), CSharpSyntaxTree.ParseText(source, path: "Game.cs")],
            referenced is null ? Libraries : [.. Libraries, MetadataReference.CreateFromImage(referenced.Emit())],
            new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, optimizationLevel: level, allowUnsafe: source.Contains("unsafe", StringComparison.Ordinal)));
        Driver = CSharpGeneratorDriver
            .Create([new ScriptGenerator().AsSourceGenerator()], driverOptions: new GeneratorDriverOptions(default, trackIncrementalGeneratorSteps: true))
            .RunGeneratorsAndUpdateCompilation(Input, out Compilation output, out var findings);
        Output = output;
        Findings = [.. findings];
    }

    public Compilation Input { get; }
    public Compilation Output { get; }
    public GeneratorDriver Driver { get; }
    public Diagnostic[] Findings { get; }

    public IEnumerable<Diagnostic> CompilerErrors => Output.GetDiagnostics().Where(each => each.Severity == DiagnosticSeverity.Error);

    /// <summary>Loads the code, which must have compiled.</summary>
    public ScriptTable Load()
    {
        var context = new AssemblyLoadContext(null, isCollectible: true);
        if (library is not null)
        {
            context.LoadFromStream(new MemoryStream(library.Emit()));
        }
        return ScriptTable.Of(context.LoadFromStream(new MemoryStream(Emit())))!;
    }

    byte[] Emit()
    {
        Assert.Empty(CompilerErrors);
        using var image = new MemoryStream();
        Assert.True(Output.Emit(image).Success);
        return image.ToArray();
    }
}
