using System.Text;
using CreatorEngine.Compiler.Overlaying;
using CreatorEngine.Compiler.Rewriting;
using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace CreatorEngine.Compiler;

/// <summary>A parsed script.</summary>
internal sealed class ScriptFile
{
    public ScriptFile(SourceFile source, CSharpParseOptions options)
    {
        Source = source;
        (Text, EncodingProblem) = SourceDecoder.Decode(source);
        Tree = ScriptRewriter.Rewrite(CSharpSyntaxTree.ParseText(SourceText.From(Text, Encoding.UTF8, SourceHashAlgorithm.Sha256), options, source.Path));
        NeededGenerators = [.. Generators.NeededBy(Text)];
        UsesCallerLines = Text.Contains("CallerLineNumber", StringComparison.Ordinal);
    }

    public SourceFile Source { get; }

    public string Name => Path.GetFileName(Source.Path);

    public string Text { get; }

    public Report? EncodingProblem { get; }

    /// <summary>With the calls that <see cref="ScriptRewriter"/> adds.</summary>
    public SyntaxTree Tree { get; }

    public string[] NeededGenerators { get; }

    /// <summary>Whether it may declare a method whose callers have their line compiled in.</summary>
    public bool UsesCallerLines { get; }

    public FileLinks Links => field ??= new(this);
}
