using System.ComponentModel;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>The managed half of a module or a host, in one world. See <see cref="HostModuleAttribute"/>.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class ScriptModule
{
    /// <summary>How many values of <see cref="ScriptCall.Operation"/> each has.</summary>
    public const uint Operations = 32;

    /// <summary>The script that a hot loop is inside of, if it leaves <see cref="WorldBridge.Running"/> null. Any thread may ask.</summary>
    public virtual Script? RunningScript => null;

    /// <summary>The same, for the game thread. If entities share that object, this one is the running entity's own.</summary>
    public virtual Script? AnswerableScript => RunningScript;

    /// <summary>It changes when a shared script goes on to another entity. Any thread may ask.</summary>
    public virtual uint Turn => 0;

    /// <summary>
    /// All that snapshots hold of it, as one object. A restore sets it when the native world is back: to null if the
    /// snapshot has none, and to anything if the file is forged. Setting it must run none of the game's code.
    /// </summary>
    public virtual object? State { get => null; set { } }

    /// <summary>Serves a call whose operation is one of its own.</summary>
    public virtual void Perform(in ScriptCall call) { }

    /// <summary>Receives all classes that now run, of every kind: at the first load and at each swap.</summary>
    public virtual void Install(IReadOnlyList<ScriptClass> classes) { }

    /// <summary>Replaces each live script object by what <paramref name="visit"/> gives for it.</summary>
    public virtual void VisitScripts(Func<Script, Script> visit) { }

    /// <summary>Called when the world has ended.</summary>
    public virtual void Close() { }
}

/// <summary>
/// Has each world make one of this <see cref="ScriptModule"/>, before it loads scripts. The constructor takes a
/// <see cref="WorldBridge"/> and, if it serves calls, a uint: the first of its operations, which it tells its native half.
/// </summary>
[EditorBrowsable(EditorBrowsableState.Never)]
[AttributeUsage(AttributeTargets.Class, Inherited = false)]
public sealed class HostModuleAttribute : Attribute;

/// <summary>
/// A <see cref="NativeComponent"/> whose fields are game state, such as the handlers of its events. They are kept
/// even where no script holds the view.
/// </summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public interface IStatefulView;

/// <summary>An inert script that holds the place of one whose class is gone, or whose constructor threw.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public interface IPlaceholder
{
    string ClassName { get; }
}
