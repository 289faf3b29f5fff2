using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Generator;

/// <summary>
/// Writes an assembly's table of scripts and implements its host declarations, so that a game needs no reflection.
/// For unoptimised code, which is patched, the output depends on declarations alone and never on method bodies.
/// </summary>
[Generator(LanguageNames.CSharp)]
public sealed class ScriptGenerator : IIncrementalGenerator
{
    public void Initialize(IncrementalGeneratorInitializationContext context)
    {
        SyntaxValueProvider syntax = context.SyntaxProvider;
        var scripts = syntax
            .CreateSyntaxProvider(
                static (node, _) => node is ClassDeclarationSyntax { BaseList: not null },
                static (found, stop) => found.SemanticModel.GetDeclaredSymbol(found.Node, stop) is INamedTypeSymbol type
                    ? ScriptModel.Of(type, found.SemanticModel.Compilation)
                    : null)
            .Where(static model => model is not null)
            .Select(static (model, _) => model!)
            .Collect();
        var functions = syntax
            .ForAttributeWithMetadataName("CreatorEngine.HostFunctionAttribute", static (node, _) => node is MethodDeclarationSyntax or VariableDeclaratorSyntax,
                static (found, _) => found.TargetSymbol is IMethodSymbol method
                    ? HostModel.OfFunction(method)
                    : DirectModel.OfFunction(found.TargetSymbol, found.SemanticModel.Compilation))
            .Collect();
        var components = syntax
            .ForAttributeWithMetadataName("CreatorEngine.HostComponentAttribute", static (node, _) => node is TypeDeclarationSyntax,
                static (found, _) => HostModel.OfComponent((INamedTypeSymbol)found.TargetSymbol, found.SemanticModel.Compilation))
            .SelectMany(static (models, _) => models)
            .Collect();
        var records = syntax
            .ForAttributeWithMetadataName("CreatorEngine.HostRecordAttribute", static (node, _) => node is TypeDeclarationSyntax,
                static (found, _) => DirectModel.OfRecord((INamedTypeSymbol)found.TargetSymbol))
            .Collect();
        var modules = syntax
            .ForAttributeWithMetadataName("CreatorEngine.Hosting.HostModuleAttribute", static (node, _) => node is TypeDeclarationSyntax,
                static (found, _) => DirectModel.OfModule((INamedTypeSymbol)found.TargetSymbol, found.SemanticModel.Compilation))
            .Collect();
        var assembly = context.CompilationProvider.Select(static (compilation, _) => AssemblyModel.Of(compilation));

        context.RegisterSourceOutput(scripts.Combine(functions.Combine(components).Combine(records.Combine(modules))).Combine(assembly), static (output, all) =>
        {
            var ((classes, ((calls, views), (shared, halves))), owner) = all;
            if (owner is not null)
            {
                TableWriter.Write(output, owner, [.. classes.DistinctBy(each => (each.FullName, each.Where))], [.. calls, .. views, .. shared, .. halves]);
            }
        });
        context.RegisterSourceOutput(syntax.CreateSyntaxProvider(MayBeSerializeField, FindUselessAttribute), Report);
        var tests = syntax.ForAttributeWithMetadataName("CreatorEngine.GameTestAttribute", static (_, _) => true, static (found, _) =>
            found.TargetSymbol is IMethodSymbol method && ScriptChecks.ProblemWithTest(method) is { } problem
                ? new Finding(Rules.Test, Place.Of(method), method.Name, problem)
                : null);
        context.RegisterSourceOutput(tests, Report);
    }

    static void Report(SourceProductionContext output, Finding? finding)
    {
        if (finding is not null)
        {
            output.ReportDiagnostic(finding.ToDiagnostic());
        }
    }

    static bool MayBeSerializeField(SyntaxNode node, CancellationToken _) =>
        node is VariableDeclaratorSyntax { Parent.Parent: FieldDeclarationSyntax { AttributeLists.Count: > 0 } }
            or PropertyDeclarationSyntax { AttributeLists.Count: > 0 };

    static Finding? FindUselessAttribute(GeneratorSyntaxContext found, CancellationToken stop)
    {
        ISymbol? member = found.SemanticModel.GetDeclaredSymbol(found.Node, stop);
        ISymbol? field = member is IPropertySymbol
            ? member.ContainingType.GetMembers().FirstOrDefault(each => SymbolEqualityComparer.Default.Equals((each as IFieldSymbol)?.AssociatedSymbol, member))
            : member;
        bool isUseless = field is not null && Code.Attribute(field, "SerializeFieldAttribute") is not null
            && (field.IsStatic || (Code.Derives(field.ContainingType, "Script") && !Code.Derives(field.ContainingType, "Behaviour")));
        return isUseless ? new Finding(Rules.FieldPlace, Place.Of(member!), member!.Name) : null;
    }
}

/// <param name="References">Expressions that make the tables of referenced assemblies.</param>
internal sealed record AssemblyModel(string TableName, string References, bool IsEngine)
{
    /// <summary>Null if the compilation does not use the script API.</summary>
    public static AssemblyModel? Of(Compilation compilation)
    {
        ImmutableArray<IAssemblySymbol> referenced = compilation.SourceModule.ReferencedAssemblySymbols;
        IEnumerable<string> tables = referenced
            .Where(each => !Code.IsEngineAssembly(each.Name) && each.Modules.Any(module => module.ReferencedAssemblies.Any(used => used.Name == "CreatorEngine")))
            .Select(each => Code.Attribute(each, "ScriptTableAttribute")?.ConstructorArguments[0].Value)
            .OfType<ITypeSymbol>()
            .Select(table => $"new {Code.Name(table)}()");
        bool isEngine = Code.IsEngineAssembly(compilation.AssemblyName);
        return isEngine || referenced.Any(each => each.Name == "CreatorEngine")
            ? new AssemblyModel(Code.TableName(compilation.AssemblyName ?? ""), string.Join(", ", tables), isEngine)
            : null;
    }
}
