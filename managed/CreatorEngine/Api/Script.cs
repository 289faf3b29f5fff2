using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>What behaviours, state behaviours and tree nodes share.</summary>
public abstract class Script
{
    internal Entity Owner;
    internal Scope? OwnScope;

    /// <summary>It threw, and gets no calls until a reload.</summary>
    internal bool Faulted;

    /// <summary>It was destroyed or replaced.</summary>
    internal bool Retired;

    /// <summary>A behaviour's native type. Here it fills padding, which keeps an empty behaviour at 48 bytes.</summary>
    [NotSaved]
    internal ushort TypeIndex;

    /// <summary>For modules, which bring kinds of script.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    protected Script() { }

    /// <summary>The entity that the script runs on. It is set after the constructor.</summary>
    public ref readonly Entity Entity => ref Owner;

    public ref readonly Transform Transform => ref Owner.Transform;

    /// <summary>Owns the script's awaits and subscriptions, which end with it.</summary>
    public Scope Scope => OwnScope ??= new Scope(this);

    /// <summary>False once the script has been destroyed.</summary>
    public virtual bool IsAlive => !Retired && Owner.IsAlive;

    /// <summary>The world's seeded generator.</summary>
    public static Random Random => World.Random;

    /// <summary>The same as <see cref="Time.FrameCount"/>.</summary>
    public static ulong FrameCount => Time.FrameCount;

    /// <summary>Writes a line to the world's log, which is standard output by default. Any thread may call it.</summary>
    public static void Log(string message)
    {
        if (GameThread.World is { } world)
        {
            world.Print(message ?? "");
        }
        else
        {
            LogLater(message ?? "");
        }
    }

    /// <summary>Reports a warning, with the caller's file and line.</summary>
    public static void LogWarning(string message) => Report(Severity.Warning, message ?? "");

    /// <summary>Reports an error, with the caller's file and line. The script goes on, but the run counts as failed.</summary>
    public static void LogError(string message) => Report(Severity.Error, message ?? "");

    /// <summary>
    /// Called after the script's assembly was swapped, with its fields carried over. To override it is to say that the
    /// class starts its own awaits and subscriptions again, so a swap ends those.
    /// </summary>
    public virtual void OnReloaded() { }

    /// <summary>
    /// Called after a snapshot was loaded or the game was rewound, and no other hook is. Set here what is marked
    /// <see cref="NotSavedAttribute"/>. A behaviour gets it if it has had <c>Awake</c>.
    /// </summary>
    public virtual void OnRestored() { }

    /// <inheritdoc cref="Entity.GetComponent{T}"/>
    public T? GetComponent<T>() where T : class => Owner.GetComponent<T>();

    /// <inheritdoc cref="Entity.TryGetComponent{T}"/>
    public bool TryGetComponent<T>([NotNullWhen(true)] out T? component) where T : class => Owner.TryGetComponent(out component);

    public bool HasComponent<T>() where T : class => Owner.HasComponent<T>();

    public List<T> GetComponents<T>() where T : class => Owner.GetComponents<T>();

    /// <inheritdoc cref="Entity.GetComponentInChildren{T}"/>
    public T? GetComponentInChildren<T>(bool includeSelf = true) where T : class => Owner.GetComponentInChildren<T>(includeSelf);

    public List<T> GetComponentsInChildren<T>(bool includeSelf = true) where T : class => Owner.GetComponentsInChildren<T>(includeSelf);

    /// <inheritdoc cref="Entity.GetComponentInParent{T}"/>
    public T? GetComponentInParent<T>(bool includeSelf = true) where T : class => Owner.GetComponentInParent<T>(includeSelf);

    /// <summary>An inert object that fits this one's slot, and implements <see cref="IPlaceholder"/>.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    protected internal abstract Script CreatePlaceholder(string className);

    /// <summary>Copies the engine's own fields from the object that this one replaces.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    protected internal virtual void TakePlaceOf(Script old) => Owner = old.Owner;

    static void LogLater(string message) => LiveWorlds.Post(world => world.Print(message));

    static void Report(Severity severity, string message)
    {
        if (GameThread.World is { } world)
        {
            world.Report(severity, world.Faults.LocateCaller(), message, "");
        }
        else
        {
            LiveWorlds.Post(later => later.Report(severity, default, message, ""));
        }
    }
}
