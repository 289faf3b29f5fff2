using CreatorEngine.Generated;

namespace CreatorEngine;

/// <summary>Any component of the UI.</summary>
public abstract class UIElement : NativeComponent
{
    private protected UIElement()
    {
    }

    /// <summary>Where its entity is laid out, in its canvas's units.</summary>
    public UIRect Rect => UI.RectOf(HostMethod.EntityOf(this), inPixels: false);

    /// <summary>The same in pixels of the screen.</summary>
    public UIRect ScreenRect => UI.RectOf(HostMethod.EntityOf(this), inPixels: true);
}

/// <summary>Stands for both anchors and the pivot.</summary>
public enum UIPlace : byte
{
    /// <summary>They count as they are.</summary>
    Anchors,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,

    /// <summary>Exactly the parent's rectangle.</summary>
    Fill,
}

/// <summary><c>RectTransformComponent</c> in files. An entity without one fills its parent.</summary>
[HostComponent("RectTransformComponent")]
public sealed partial class RectTransform : UIElement
{
    public partial UIPlace Place { get; set; }

    /// <summary>From its anchor to its pivot, with y down.</summary>
    public partial Vector2 AnchoredPosition { get; set; }

    /// <summary>Added to the distance between its anchors. In a layout, or with one, 0 is the size of the content.</summary>
    [HostField("m_sizeDelta")] public partial Vector2 Size { get; set; }

    /// <summary>Fractions of the parent, from its top left corner.</summary>
    public partial Vector2 AnchorMin { get; set; }

    /// <inheritdoc cref="AnchorMin"/>
    public partial Vector2 AnchorMax { get; set; }

    /// <summary>Fractions of its own size.</summary>
    public partial Vector2 Pivot { get; set; }

    /// <summary>Its share of the room that its parent's layout has left over.</summary>
    public partial float Flexible { get; set; }

    /// <summary>Multiplies that of all below it. At 0 they take no input.</summary>
    public partial float Opacity { get; set; }

    /// <summary>Puts its pivot on a pixel, such as one from <c>Camera.WorldToScreenPoint</c>.</summary>
    [HostFunction] public partial void MoveToScreenPoint(Vector2 pixel);
}

/// <summary>How a canvas's units follow the screen.</summary>
public enum UIScaleMode : byte
{
    /// <summary>All of the reference size is seen.</summary>
    Fit,
    Height,
    Width,

    /// <summary>A unit is a pixel.</summary>
    Pixels,
}

/// <summary><c>Canvas</c> in files.</summary>
[HostComponent("Canvas")]
public sealed partial class UICanvas : UIElement
{
    /// <summary>The highest is on top. The Hud lies between -1 and 0.</summary>
    [HostField("CanvasOrder")] public partial int Order { get; set; }

    /// <summary>The screen that it is designed for.</summary>
    public partial Vector2 ReferenceSize { get; set; }

    public partial UIScaleMode ScaleMode { get; set; }

    /// <summary>False leaves the keyboard and the gamepads to the game.</summary>
    public partial bool TakesFocus { get; set; }

    /// <summary>Takes every click, and keeps the focus from the canvases below.</summary>
    [HostField("m_modal")] public partial bool IsModal { get; set; }

    /// <summary>At 0 it takes no input.</summary>
    public partial float Opacity { get; set; }

    /// <summary>Of the focus, and of what is switched on or filled.</summary>
    public partial Color Accent { get; set; }
}

/// <summary>Where the shown part of an image starts.</summary>
public enum UIFillSide : byte
{
    /// <summary>It is always whole.</summary>
    Off,
    Left,
    Right,
    Top,
    Bottom,
}

/// <summary><c>ImageComponent</c> in files.</summary>
[HostComponent("ImageComponent")]
public sealed partial class UIImage : UIElement
{
    public partial Color Color { get; set; }

    /// <summary>The fraction that is shown, from <see cref="FillSide"/>.</summary>
    [HostField("clipPercent")] public partial float Fill { get; set; }

    [HostField("clipDirection")] public partial UIFillSide FillSide { get; set; }

    /// <summary>The name of the one that is shown. Empty is a plain box. One that the file does not list replaces the list.</summary>
    public string Texture { get => ReadTexture(); set => WriteTexture(value); }

    /// <summary>Picks one of the textures that the file lists.</summary>
    [HostField("curindex")] public partial int TextureIndex { get; set; }

    /// <summary>The pixels at the texture's left, top, right and bottom that do not stretch.</summary>
    public partial Vector4 Border { get; set; }

    /// <summary>Of a plain box.</summary>
    public partial float CornerRadius { get; set; }

    /// <summary>Radians, clockwise about its centre.</summary>
    [HostField("rotate")] public partial float Rotation { get; set; }

    /// <summary>About its centre.</summary>
    [HostField("unionScale")] public partial float Scale { get; set; }

    /// <summary>False lets clicks through, as an alpha of 0 does.</summary>
    public partial bool TakesClicks { get; set; }

    /// <summary>Within a canvas, the highest is on top.</summary>
    public partial int LayerOrder { get; set; }

    [HostFunction] private partial string ReadTexture();

    [HostFunction] private partial void WriteTexture(string name);
}

/// <summary>Start is the left or the top.</summary>
public enum UIAlign : byte
{
    Start,
    Center,
    End,

    /// <summary>Only for <see cref="UILayout.Align"/>.</summary>
    Stretch,
}

/// <summary><c>TextComponent</c> in files. Text that does not fit its rectangle shrinks.</summary>
[HostComponent("TextComponent")]
public sealed partial class UIText : UIElement
{
    public partial string Message { get; set; }

    public partial Color Color { get; set; }

    /// <summary>Empty is the project's.</summary>
    [HostField("fontPath")] public partial string Font { get; set; }

    /// <summary>Of an em, in units. 0 is 32, or what the name of a sprite font says.</summary>
    public partial float TextSize { get; set; }

    /// <summary>Multiplies <see cref="TextSize"/>.</summary>
    [HostField("fontSize")] public partial float Scale { get; set; }

    public partial UIAlign HorizontalAlignment { get; set; }

    public partial UIAlign VerticalAlignment { get; set; }

    [HostField("m_wrap")] public partial bool Wraps { get; set; }

    [HostField("m_bold")] public partial bool IsBold { get; set; }

    public partial float LineSpacing { get; set; }

    /// <summary>Its colour. An alpha of 0 is none.</summary>
    public partial Color Shadow { get; set; }

    /// <summary>Within a canvas, the highest is on top.</summary>
    public partial int LayerOrder { get; set; }

    /// <summary>The room that its message needs. If it wraps, it does so at a width above 0.</summary>
    [HostFunction] public partial Vector2 Measure(float width);
}

/// <summary>The direction of a <see cref="UILayout"/>.</summary>
public enum UIFlow : byte
{
    Column,
    Row,
}

/// <summary>Puts its enabled children one after another.</summary>
[HostComponent("UILayout")]
public sealed partial class UILayout : UIElement
{
    public partial UIFlow Direction { get; set; }

    public partial float Spacing { get; set; }

    /// <summary>At each side, and at the top and the bottom.</summary>
    public partial Vector2 Padding { get; set; }

    /// <summary>Across the direction.</summary>
    public partial UIAlign Align { get; set; }

    /// <summary>Along the direction.</summary>
    public partial UIAlign Justify { get; set; }
}
