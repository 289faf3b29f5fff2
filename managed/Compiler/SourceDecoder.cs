using System.Text;
using System.Text.Unicode;
using CreatorEngine.Reload;

namespace CreatorEngine.Compiler;

/// <summary>Reads scripts as people save them: UTF-8, UTF-16 or UTF-32, marked or not, or Korean Windows' CP949.</summary>
internal static class SourceDecoder
{
    const int KoreanCodePage = 949;
    const string Remedy = "save it as UTF-8";

    static readonly Encoding Utf16Little = new UnicodeEncoding(bigEndian: false, byteOrderMark: true, throwOnInvalidBytes: true);
    static readonly Encoding Utf16Big = new UnicodeEncoding(bigEndian: true, byteOrderMark: true, throwOnInvalidBytes: true);

    /// <summary>UTF-32 comes first, as its mark starts with that of UTF-16.</summary>
    static readonly Encoding[] Marked =
    [
        new UTF32Encoding(bigEndian: false, byteOrderMark: true, throwOnInvalidCharacters: true),
        new UTF32Encoding(bigEndian: true, byteOrderMark: true, throwOnInvalidCharacters: true),
        Utf16Little,
        Utf16Big,
        new UTF8Encoding(encoderShouldEmitUTF8Identifier: true, throwOnInvalidBytes: true),
    ];

    /// <summary>The text is empty if the problem is an error.</summary>
    public static (string Text, Report? Problem) Decode(SourceFile file)
    {
        Encoding? marked = Marked.FirstOrDefault(encoding => file.Bytes.AsSpan().StartsWith(encoding.Preamble));
        ReadOnlySpan<byte> bytes = file.Bytes.AsSpan(marked?.Preamble.Length ?? 0);
        Encoding encoding = marked ?? Guess(bytes);
        try
        {
            Report? guessed = encoding.CodePage == KoreanCodePage
                ? new(ReportLevel.Warning, "the file is not UTF-8, and was read as CP949", Remedy, file.Path)
                : null;
            return (encoding.GetString(bytes), guessed);
        }
        catch (DecoderFallbackException problem)
        {
            int line = 1 + bytes[..Math.Clamp(problem.Index, 0, bytes.Length)].Count((byte)'\n');
            return ("", new(ReportLevel.Error, "the file is not valid UTF-8, UTF-16 or CP949", Remedy, file.Path, line, 1));
        }
    }

    /// <summary>C# is mostly ASCII, so in UTF-16 every other byte is mostly zero.</summary>
    static Encoding Guess(ReadOnlySpan<byte> bytes)
    {
        if (bytes.Count((byte)0) * 8 > bytes.Length)
        {
            return bytes.IndexOf((byte)0) % 2 == 0 ? Utf16Big : Utf16Little;
        }
        return Utf8.IsValid(bytes)
            ? Encoding.UTF8
            : CodePagesEncodingProvider.Instance.GetEncoding(KoreanCodePage, EncoderFallback.ExceptionFallback, DecoderFallback.ExceptionFallback)!;
    }
}
