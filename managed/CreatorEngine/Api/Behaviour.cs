using System.ComponentModel;
using System.Runtime.CompilerServices;
using CreatorEngine.Generated;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>A script that is a component of an entity. Override the hooks that you need; the others cost nothing.</summary>
public abstract unsafe class Behaviour : Script
{
    internal ComponentRef Ref;

    /// <summary>Its place in its <see cref="BehaviourList"/>.</summary>
    [NotSaved]
    internal int Slot;

    /// <summary>Its own switch. It is active only if its entity and the entity's ancestors are enabled too.</summary>
    public bool Enabled
    {
        get => ComponentCalls.IsEnabled(Require().Native, Ref) != 0;
        set => Require().Components.SetEnabled(Ref, value);
    }

    /// <summary>Whether it, its entity and the entity's ancestors are all enabled.</summary>
    public bool IsActive => ComponentCalls.IsActive(Require().Native, Ref) != 0;

    public sealed override bool IsAlive => ComponentCalls.IsAlive(ScriptWorld.Current.Native, Ref) != 0;

    /// <summary>Once, when it is first active. Serialized fields are set.</summary>
    public virtual void Awake() { }

    /// <summary>After <see cref="Awake"/>, and whenever its persistent entity joins a new scene.</summary>
    public virtual void OnAddedToScene() { }

    /// <summary>Whenever it turns active, also after <see cref="Awake"/>.</summary>
    public virtual void OnEnable() { }

    /// <summary>Once, before its first tick.</summary>
    public virtual void Start() { }

    /// <summary>In each fixed step, before the host's physics.</summary>
    public virtual void FixedUpdate(float dt) { }

    /// <summary>Each frame, before trees and animators.</summary>
    public virtual void Update(float dt) { }

    /// <summary>Each frame, after animators.</summary>
    public virtual void LateUpdate(float dt) { }

    /// <summary>Whenever it turns inactive, also before it is destroyed.</summary>
    public virtual void OnDisable() { }

    /// <summary>Before each scene switch that it survives, and before it is destroyed.</summary>
    public virtual void OnRemovingFromScene() { }

    /// <summary>Once, if it ever woke. Its entity is still alive, and its scope ends next.</summary>
    public virtual void OnDestroy() { }

    /// <summary>A solid or a character has entered a trigger. Both sides hear it.</summary>
    public virtual void OnTriggerEnter(in Collision collision) { }

    /// <summary>In each fixed step of that overlap, the first too.</summary>
    public virtual void OnTriggerStay(in Collision collision) { }

    /// <summary>Once for each <see cref="OnTriggerEnter"/>, also when a side is disabled, destroyed or moved.</summary>
    public virtual void OnTriggerExit(in Collision collision) { }

    /// <summary>Two solids, or a character and a solid or a character, have begun to touch.</summary>
    public virtual void OnCollisionEnter(in Collision collision) { }

    /// <summary>In the fixed steps of that contact, also while the bodies sleep.</summary>
    public virtual void OnCollisionStay(in Collision collision) { }

    /// <summary>Once for each <see cref="OnCollisionEnter"/>, also when a side is disabled, destroyed or moved.</summary>
    public virtual void OnCollisionExit(in Collision collision) { }

    /// <summary>Takes this behaviour off its entity at the end of the frame. It gets no more ticks.</summary>
    public void RemoveFromEntity() => ComponentCalls.Destroy(Require().Native, Ref);

    /// <summary>Calls its public method of this name, which takes no arguments. False if it has none.</summary>
    public bool InvokeMessage(string method)
    {
        ScriptMethod? found = Require().ClassOf(this)?.FindMethod(Utf8.Hash(method));
        found?.Invoke(this, default);
        return found is not null;
    }

    [EditorBrowsable(EditorBrowsableState.Never)]
    protected internal sealed override Script CreatePlaceholder(string className) => new MissingBehaviour(className);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    [EditorBrowsable(EditorBrowsableState.Never)]
    protected internal sealed override void TakePlaceOf(Script old)
    {
        base.TakePlaceOf(old);
        var previous = (Behaviour)old;
        (Ref, TypeIndex, Slot) = (previous.Ref, previous.TypeIndex, previous.Slot);
        if (old is MissingBehaviour { Settings.Count: > 0 } missing)
        {
            ScriptWorld.Current.Behaviours.Revive(this, missing);
        }
    }

    ScriptWorld Require() => ScriptWorld.Current.Components.Require(Ref, this);
}
