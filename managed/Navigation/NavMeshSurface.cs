namespace CreatorEngine;

/// <summary>Bakes the static colliders of its scene for agents of one size. A change of its settings bakes it again.</summary>
[HostComponent("NavMeshSurface")]
public sealed partial class NavMeshSurface : NativeComponent
{
    /// <summary>How far the mesh keeps from walls and edges.</summary>
    public partial float AgentRadius { get; set; }

    /// <summary>The headroom that it needs.</summary>
    public partial float AgentHeight { get; set; }

    public partial float StepHeight { get; set; }

    /// <summary>Degrees.</summary>
    public partial float SlopeLimit { get; set; }

    /// <summary>The detail of the bake. A doorway needs an agent's width and about three cells.</summary>
    public partial float CellSize { get; set; }

    /// <summary>The width and depth of the baked area, around the entity. Zero is all.</summary>
    public partial Vector2 Size { get; set; }

    /// <summary>Those whose colliders count.</summary>
    public LayerMask Layers
    {
        get => LayerBits;
        set => LayerBits = value.Bits;
    }

    [HostField("m_layers")]
    private partial uint LayerBits { get; set; }

    /// <summary>Takes in the static colliders as they are now. Only tiles that differ are baked.</summary>
    [HostFunction] public partial void Bake();
}

/// <summary>A box that is cut out of every mesh while it is active. Colliders at and below its entity are not baked.</summary>
[HostComponent("NavObstacle")]
public sealed partial class NavObstacle : NativeComponent
{
    [HostField("m_boxExtent")]
    public partial Vector3 HalfExtents { get; set; }

    [HostField("m_posOffset")]
    public partial Vector3 Offset { get; set; }
}
