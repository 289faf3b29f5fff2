using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace CreatorEngine.Compiler;

/// <summary>The engine's source generator, and those of the framework that a project asks for.</summary>
internal static class Generators
{
    /// <summary>Each costs time on every build, so it runs only where its attribute is mentioned.</summary>
    private static readonly (string Attribute, string File)[] OfFramework =
    [
        ("GeneratedRegex", "System.Text.RegularExpressions.Generator.dll"),
        ("JsonSerializable", "System.Text.Json.SourceGeneration.dll"),
        ("LibraryImport", "Microsoft.Interop.LibraryImportGenerator.dll"),
    ];

    public static IEnumerable<string> NeededBy(string text) =>
        OfFramework.Where(generator => text.Contains(generator.Attribute, StringComparison.Ordinal)).Select(generator => generator.File);

    public static GeneratorDriver CreateDriver(Sdk sdk, IEnumerable<string> needed, CSharpParseOptions options)
    {
        IEnumerable<string> files = needed
            .Select(file => Path.Combine(sdk.GeneratorFolder, file))
            .Prepend(Path.Combine(AppContext.BaseDirectory, "CreatorEngine.Generator.dll"));
        return CSharpGeneratorDriver.Create(files.SelectMany(Load), parseOptions: options);
    }

    private static IEnumerable<ISourceGenerator> Load(string file) =>
        from type in Assembly.LoadFrom(file).GetTypes()
        where type.IsAssignableTo(typeof(IIncrementalGenerator)) && type.IsDefined(typeof(GeneratorAttribute))
        select ((IIncrementalGenerator)Activator.CreateInstance(type)!).AsSourceGenerator();
}
