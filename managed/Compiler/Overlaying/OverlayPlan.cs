using System.Text;
using CreatorEngine.Compiler.Outlining;
using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Overlaying;

/// <summary>
/// The files that a swap compiles into an <see cref="Overlay"/>: those edited since the last whole build, and all that
/// depend on them. So the code that stays never refers to a class that has been replaced.
/// </summary>
internal sealed class OverlayPlan
{
    /// <summary>In bytes of source. Compiling less than this costs less than having two assemblies.</summary>
    const int LeastSaving = 16 << 10;

    const string Friend = $"[assembly: global::System.Runtime.CompilerServices.InternalsVisibleTo(\"{Overlay.AssemblyName}\")]";

    /// <summary>The runtime knows this attribute by name. <see cref="Friend"/> in the real assembly would silence warnings about its fields.</summary>
    const string Trespasser = $$"""
        [assembly: global::System.Runtime.CompilerServices.IgnoresAccessChecksTo("{{Overlay.WholeAssemblyName}}")]
        namespace System.Runtime.CompilerServices
        {
            internal sealed class IgnoresAccessChecksToAttribute : Attribute { public IgnoresAccessChecksToAttribute(string name) { } }
        }
        """;

    readonly HashSet<string> paths = [];

    /// <summary>All that those files declare, or did in the whole build.</summary>
    readonly HashSet<string> names = [];

    /// <summary>What the overlays since the whole build have compiled only because of earlier edits.</summary>
    long surplus;

    /// <summary>Null if a whole build is needed, or is the better buy.</summary>
    public static OverlayPlan? For(ScriptFile[] files, Snapshot previous)
    {
        ScriptFile[] versions = [.. files.Union(previous.Whole.Emitted)];
        if (Array.Exists(versions, file => file.Links.ForbidsOverlays) || !NamespacesOf(files).SetEquals(NamespacesOf(previous.Whole.Emitted)))
        {
            return null;
        }
        var plan = new OverlayPlan();
        plan.Add([.. files.Except(previous.Files), .. previous.Files.Except(files), .. versions.Where(file => file.Links.IsAlwaysSwapped)], versions);
        long needed = SizeOf(files.Where(plan.Holds)), all = SizeOf(files);
        if (previous.Overlay is (_, var earlier))
        {
            plan.Add([.. versions.Where(earlier.Holds)], versions);
            plan.surplus = earlier.surplus;
        }
        long compiled = SizeOf(files.Where(plan.Holds));
        plan.surplus += compiled - needed;
        bool isAmbient = versions.Any(file => file.Links.IsAmbient && plan.Holds(file));
        return !isAmbient && all - compiled >= Math.Max(LeastSaving, all / 4) && plan.surplus < all ? plan : null;
    }

    public bool Holds(ScriptFile file) => paths.Contains(file.Source.Path);

    /// <summary>Why an edited body cannot be patched into the assembly that has its file. Null if it can.</summary>
    public string? ObstacleTo(ScriptFile file) =>
        file.Links.ForbidsOverlays || (file.Links.IsAlwaysSwapped && !Holds(file)) ? $"{file.Name} has to be compiled with the files that were swapped before"
        : !Holds(file) && names.Order(StringComparer.Ordinal).FirstOrDefault(file.Links.Mentions.Contains) is { } name
            ? $"{file.Name} now uses {(name == FileLinks.AnonymousTypes ? "an anonymous type" : name)}, which was swapped before"
            : null;

    /// <param name="project">A compilation of all the files.</param>
    /// <param name="files">Those.</param>
    /// <param name="implicitUsings">The text of the usings that no file has.</param>
    public CSharpCompilation Compile(CSharpCompilation project, ScriptFile[] files, string implicitUsings)
    {
        SyntaxTree Parse(string text) => CSharpSyntaxTree.ParseText(text, (CSharpParseOptions)files[0].Tree.Options, "Overlay.g.cs", Encoding.UTF8);
        SyntaxTree[] trees = [.. files.Where(Holds).Select(file => file.Tree)];
        // The reference has only the classes that stay, so a deleted one cannot be found.
        MetadataReference staying = project.RemoveSyntaxTrees(trees).AddSyntaxTrees(Parse(Friend)).ToMetadataReference();
        SyntaxTree preamble = Parse(string.Join('\n', [implicitUsings, .. files.SelectMany(file => file.Links.GlobalUsings), Trespasser]));
        return CSharpCompilation.Create(Overlay.AssemblyName, [preamble, .. trees], [.. project.References, staying], project.Options);
    }

    /// <summary>See <see cref="Overlay.Replaced"/>.</summary>
    public string[] ReplacedIn(Unit whole) =>
    [
        .. from file in whole.Files.Where(Holds)
           let model = whole.Complete.GetSemanticModel(file.Tree)
           from node in file.Tree.GetRoot().DescendantNodes(outer => outer is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax)
           where node is BaseTypeDeclarationSyntax or DelegateDeclarationSyntax
           select Outliner.FullNameOf((INamedTypeSymbol)model.GetDeclaredSymbol(node)!),
        .. names.Contains(FileLinks.AnonymousTypes) ? [Overlay.AnonymousTypes] : Array.Empty<string>(),
    ];

    static HashSet<string> NamespacesOf(ScriptFile[] files) => [.. files.SelectMany(file => file.Links.Namespaces)];

    static long SizeOf(IEnumerable<ScriptFile> files) => files.Sum(file => (long)file.Text.Length);

    /// <param name="edited">The files to add, with those that depend on them.</param>
    /// <param name="versions">Each file as it is, and as it was in the whole build.</param>
    void Add(ScriptFile[] edited, ScriptFile[] versions)
    {
        while (edited.Length > 0)
        {
            paths.UnionWith(edited.Select(file => file.Source.Path));
            string[] added = [.. edited.Concat(versions.Where(Holds)).SelectMany(file => file.Links.Declares).Where(names.Add)];
            edited = Array.FindAll(versions, file => !Holds(file) && Array.Exists(added, file.Links.Mentions.Contains));
        }
    }
}
