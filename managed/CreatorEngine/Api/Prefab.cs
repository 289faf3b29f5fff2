using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>A prefab of the project. It follows its file: instances are built from the version that is current.</summary>
public sealed unsafe class Prefab
{
    Prefab(string name) => Name = name;

    /// <summary>The name that it was loaded by.</summary>
    public string Name { get; }

    /// <summary>False if it could not be loaded, which was reported. Its instances are then dead handles.</summary>
    public bool IsValid { get; private set; }

    /// <summary>Finds a prefab by file name, stem or GUID. Loading it again is cheap.</summary>
    public static Prefab Load(string name)
    {
        ScriptWorld world = ScriptWorld.Current;
        if (!world.Prefabs.TryGetValue(name, out Prefab? prefab))
        {
            world.Prefabs[name] = prefab = new Prefab(name);
        }
        if (!prefab.IsValid)
        {
            using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
            prefab.IsValid = WorldCalls.LoadPrefab(world.Native, text.Text) != 0;
        }
        return prefab;
    }

    /// <summary>
    /// Builds an instance and gives its root. Its active components get <c>Awake</c>, <c>OnAddedToScene</c> and
    /// <c>OnEnable</c> before this returns, and <c>Start</c> in the next frame.
    /// </summary>
    public Entity Instantiate() => Instantiate(null, null, default);

    /// <inheritdoc cref="Instantiate(Vector3?, Quaternion?, Entity)"/>
    [System.Runtime.CompilerServices.OverloadResolutionPriority(-1)] // So that Instantiate(new(1, 2, 3)) means a position.
    public Entity Instantiate(Entity parent) => Instantiate(null, null, parent);

    /// <summary>The same with a place in world space and a parent, which apply before <c>Awake</c>. Null is as saved.</summary>
    public Entity Instantiate(Vector3? position = null, Quaternion? rotation = null, Entity parent = default)
    {
        nint context = Entity.ContextOfParent(parent);
        if (!IsValid)
        {
            return default;
        }
        var record = new SpawnRecord
        {
            Position = position.GetValueOrDefault(),
            Rotation = rotation.GetValueOrDefault(),
            Parent = parent,
            HasPosition = position.HasValue,
            HasRotation = rotation.HasValue,
        };
        using var text = new Utf8(Name, stackalloc byte[Utf8.StackSize]);
        nint hooks;
        Entity root = WorldCalls.SpawnPrefab(context, text.Text, &record, &hooks);
        ScriptWorld.Current.Drain(hooks);
        return root;
    }

    public override string ToString() => Name;
}
