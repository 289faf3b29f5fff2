using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler.Rewriting;

/// <summary>Blanks out the [GameTest] methods of a release. All other code keeps its lines.</summary>
internal static class TestRemover
{
    /// <summary>The preprocessor symbol of such a build.</summary>
    public const string Symbol = "CREATOR_WITHOUT_TESTS";

    /// <summary>A test that other code may need stays: one that it names, or that takes part in overriding.</summary>
    public static ScriptFile[] Remove(ScriptFile[] files, CSharpParseOptions options)
    {
        SyntaxNode[] roots = [.. files.Select(file => CSharpSyntaxTree.ParseText(file.Text, options).GetRoot())];
        HashSet<MethodDeclarationSyntax> tests = [.. roots.SelectMany(root => root.DescendantNodes()).OfType<MethodDeclarationSyntax>().Where(IsPlainTest)];
        HashSet<string> needed;
        do
        {
            needed = [.. roots.SelectMany(root => root.DescendantNodes(node => !tests.Contains(node))).Select(NameNeededBy).OfType<string>()];
        }
        while (tests.RemoveWhere(test => needed.Contains(test.Identifier.ValueText)) > 0);
        return [.. files.Zip(roots, (file, root) => Without(tests.Where(test => test.SyntaxTree == root.SyntaxTree), file, options))];
    }

    static bool IsPlainTest(MethodDeclarationSyntax method) =>
        method.AttributeLists.SelectMany(list => list.Attributes).Any(each => each.Name.GetLastToken().ValueText is "GameTest" or "GameTestAttribute")
        && method.Modifiers.All(modifier => modifier.Text is "public" or "async" or "unsafe");

    static string? NameNeededBy(SyntaxNode node) => node switch
    {
        IdentifierNameSyntax name => name.Identifier.ValueText,
        MethodDeclarationSyntax { Parent: InterfaceDeclarationSyntax } declared => declared.Identifier.ValueText,
        _ => null,
    };

    static ScriptFile Without(IEnumerable<MethodDeclarationSyntax> tests, ScriptFile file, CSharpParseOptions options)
    {
        char[] text = file.Text.ToCharArray();
        // Token by token, so that a directive inside a method keeps its partner outside.
        foreach (SyntaxToken token in tests.SelectMany(test => test.DescendantTokens()))
        {
            for (int i = token.Span.Start; i < token.Span.End; i++)
            {
                text[i] = text[i] is '\r' or '\n' ? text[i] : ' ';
            }
        }
        return file.Text.AsSpan().SequenceEqual(text) ? file : new ScriptFile(file.Source with { Bytes = Encoding.UTF8.GetBytes(text) }, options);
    }
}
