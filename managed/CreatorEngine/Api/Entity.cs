using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Generated;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// A handle to an entity. It dies at destruction alone, and never comes to mean another entity. The default is dead.
/// On a dead handle, all but <see cref="IsAlive"/>, comparing and printing throw <see cref="DeadEntityException"/>.
/// </summary>
[StructLayout(LayoutKind.Sequential)]
public readonly unsafe partial struct Entity : IEquatable<Entity>, IComparable<Entity>
{
    internal readonly uint Index;
    internal readonly uint Generation;

    /// <summary>No entity.</summary>
    public static Entity None => default;

    /// <summary>It stays true after <see cref="Destroy()"/> until the end of the frame.</summary>
    public bool IsAlive => SharedMemory.Current->IsAlive(this);

    /// <summary>Whether it will be destroyed at the end of this frame.</summary>
    public bool IsDestroying => EntityCalls.IsMarked(Context, this) != 0;

    /// <summary>Its own switch.</summary>
    public bool Enabled
    {
        get => EntityCalls.IsEnabled(Context, this) != 0;
        set => SetEnabled(value);
    }

    /// <summary>Whether it and all its ancestors are enabled.</summary>
    public bool IsActive => EntityCalls.IsActive(Context, this) != 0;

    /// <summary>Names need not be unique.</summary>
    public string Name
    {
        get => Read(EntityCalls.Name);
        set => Write(EntityCalls.SetName, value);
    }

    /// <summary>Any text, for <see cref="FindWithTag"/>. The default is "Untagged".</summary>
    public string Tag
    {
        get => Read(EntityCalls.Tag);
        set => Write(EntityCalls.SetTag, value);
    }

    /// <summary>The name of its physics layer. The default is "Default".</summary>
    public string Layer
    {
        get => Read(EntityCalls.Layer);
        set => Write(EntityCalls.SetLayer, value);
    }

    [UnscopedRef]
    public ref readonly Transform Transform => ref Unsafe.As<Entity, Transform>(ref Unsafe.AsRef(in this));

    /// <summary>A dead handle for a top-level entity.</summary>
    public Entity Parent => EntityCalls.Parent(Context, this);

    /// <summary>In their order. Going through them allocates nothing.</summary>
    public ChildList Children => new(this);

    public int ChildCount => (int)EntityCalls.ChildCount(Context, this);

    /// <summary>The native context, after checking that the entity is alive.</summary>
    internal nint Context => ScriptWorld.Of(this).Native;

    public static bool operator ==(Entity left, Entity right) => left.Equals(right);

    public static bool operator !=(Entity left, Entity right) => !left.Equals(right);

    /// <summary>Makes an empty entity. It gives a dead handle, with a warning, while the scene is being torn down.</summary>
    public static Entity Create(string name = "", Entity parent = default)
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        return EntityCalls.Create(ContextOfParent(parent), text.Text, parent);
    }

    /// <summary>The oldest entity of this name, or a dead handle.</summary>
    public static Entity Find(string name) => Search(EntityCalls.Find, name);

    /// <summary>The oldest entity with this tag, or a dead handle.</summary>
    public static Entity FindWithTag(string tag) => Search(EntityCalls.FindWithTag, tag);

    /// <inheritdoc cref="Destroy()"/>
    public static void Destroy(Entity entity) => entity.Destroy();

    /// <summary>Marks it and its descendants. They get no more ticks, and go at the end of the frame.</summary>
    public void Destroy() => EntityCalls.Destroy(Context, this);

    /// <summary>Keeps its top-level ancestor, with all below that, across scene switches.</summary>
    public void DontDestroyOnLoad() => EntityCalls.Keep(Context, this);

    /// <summary>Components that turn active or inactive get their hooks before this returns.</summary>
    public void SetEnabled(bool enabled)
    {
        ScriptWorld world = ScriptWorld.Of(this);
        nint hooks;
        EntityCalls.SetEnabled(world.Native, this, enabled ? (byte)1 : (byte)0, &hooks);
        world.Drain(hooks);
    }

    /// <summary>Makes it the last child of <paramref name="parent"/>, or top-level for null or <see cref="None"/>.</summary>
    /// <returns>False, with a warning, if that would make a cycle.</returns>
    public bool SetParent(Entity? parent, bool keepWorldPose = true)
    {
        ScriptWorld world = ScriptWorld.Of(this);
        Entity target = parent.GetValueOrDefault();
        nint hooks;
        byte moved = EntityCalls.SetParent(ContextOfParent(target), this, target, keepWorldPose ? (byte)1 : (byte)0, &hooks);
        world.Drain(hooks);
        return moved != 0;
    }

    public Entity GetChild(int index) => Children[index];

    /// <summary>The first descendant of this name, parents before their children, or a dead handle.</summary>
    public Entity FindChild(string name)
    {
        nint context = Context;
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        Entity found = EntityCalls.NextInSubtree(context, this, this);
        while (found != default && !EntityCalls.Name(context, found).Bytes.SequenceEqual(text.Text.Bytes))
        {
            found = EntityCalls.NextInSubtree(context, found, this);
        }
        return found;
    }

    /// <summary>
    /// Queues an event for its active components that implement <see cref="IReceiver{T}"/>, and its C++ ones. It is
    /// delivered after the current fixed step, else before <c>LateUpdate</c>, else in the next frame.
    /// </summary>
    public void Send<T>(in T message) where T : unmanaged
    {
        fixed (T* data = &message)
        {
            var sent = new EventRecord { Type = ScriptEvent.Typed<T>.Hash, Data = data, Size = (uint)sizeof(T) };
            EntityCalls.Post(Context, this, &sent);
        }
    }

    public bool Equals(Entity other) => Index == other.Index && Generation == other.Generation;

    public override bool Equals(object? obj) => obj is Entity other && Equals(other);

    /// <summary>The same on every run, unlike <see cref="HashCode"/>.</summary>
    public override int GetHashCode() => (int)(Index ^ (Generation * 0x9e3779b9));

    /// <summary>An order that is the same on every run. It is not that of creation.</summary>
    public int CompareTo(Entity other) => Index != other.Index ? Index.CompareTo(other.Index) : Generation.CompareTo(other.Generation);

    /// <summary>Its name while it is alive.</summary>
    public override string ToString() =>
        Generation == 0 ? "(no entity)" : GameThread.World is null ? $"(entity {Index})" : IsAlive ? Name : "(dead entity)";

    /// <summary>The native context, after checking that the parent is alive or is no entity.</summary>
    internal static nint ContextOfParent(Entity parent) => parent == default ? ScriptWorld.Current.Native : parent.Context;

    static Entity Search(delegate* unmanaged<nint, NativeText, Entity> find, string key)
    {
        using var text = new Utf8(key, stackalloc byte[Utf8.StackSize]);
        return find(ScriptWorld.Current.Native, text.Text);
    }

    string Read(delegate* unmanaged[SuppressGCTransition]<nint, Entity, NativeText> get)
    {
        ScriptWorld world = ScriptWorld.Of(this);
        return world.Strings.Get(get(world.Native, this));
    }

    void Write(delegate* unmanaged<nint, Entity, NativeText, void> set, string value)
    {
        using var text = new Utf8(value, stackalloc byte[Utf8.StackSize]);
        set(Context, this, text.Text);
    }
}
