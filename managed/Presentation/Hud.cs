using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// Text, bars and panels over the game, for this frame only: draw them in every frame. Later ones cover earlier ones.
/// Sizes are in units, of which the screen is 720 high whatever its pixels. Drawing allocates nothing.
/// </summary>
public static class Hud
{
    /// <summary>Text of any number of lines, each <paramref name="size"/> high. It is white by default.</summary>
    public static void Text(ReadOnlySpan<char> text, ScreenPlace place, float size = 24, Color? color = null) =>
        Draw(ScreenItemKind.Text, place, new(0, size), color ?? Color.White, 0, text);

    /// <summary>The same for an interpolated string, whose text and numbers are formatted without allocating.</summary>
    public static void Text(ref HudText text, ScreenPlace place, float size = 24, Color? color = null)
    {
        Text(text.Built.Text, place, size, color);
        text.Built.Clear();
    }

    /// <summary>A bar that is filled from the left, from 0 to 1.</summary>
    public static void Bar(float fill, ScreenPlace place, Vector2 size, Color color) =>
        Draw(ScreenItemKind.Bar, place, size, color, fill, default);

    /// <summary>A filled rectangle, to go behind later items.</summary>
    public static void Panel(ScreenPlace place, Vector2 size, Color color) =>
        Draw(ScreenItemKind.Panel, place, size, color, 0, default);

    static void Draw(ScreenItemKind kind, ScreenPlace place, Vector2 size, Color color, float fill, ReadOnlySpan<char> text) =>
        PresentationCalls.Draw(new ScreenItem { Kind = kind, Place = place, Size = size, Color = color, Fill = fill }, text);
}
