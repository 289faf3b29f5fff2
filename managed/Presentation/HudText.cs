using System.ComponentModel;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace CreatorEngine;

/// <summary>
/// What the compiler makes of an interpolated string that is passed to <see cref="Hud"/>. Text and numbers go in
/// without allocating, which the framework's own handler manages only once the JIT has optimised it.
/// </summary>
[InterpolatedStringHandler]
[EditorBrowsable(EditorBrowsableState.Never)]
public ref struct HudText(int literalLength, int formattedCount)
{
    internal DefaultInterpolatedStringHandler Built = new(literalLength, formattedCount, CultureInfo.InvariantCulture);

    public void AppendLiteral(string text) => Built.AppendLiteral(text);

    public void AppendFormatted(string? text, int alignment = 0) => Built.AppendFormatted(text.AsSpan(), alignment);

    public void AppendFormatted(scoped ReadOnlySpan<char> text, int alignment = 0) => Built.AppendFormatted(text, alignment);

    public void AppendFormatted(object? value, int alignment = 0, string? format = null) => Built.AppendFormatted(value, alignment, format);

    public void AppendFormatted<T>(T value, int alignment = 0, string? format = null) where T : struct, ISpanFormattable
    {
        Span<char> digits = stackalloc char[64];
        if (value.TryFormat(digits, out int length, format, CultureInfo.InvariantCulture))
        {
            Built.AppendFormatted(digits[..length], alignment);
        }
        else
        {
            Built.AppendFormatted(value, alignment, format);
        }
    }
}
