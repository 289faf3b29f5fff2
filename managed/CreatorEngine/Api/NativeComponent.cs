using System.ComponentModel;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>A script's view of a component that lives in C++. Get one from <see cref="Entity.GetComponent{T}"/>.</summary>
public abstract unsafe class NativeComponent : IReconnected
{
    Entity owner;

    public ref readonly Entity Entity => ref owner;

    public ref readonly Transform Transform => ref owner.Transform;

    /// <summary>False once the component has been destroyed. Its other members then throw.</summary>
    public bool IsAlive => ComponentCalls.IsAlive(ScriptWorld.Current.Native, Ref) != 0;

    /// <summary>Its own switch. It is active only if its entity and the entity's ancestors are enabled too.</summary>
    public bool Enabled
    {
        get => ComponentCalls.IsEnabled(Require().Native, Ref) != 0;
        set => Require().Components.SetEnabled(Ref, value);
    }

    internal ComponentRef Ref { get; private set; }

    [field: NotSaved]
    internal uint TypeIndex { get; private set; }

    /// <summary>The native type's own number for it.</summary>
    [field: NotSaved]
    internal uint Instance { get; private set; }

    /// <summary>Takes this component off its entity at the end of the frame.</summary>
    public void RemoveFromEntity() => ComponentCalls.Destroy(Require().Native, Ref);

    /// <inheritdoc cref="Entity.GetComponent{T}"/>
    public T? GetComponent<T>() where T : class => owner.GetComponent<T>();

    ComponentRef IReconnected.Subject => Ref;

    void IReconnected.Reconnect(WorldBridge world)
    {
        ScriptWorld.Current.Components.Rebind(this);
        ForgetAddresses();
    }

    /// <summary>Called when a restore has moved the native component.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    protected internal virtual void ForgetAddresses() { }

    internal void Bind(Entity entity, ComponentRef component, uint type, uint instance) =>
        (owner, Ref, TypeIndex, Instance) = (entity, component, type, instance);

    /// <summary>The running world, after checking that the component is alive.</summary>
    internal ScriptWorld Require() => ScriptWorld.Current.Components.Require(Ref, this);
}
