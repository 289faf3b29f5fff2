using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>The managed half of one system, in one world.</summary>
internal abstract class ScriptModule
{
    /// <summary>The script that a hot loop is inside of, if it leaves <see cref="ScriptWorld.Running"/> null. Any thread may ask.</summary>
    public virtual Script? RunningScript => null;

    /// <summary>Serves a call whose operation is in the module's <see cref="Area"/>.</summary>
    public abstract void Perform(in ScriptCall call);

    /// <summary>Receives all classes that now run, of every kind: at the first load and at each swap.</summary>
    public virtual void Install(IReadOnlyList<ScriptClass> classes) { }

    /// <summary>Replaces each live script object by what <paramref name="visit"/> gives for it.</summary>
    public virtual void VisitScripts(Func<Script, Script> visit) { }

    /// <summary>Called when the world has ended.</summary>
    public virtual void Close() { }
}

/// <summary>An inert script that holds the place of one whose class is gone, or whose constructor threw.</summary>
internal interface IPlaceholder
{
    string ClassName { get; }
}
