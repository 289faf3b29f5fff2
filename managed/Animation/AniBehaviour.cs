using System.ComponentModel;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// The script of an animator state, which names it in <c>behaviourName</c>. Each animator has one object for each such state.
/// Every <see cref="Enter"/> has one <see cref="Exit"/>, with <see cref="Update"/> only between them.
/// </summary>
public abstract class AniBehaviour : Script
{
    internal Animator? Player;

    /// <summary>It has had <see cref="Enter"/>, and is due an <see cref="Exit"/>.</summary>
    internal bool Entered;

    /// <summary>The animator whose state this is. It is set after the constructor.</summary>
    public Animator Animator => Player ?? throw new InvalidOperationException("a state behaviour has no animator until its constructor has returned");

    /// <summary>Called in the frame in which the state becomes current, also if it is the initial one.</summary>
    public virtual void Enter() { }

    /// <summary>Called in each frame in which the state is current, from that of <see cref="Enter"/> on.</summary>
    public virtual void Update(float deltaTime) { }

    /// <summary>Called when another state becomes current, or the animator is destroyed.</summary>
    public virtual void Exit() { }

    [EditorBrowsable(EditorBrowsableState.Never)]
    protected sealed override Script CreatePlaceholder(string className) => new MissingAniBehaviour(className);

    [EditorBrowsable(EditorBrowsableState.Never)]
    protected sealed override void TakePlaceOf(Script old)
    {
        base.TakePlaceOf(old);
        Player = ((AniBehaviour)old).Player;
        Entered = ((AniBehaviour)old).Entered;
    }
}

/// <summary>Holds the place of a state behaviour whose class is gone, or whose constructor threw.</summary>
internal sealed class MissingAniBehaviour(string className) : AniBehaviour, IPlaceholder
{
    public string ClassName => className;
}
