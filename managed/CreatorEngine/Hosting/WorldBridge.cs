using System.ComponentModel;
using System.Runtime.CompilerServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>What the C# of a module or a host may do with one world. Scripts have no use for it.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public readonly unsafe struct WorldBridge
{
    readonly ScriptWorld world;

    internal WorldBridge(ScriptWorld world) => this.world = world;

    /// <summary>The world that this thread is running. It throws on any other thread.</summary>
    public static WorldBridge Current
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => new(ScriptWorld.Current);
    }

    /// <summary>The native <c>World*</c>.</summary>
    public nint Address => world.Address;

    /// <summary>Whether this thread is running this world. False for the default value.</summary>
    public bool IsCurrent
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => world is { IsCurrent: true };
    }

    /// <summary>The same, at once. It may be false where <see cref="IsCurrent"/> is true.</summary>
    public bool IsSurelyCurrent
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => world is not null && GameThread.IsWithin(world.ClaimedStack);
    }

    /// <summary>By component index: 1 while it ticks. It never moves.</summary>
    public byte* Ticking => world.Memory->Ticking;

    /// <summary>Set it to the script that is about to be called.</summary>
    public Script? Running { get => world.Running; set => world.Running = value; }

    /// <summary>The world's object of a <see cref="HostModuleAttribute"/> class.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public T Module<T>() where T : ScriptModule => world.Module<T>();

    /// <inheritdoc cref="Utf8.Hash"/>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ulong HashOf(string name) => world.HashOf(name);

    /// <inheritdoc cref="NameHashes.Known"/>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ref readonly KnownString<ulong> KnownHash(string name) => ref world.KnownHash(name);

    /// <summary>Reading the same text again allocates nothing.</summary>
    public string Read(NativeText text) => world.Strings.Get(text);

    /// <summary>Lets scripts reach the components of a native type, if the world has it, through objects of T.</summary>
    public void AddView<T>(string nativeName, Func<T> create) where T : NativeComponent => world.Components.Register(nativeName, create);

    /// <inheritdoc cref="Components.Find"/>
    public object? Find(ComponentRef component) => world.Components.Find(component);

    public Entity OwnerOf(ComponentRef component) => ComponentCalls.Owner(world.Native, component);

    /// <summary>Starts to fetch the native record of a component that is about to be looked up.</summary>
    public void Fetch(ComponentRef component) => ComponentCalls.Fetch(world.Native, component);

    /// <inheritdoc cref="BehaviourModule.NoteHot"/>
    public void NoteHot(void* address) => world.Behaviours.NoteHot(address);

    /// <summary>Makes a script for an entity or, after reporting that its constructor threw, a placeholder.</summary>
    public T Construct<T>(ScriptClass type, Entity entity, Func<ScriptClass, T> placeholder) where T : Script
    {
        T script = (T?)world.Construct(type, entity) ?? placeholder(type);
        script.Owner = entity;
        return script;
    }

    /// <summary>Gives an entity to what holds the place of a script.</summary>
    public static T Placeholder<T>(T script, Entity entity) where T : Script, IPlaceholder
    {
        script.Owner = entity;
        return script;
    }

    /// <summary>Gives a script that entities share to one of them, for one call.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Lend(Script script, Entity entity) => script.Owner = entity;

    /// <inheritdoc cref="ScriptWorld.Retire"/>
    public void Retire(Script script) => world.Retire(script);

    public void Report(Severity severity, string cause, string remedy) => world.Report(severity, default, cause, remedy);

    /// <summary>Reports what a call of a script's hook threw, and switches the script off.</summary>
    public void ReportFault(Exception problem, Script? script, string? hook) => world.Faults.Report(problem, script, hook);
}

/// <summary>What a module may know of a script. As members, these would take names from games' classes.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class ScriptState
{
    /// <inheritdoc cref="Script.Faulted"/>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool HasFaulted(this Script script) => script.Faulted;

    /// <inheritdoc cref="Script.Retired"/>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsRetired(this Script script) => script.Retired;

    /// <summary>The script whose method or lambda a handler is, if that can be told.</summary>
    public static Script? SubscriberOf(Delegate handler) => StateMachines.ScriptOf(handler.Target);
}

/// <summary>What a module may know of the native component behind a view.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class ViewState
{
    /// <inheritdoc cref="NativeComponent.Require"/>
    public static WorldBridge RequireWorld(this NativeComponent view) => new(view.Require());

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ComponentRef NativeRef(this NativeComponent view) => view.Ref;

    /// <inheritdoc cref="NativeComponent.Instance"/>
    public static uint NativeInstance(this NativeComponent view) => view.Instance;
}
