using System.Text;
using CreatorEngine.Reload;

namespace CreatorEngine.Compiler;

/// <summary>Reads a script as UTF-8, or as its byte-order mark says.</summary>
internal static class SourceDecoder
{
    static readonly Encoding Utf8 = new UTF8Encoding(encoderShouldEmitUTF8Identifier: true, throwOnInvalidBytes: true);

    /// <summary>UTF-32 comes first, as its mark starts with that of UTF-16.</summary>
    static readonly Encoding[] Marked =
    [
        new UTF32Encoding(bigEndian: false, byteOrderMark: true, throwOnInvalidCharacters: true),
        new UTF32Encoding(bigEndian: true, byteOrderMark: true, throwOnInvalidCharacters: true),
        new UnicodeEncoding(bigEndian: false, byteOrderMark: true, throwOnInvalidBytes: true),
        new UnicodeEncoding(bigEndian: true, byteOrderMark: true, throwOnInvalidBytes: true),
        Utf8,
    ];

    /// <summary>The text is empty if there is an error.</summary>
    public static (string Text, Report? Error) Decode(SourceFile file)
    {
        Encoding? marked = Array.Find(Marked, encoding => file.Bytes.AsSpan().StartsWith(encoding.Preamble));
        ReadOnlySpan<byte> bytes = file.Bytes.AsSpan(marked?.Preamble.Length ?? 0);
        if (marked is null && bytes.IndexOf((byte)0) is >= 0 and int zero)
        {
            string remedy = Conversion(file, "encoding", "UTF-16LE", "UTF-16BE");
            return ("", Refusal(file, Encoding.UTF8.GetString(bytes[..zero]), "this file has zero bytes, so it is not UTF-8 text", remedy));
        }
        try
        {
            return ((marked ?? Utf8).GetString(bytes), null);
        }
        catch (DecoderFallbackException problem)
        {
            string before = Encoding.GetEncoding((marked ?? Utf8).CodePage).GetString(bytes[..Math.Clamp(problem.Index, 0, bytes.Length)]);
            return ("", marked is null
                ? Refusal(file, before, "this file is not UTF-8", Conversion(file, "code page", "CP949", "CP1252"))
                : Refusal(file, before, $"this file is not the {marked.WebName.ToUpperInvariant()} that its byte-order mark says", "retype the character here"));
        }
    }

    static Report Refusal(SourceFile file, string textBefore, string cause, string remedy) =>
        new(ReportLevel.Error, cause, remedy, file.Path, 1 + textBefore.AsSpan().Count('\n'), textBefore.Length - textBefore.LastIndexOf('\n'));

    /// <summary>Through a second file, as iconv cuts a file short when it writes over its own input.</summary>
    static string Conversion(SourceFile file, string kind, string likely, string other)
    {
        string source = ForShell(file.Path), result = ForShell(file.Path + ".utf8");
        return $"convert it from the {kind} that it was saved in, such as {likely} or {other}: iconv -f {likely} -t UTF-8 {source} -o {result} && mv {result} {source}";
    }

    static string ForShell(string path) => $"'{path.Replace("'", @"'\''", StringComparison.Ordinal)}'";
}
