using System.ComponentModel;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Generated;

[EditorBrowsable(EditorBrowsableState.Never)]
public enum PortFlow { In, Out, InOut }

/// <summary>What the code of a tree node can tell of its object: nothing, the agent that it serves or its blackboard object, or which object it is.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public enum NodeNeeds { Nothing, Agent, Object }

/// <summary>One script class that can be instantiated.</summary>
/// <param name="name">What files call it.</param>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class ScriptClass(string name, Type type, Func<Script> create)
{
    static readonly string[] ContactHookNames =
        ["OnTriggerEnter", "OnTriggerStay", "OnTriggerExit", "OnCollisionEnter", "OnCollisionStay", "OnCollisionExit"];

    public string Name => name;
    public string FullName => type.FullName!.Replace('+', '.');
    public Type Type => type;
    public Func<Script> Create => create;
    public int ExecutionOrder { get; init; }

    /// <summary>The names of the engine's virtual methods that it overrides.</summary>
    public string[] Overridden { get; init; } = [];

    /// <summary>A behaviour's serialized fields. Those of base classes come first.</summary>
    public Field<Script>[] Fields { get; init; } = [];

    /// <summary>The names of a behaviour's other fields.</summary>
    public string[] Unserialized { get; init; } = [];

    /// <summary>A node's ports. Those of base classes come first.</summary>
    public ScriptPort[] Ports { get; init; } = [];

    public NodeNeeds Needs { get; init; } = NodeNeeds.Object;

    public ScriptMethod[] Methods { get; init; } = [];
    public ScriptEvent[] Events { get; init; } = [];
    public ScriptTest[] Tests { get; init; } = [];

    /// <summary>The components that a behaviour's entity must have too.</summary>
    public Type[] Required { get; init; } = [];

    /// <summary>Whether its fields can be set only once the rest of its prefab exists.</summary>
    internal bool RefersToComponents { get; set; }

    /// <summary>A behaviour's native hook mask.</summary>
    internal uint Hooks
    {
        get
        {
            uint mask = Methods.Length + Events.Length > 0 || ContactHooks != 0 ? 1u << (int)Hook.OnEvent : 0;
            foreach (string method in Overridden)
            {
                mask |= Enum.TryParse(method, out Hook hook) ? 1u << (int)hook : 0;
            }
            return mask;
        }
    }

    /// <summary>A bit for each contact hook that it overrides, in the order of the native kinds.</summary>
    internal int ContactHooks
    {
        get
        {
            int mask = 0;
            for (int kind = 0; kind < ContactHookNames.Length; kind++)
            {
                mask |= Overrides(ContactHookNames[kind]) ? 1 << kind : 0;
            }
            return mask;
        }
    }

    public bool Overrides(string method) => Array.IndexOf(Overridden, method) >= 0;

    internal ScriptMethod? FindMethod(ulong hash)
    {
        foreach (ScriptMethod method in Methods)
        {
            if (method.Hash == hash)
            {
                return method;
            }
        }
        return null;
    }
}

/// <summary>One <see cref="DataAsset"/> class that can be instantiated.</summary>
/// <param name="Name">What files call it.</param>
/// <param name="Unserialized">The names of the fields that files do not set.</param>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed record DataClass(string Name, Type Type, Func<DataAsset> Create, Field<DataAsset>[] Fields, string[] Unserialized);

/// <param name="Bind">Gives the method of a behaviour, as an Action or a Func of a Task.</param>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed record ScriptTest(string Name, GameTestAttribute Options, Func<Script, Delegate> Bind, string File, int Line);

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed record ScriptPort(string Name, PortFlow Flow, DataType Type, string? Default, string? Description);

/// <summary>A public method that animation events and input maps reach by name. That of one with a parameter ends in "(Vector2)".</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class ScriptMethod(string name, Action<Script, Vector2> invoke)
{
    public string Name => name;
    public Action<Script, Vector2> Invoke => invoke;
    internal ulong Hash { get; } = Utf8.Hash(name);

    /// <summary>Has the exception of a task-returning method reported like that of an async void one.</summary>
    public static async void Observe(Task task) => await task;
}

/// <summary>One <see cref="IReceiver{T}"/> of a class.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class ScriptEvent
{
    private protected ScriptEvent() { }

    public static ScriptEvent Of<T>() where T : unmanaged => new Typed<T>();

    /// <summary>Delivers the event, if it is of this type.</summary>
    internal abstract void Offer(Script script, in EventRecord sent);

    internal sealed unsafe class Typed<T> : ScriptEvent where T : unmanaged
    {
        public static readonly ulong Hash = Utf8.Hash(typeof(T).Name);

        internal override void Offer(Script script, in EventRecord sent)
        {
            if (sent.Type != Hash)
            {
                return;
            }
            if (sent.Size != sizeof(T))
            {
                throw new InvalidCastException($"the event {typeof(T).Name} was sent with {sent.Size} bytes, but its struct here has {sizeof(T)}");
            }
            ((IReceiver<T>)script).Receive(in Unsafe.AsRef<T>(sent.Data));
        }
    }
}
