using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary><c>CameraComponent</c> in files. It looks along its entity's +Z. Pixels are those of <see cref="Screen"/>.</summary>
public sealed class Camera : NativeComponent
{
    internal Camera()
    {
    }

    /// <summary>The camera that shows the game: the active one of highest priority, the oldest among equals.</summary>
    public static Camera? Main => PresentationCalls.MainCamera() is { IsAlive: true } owner ? owner.GetComponent<Camera>() : null;

    /// <summary>Vertical, in degrees.</summary>
    public float FieldOfView { get => this.Float("m_pCamera.m_fov"u8); set => this.Set("m_pCamera.m_fov"u8, value); }

    /// <summary>Nothing nearer is drawn.</summary>
    public float NearPlane { get => this.Float("m_pCamera.m_nearPlane"u8); set => this.Set("m_pCamera.m_nearPlane"u8, value); }

    /// <summary>Nothing farther is drawn.</summary>
    public float FarPlane { get => this.Float("m_pCamera.m_farPlane"u8); set => this.Set("m_pCamera.m_farPlane"u8, value); }

    /// <summary>See <see cref="Main"/>.</summary>
    public int Priority { get => this.Int("m_priority"u8); set => this.Set("m_priority"u8, value); }

    /// <summary>The colour of the sky and the fog.</summary>
    public Color Background { get => this.Vector("m_background"u8); set => this.Set("m_background"u8, value); }

    /// <summary>The distance at which things have all but faded into the background. 0 is no fog.</summary>
    public float FogDistance { get => this.Float("m_fogDistance"u8); set => this.Set("m_fogDistance"u8, value); }

    /// <summary>The ray from the camera through a pixel, such as <see cref="Input.MousePosition"/>.</summary>
    public Ray ScreenPointToRay(Vector2 pixel) => PresentationCalls.RayThrough(this, pixel);

    /// <summary>The pixel that shows a point. Null if the point is behind the camera.</summary>
    public Vector2? WorldToScreenPoint(Vector3 point) => PresentationCalls.Project(this, point);
}

/// <summary>Only the oldest directional light shines, and only it casts shadows.</summary>
public enum LightKind
{
    /// <summary>A sun.</summary>
    Directional,

    /// <summary>A lamp that shines all round.</summary>
    Point,

    /// <summary>A lamp that shines in a cone.</summary>
    Spot,
}

/// <summary><c>LightComponent</c> in files. It shines along its entity's +Z.</summary>
public sealed class Light : NativeComponent
{
    internal Light()
    {
    }

    /// <summary>A new light is directional.</summary>
    public LightKind Kind { get => (LightKind)this.Int("m_lightType"u8); set => this.Set("m_lightType"u8, (int)value); }

    /// <summary>Its colour.</summary>
    public Color Color { get => this.Vector("m_color"u8); set => this.Set("m_color"u8, value); }

    /// <summary>Multiplies the colour.</summary>
    public float Intensity { get => this.Float("m_intencity"u8); set => this.Set("m_intencity"u8, value); }

    /// <summary>In metres, for point and spot lights.</summary>
    public float Range { get => this.Float("m_range"u8); set => this.Set("m_range"u8, value); }

    /// <summary>A spot light's whole cone, in degrees.</summary>
    public float SpotAngle { get => this.Float("m_spotLightAngle"u8); set => this.Set("m_spotLightAngle"u8, value); }

    /// <summary>For a directional light, what reaches its shadows.</summary>
    public Color Ambient { get => this.Vector("m_ambient"u8); set => this.Set("m_ambient"u8, value); }
}

/// <summary>Shows a model. Skinned meshes follow the animator of the entity or of its nearest ancestor that has one.</summary>
public sealed class MeshRenderer : NativeComponent
{
    internal MeshRenderer()
    {
    }

    /// <summary>A model's file name, stem or GUID. Empty: the model that the material or the animator names.</summary>
    public string Model { get => this.Text("m_model"u8); set => this.Set("m_model"u8, value); }

    /// <summary>The name of one of its meshes. Empty shows them all.</summary>
    public string Mesh { get => this.Text("m_Mesh.m_name"u8); set => this.Set("m_Mesh.m_name"u8, value); }

    /// <summary>Multiplies the model's colours.</summary>
    public Color Tint { get => this.Vector("m_tint"u8); set => this.Set("m_tint"u8, value); }

    /// <summary>What is not fully opaque casts none anyway.</summary>
    public bool CastsShadow { get => this.Int("m_shadowCast"u8) != 0; set => this.Set("m_shadowCast"u8, value ? 1 : 0); }
}

/// <summary>Each fills a box of <see cref="ShapeRenderer.Size"/>. Round ones have their axis along Y.</summary>
public enum Shape
{
    /// <summary>The whole box.</summary>
    Box,

    /// <summary>A ball.</summary>
    Sphere,

    /// <summary>With flat ends.</summary>
    Cylinder,

    /// <summary>With ends that are round when it is twice as high as wide.</summary>
    Capsule,

    /// <summary>With its tip up.</summary>
    Cone,

    /// <summary>A level rectangle through the middle of the box.</summary>
    Plane,

    /// <summary>A thin, open cylinder.</summary>
    Ring,
}

/// <summary>Shows a solid that needs no model.</summary>
public sealed class ShapeRenderer : NativeComponent
{
    internal ShapeRenderer()
    {
    }

    /// <summary>A new one is a box.</summary>
    public Shape Shape { get => (Shape)this.Int("m_shape"u8); set => this.Set("m_shape"u8, (int)value); }

    /// <summary>In the entity's space.</summary>
    public Vector3 Size { get => this.Vector("m_size"u8).AsVector3(); set => this.Set("m_size"u8, value.AsVector4()); }

    /// <summary>In the entity's space.</summary>
    public Vector3 Center { get => this.Vector("m_center"u8).AsVector3(); set => this.Set("m_center"u8, value.AsVector4()); }

    /// <summary>An alpha below 1 lets what is behind it show.</summary>
    public Color Color { get => this.Vector("m_color"u8); set => this.Set("m_color"u8, value); }

    /// <summary>From 0, lit as usual, to 1, which shows its full colour in the dark.</summary>
    public float Glow { get => this.Float("m_glow"u8); set => this.Set("m_glow"u8, value); }

    /// <summary>The side in metres of one copy of its texture or, without one, of a pattern of tiles. 0 fits the texture to each face, or is plain.</summary>
    public float TileSize { get => this.Float("m_tileSize"u8); set => this.Set("m_tileSize"u8, value); }

    /// <summary>An image's file name, stem or GUID. Empty is none. <see cref="Color"/> multiplies it.</summary>
    public string Texture { get => this.Text("m_texture"u8); set => this.Set("m_texture"u8, value); }

    /// <summary>Multiplies the number of copies of the texture, across and down.</summary>
    public Vector2 Tiling { get => this.Vector("m_tiling"u8).AsVector2(); set => this.Set("m_tiling"u8, value.AsVector4()); }

    /// <summary>Where in the texture a face starts, in copies.</summary>
    public Vector2 TextureOffset { get => this.Vector("m_textureOffset"u8).AsVector2(); set => this.Set("m_textureOffset"u8, value.AsVector4()); }

    /// <summary>What is not fully opaque casts none anyway.</summary>
    public bool CastsShadow { get => this.Int("m_shadowCast"u8) != 0; set => this.Set("m_shadowCast"u8, value ? 1 : 0); }
}
