using Microsoft.CodeAnalysis;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>FNV-1a over words. It is the same in every process, which the framework's hash of a string is not.</summary>
internal struct TextHash()
{
    const long Prime = 0x100000001b3;

    public long Value { get; private set; } = unchecked((long)0xcbf29ce484222325);

    /// <summary>Spacing and comments do not count.</summary>
    public static long Of(IEnumerable<SyntaxToken> tokens) => Of(tokens.Where(Rewriting.Unseen.Counts).Select(token => token.Text));

    public static long Of(params IEnumerable<string> words)
    {
        var hash = new TextHash();
        foreach (string word in words)
        {
            hash.Add(word);
        }
        return hash.Value;
    }

    public void Add(string word)
    {
        foreach (char letter in word)
        {
            Add(letter);
        }
        Add(-1);
    }

    public void Add(long number) => Value = unchecked((Value ^ number) * Prime);
}
