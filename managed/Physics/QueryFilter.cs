using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>A set of physics layers: a bit for each, by its place in TagManager.asset. The default value has all.</summary>
public readonly record struct LayerMask
{
    readonly uint leftOut;

    public LayerMask(uint bits) => leftOut = ~bits;

    public uint Bits => ~leftOut;

    public static LayerMask All => default;

    /// <summary>A name that is no layer warns once, and adds nothing.</summary>
    public static LayerMask Of(params ReadOnlySpan<string> layers)
    {
        uint bits = 0;
        foreach (string layer in layers)
        {
            uint bit = PhysicsCalls.LayerBit(layer);
            if (bit == 0)
            {
                BadCalls.Report(Severity.Warning, $"physics has no layer '{layer}'", PhysicsCalls.LayerRemedy(layer));
            }
            bits |= bit;
        }
        return new(bits);
    }

    public static implicit operator LayerMask(uint bits) => new(bits);

    public static implicit operator LayerMask(int bits) => new((uint)bits);

    public static LayerMask operator ~(LayerMask mask) => new(~mask.Bits);

    public static LayerMask operator |(LayerMask a, LayerMask b) => new(a.Bits | b.Bits);

    public static LayerMask operator &(LayerMask a, LayerMask b) => new(a.Bits & b.Bits);
}

/// <summary>What a query may find. A mask converts to one. The default value finds all but triggers.</summary>
/// <param name="Ignored">Colliders of this entity, and of its body, are left out.</param>
public readonly record struct QueryFilter(LayerMask Layers = default, Entity Ignored = default, bool Triggers = false)
{
    public static implicit operator QueryFilter(LayerMask layers) => new(layers);

    public static implicit operator QueryFilter(uint layers) => new(new LayerMask(layers));

    public static implicit operator QueryFilter(int layers) => new(new LayerMask((uint)layers));
}

/// <summary>Where a cast met a collider, in world space.</summary>
/// <param name="Entity">The entity of the body or character; for a collider without one, its own.</param>
/// <param name="Collider">The entity that has the collider.</param>
public readonly record struct RaycastHit(Entity Entity, Vector3 Point, Vector3 Normal, float Distance, Entity Collider);
