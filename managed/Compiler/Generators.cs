using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace CreatorEngine.Compiler;

/// <summary>The engine's source generator, and those of the framework that a project asks for.</summary>
internal static class Generators
{
    /// <summary>By attribute. Each costs time on every build, so it runs only where its attribute is mentioned.</summary>
    static readonly Dictionary<string, (string Assembly, string Class)> OfFramework = new()
    {
        ["GeneratedRegex"] = ("System.Text.RegularExpressions.Generator", "System.Text.RegularExpressions.Generator.RegexGenerator"),
        ["JsonSerializable"] = ("System.Text.Json.SourceGeneration", "System.Text.Json.SourceGeneration.JsonSourceGenerator"),
        ["LibraryImport"] = ("Microsoft.Interop.LibraryImportGenerator", "Microsoft.Interop.LibraryImportGenerator"),
    };

    /// <summary>The attributes that a script mentions.</summary>
    public static IEnumerable<string> NeededBy(string text) =>
        OfFramework.Keys.Where(attribute => text.Contains(attribute, StringComparison.Ordinal));

    public static GeneratorDriver CreateDriver(Sdk sdk, IEnumerable<string> attributes, CSharpParseOptions options) => CSharpGeneratorDriver.Create(
        [
            Load(AppContext.BaseDirectory, ("CreatorEngine.Generator", "CreatorEngine.Generator.ScriptGenerator")),
            .. attributes.Select(attribute => Load(sdk.GeneratorFolder, OfFramework[attribute])),
        ],
        parseOptions: options);

    static ISourceGenerator Load(string folder, (string Assembly, string Class) name)
    {
        Type type = Assembly.LoadFrom(Path.Combine(folder, name.Assembly + ".dll")).GetType(name.Class, throwOnError: true)!;
        return ((IIncrementalGenerator)Activator.CreateInstance(type)!).AsSourceGenerator();
    }
}
