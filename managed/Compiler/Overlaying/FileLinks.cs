using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Overlaying;

/// <summary>
/// How a file may depend on others. Every way to a type starts with a name, so names alone decide, which needs no binding
/// and errs towards yes. What C# reaches without a name has a flag.
/// </summary>
internal sealed class FileLinks
{
    /// <summary>Files share their anonymous types, as if each declared and mentioned this.</summary>
    public const string AnonymousTypes = "<>";

    /// <summary>Code that can tell two assemblies from one, and code that runs beside a swap and would see objects change.</summary>
    static readonly HashSet<string> NeedOneAssembly =
    [
        "Assembly", "AssemblyQualifiedName", "AssemblyLoadContext", "GetAssemblies", "Module", "ModuleInitializer", "ModuleInitializerAttribute", "dynamic",
        "Thread", "ThreadPool", "Parallel", "AsParallel", "ConfigureAwait",
    ];

    /// <summary>A swap acts on these, or generated code completes them.</summary>
    static readonly string[] RenewedBySwaps = ["OnReloaded", "HostFunction", "HostComponent", "HostRecord", "HostModule"];

    /// <summary>The extension methods that statements, patterns and queries call.</summary>
    static readonly HashSet<string> CalledWithoutName =
    [
        "GetEnumerator", "GetAsyncEnumerator", "GetAwaiter", "GetPinnableReference", "Deconstruct", "Add", "Cast", "Select", "SelectMany", "Where",
        "Join", "GroupJoin", "GroupBy", "OrderBy", "OrderByDescending", "ThenBy", "ThenByDescending",
    ];

    public FileLinks(ScriptFile file)
    {
        foreach (SyntaxNodeOrToken part in file.Tree.GetRoot().DescendantNodesAndTokens())
        {
            if (part.AsNode() is { } node)
            {
                Note(node);
            }
            else if (part.IsKind(SyntaxKind.IdentifierToken))
            {
                Mentions.Add(part.AsToken().ValueText);
            }
        }
        ForbidsOverlays |= NeedOneAssembly.Any(Mentions.Contains);
        IsAlwaysSwapped |= file.NeededGenerators.Length > 0 || RenewedBySwaps.Any(name => Mentions.Contains(name) || Mentions.Contains(name + nameof(Attribute)));
    }

    /// <summary>The names by which other files can reach its code.</summary>
    public HashSet<string> Declares { get; } = [];

    public HashSet<string> Mentions { get; } = [];

    public List<string> Namespaces { get; } = [];

    public List<string> GlobalUsings { get; } = [];

    /// <summary>Whether any file may depend on it.</summary>
    public bool IsAmbient { get; private set; }

    public bool IsAlwaysSwapped { get; private set; }

    /// <summary>Whether the project must stay one assembly.</summary>
    public bool ForbidsOverlays { get; private set; }

    static string NameOf(BaseNamespaceDeclarationSyntax space) => string.Join('.', space.AncestorsAndSelf().OfType<BaseNamespaceDeclarationSyntax>().Reverse()
        .SelectMany(level => level.Name.DescendantTokens()).Where(token => token.IsKind(SyntaxKind.IdentifierToken)).Select(token => token.ValueText));

    void Note(SyntaxNode node)
    {
        switch (node)
        {
            // A nested class is reached through the one around it, but scripts are also known by their own names.
            case BaseTypeDeclarationSyntax type when node.Parent is not TypeDeclarationSyntax || type is ClassDeclarationSyntax { BaseList: not null }:
                DeclareType(type.Identifier.ValueText);
                break;
            case DelegateDeclarationSyntax { Parent: not TypeDeclarationSyntax } type:
                DeclareType(type.Identifier.ValueText);
                break;
            case MethodDeclarationSyntax method when node.Parent is ExtensionBlockDeclarationSyntax || method.ParameterList.Parameters.Any(each => each.Modifiers.Any(SyntaxKind.ThisKeyword)):
                Declares.Add(method.Identifier.ValueText);
                IsAmbient |= CalledWithoutName.Contains(method.Identifier.ValueText);
                break;
            case MemberDeclarationSyntax { Parent: ExtensionBlockDeclarationSyntax }:
                IsAmbient = true;
                break;
            case BaseNamespaceDeclarationSyntax space:
                Namespaces.Add(NameOf(space));
                ForbidsOverlays |= Namespaces[^1].Split('.')[0] is "System" or "CreatorEngine";
                break;
            case UsingDirectiveSyntax { GlobalKeyword.RawKind: not 0 }:
                GlobalUsings.Add(string.Join(' ', node.DescendantTokens().Select(token => token.Text)));
                IsAmbient = true;
                break;
            case AnonymousObjectCreationExpressionSyntax or QueryExpressionSyntax:
                Declares.Add(AnonymousTypes);
                Mentions.Add(AnonymousTypes);
                break;
            case FunctionPointerTypeSyntax:
                IsAlwaysSwapped = true;
                break;
            case AttributeListSyntax { Parent: CompilationUnitSyntax } or DestructorDeclarationSyntax:
            case var _ when Threads.AreStartedBy(node):
            case InvocationExpressionSyntax { ArgumentList.Arguments.Count: > 0 } call when call.Expression.GetLastToken().Text == nameof(GetType):
                ForbidsOverlays = true;
                break;
        }
    }

    void DeclareType(string name)
    {
        Declares.Add(name);
        Declares.Add(name.EndsWith(nameof(Attribute), StringComparison.Ordinal) ? name[..^nameof(Attribute).Length] : name);
    }
}
