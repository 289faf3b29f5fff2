namespace CreatorEngine;

/// <summary>
/// Where a <see cref="Hud"/> item goes. The item's own matching point is put there: its top right corner at
/// <see cref="TopRight"/>, its middle at <see cref="Center"/>.
/// </summary>
public readonly struct ScreenPlace
{
    internal readonly Vector3 Anchor;
    internal readonly Vector2 Offset;
    internal readonly Vector2 Pivot;
    internal readonly byte InWorld;

    ScreenPlace(Vector3 anchor, Vector2 offset, Vector2 pivot, byte inWorld)
    {
        Anchor = anchor;
        Offset = offset;
        Pivot = pivot;
        InWorld = inWorld;
    }

    /// <summary>The top left corner.</summary>
    public static ScreenPlace TopLeft => At(0, 0);

    /// <summary>The middle of the top edge.</summary>
    public static ScreenPlace Top => At(0.5f, 0);

    /// <summary>The top right corner.</summary>
    public static ScreenPlace TopRight => At(1, 0);

    /// <summary>The middle of the left edge.</summary>
    public static ScreenPlace Left => At(0, 0.5f);

    /// <summary>The middle of the screen.</summary>
    public static ScreenPlace Center => At(0.5f, 0.5f);

    /// <summary>The middle of the right edge.</summary>
    public static ScreenPlace Right => At(1, 0.5f);

    /// <summary>The bottom left corner.</summary>
    public static ScreenPlace BottomLeft => At(0, 1);

    /// <summary>The middle of the bottom edge.</summary>
    public static ScreenPlace Bottom => At(0.5f, 1);

    /// <summary>The bottom right corner.</summary>
    public static ScreenPlace BottomRight => At(1, 1);

    /// <summary>A fraction of the way across and down the screen.</summary>
    public static ScreenPlace At(float across, float down) => new(new(across, down, 0), default, new(across, down), 0);

    /// <summary>Standing on a point in the world, wherever the camera shows it.</summary>
    public static ScreenPlace Over(Vector3 point) => new(point, default, new(0.5f, 1), 1);

    /// <summary>Moved right and down, in <see cref="Hud"/> units.</summary>
    public ScreenPlace Shifted(float right, float down) => new(Anchor, Offset + new Vector2(right, down), Pivot, InWorld);

    /// <summary>With another point of the item put there, given as a fraction across and down the item.</summary>
    public ScreenPlace Aligned(float across, float down) => new(Anchor, Offset, new(across, down), InWorld);
}
