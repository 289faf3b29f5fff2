namespace CreatorEngine;

/// <summary>An sRGB colour with straight alpha. Its parts go from 0 to 1; a tint may go higher, to brighten.</summary>
public readonly record struct Color(float R, float G, float B, float A = 1)
{
    /// <summary>As a tint, it changes nothing.</summary>
    public static Color White => new(1, 1, 1);

    /// <summary>Opaque black.</summary>
    public static Color Black => new(0, 0, 0);

    /// <summary>Pure red.</summary>
    public static Color Red => new(1, 0, 0);

    /// <summary>Pure green.</summary>
    public static Color Green => new(0, 1, 0);

    /// <summary>Pure blue.</summary>
    public static Color Blue => new(0, 0, 1);

    /// <summary>Pure yellow.</summary>
    public static Color Yellow => new(1, 1, 0);

    /// <summary>From a number written as <c>0xRRGGBB</c>.</summary>
    public static Color FromHex(int rgb, float alpha = 1) =>
        new((rgb >> 16 & 0xFF) / 255f, (rgb >> 8 & 0xFF) / 255f, (rgb & 0xFF) / 255f, alpha);

    /// <summary>From <paramref name="from"/> at 0 to <paramref name="to"/> at 1.</summary>
    public static Color Lerp(Color from, Color to, float amount) => Vector4.Lerp(from, to, amount);

    /// <summary>R, G, B and A as X, Y, Z and W.</summary>
    public static implicit operator Vector4(Color color) => new(color.R, color.G, color.B, color.A);

    /// <summary>X, Y, Z and W as R, G, B and A.</summary>
    public static implicit operator Color(Vector4 parts) => new(parts.X, parts.Y, parts.Z, parts.W);
}
