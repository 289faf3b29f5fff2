using System.Reflection;

namespace CreatorEngine.Reload;

/// <summary>
/// What reloading needs from the scripts of one world. A first load calls <see cref="ReadTable"/> and
/// <see cref="Install"/>; a swap calls every method, in the order given; a patch calls <see cref="Resume"/> alone.
/// </summary>
internal interface IReloadTarget
{
    /// <summary>Reads and checks an assembly's generated table, changing nothing. It throws to refuse the code.</summary>
    object ReadTable(Assembly scripts);

    /// <summary>
    /// Adds every live script object of every kind, and every <see cref="Remnant"/> that stands in for one.
    /// Delegates may be added too, to have them rebound.
    /// </summary>
    void CollectScripts(List<object> scripts);

    /// <summary>
    /// Cancels every scope, runs the continuations that this releases, and drops all that could call old code later.
    /// </summary>
    /// <returns>Whether any script code ran, and so may have changed a field.</returns>
    bool EndOldCode();

    /// <summary>Switches to a table, and keeps nothing of the old one. It must not throw.</summary>
    /// <param name="table">What <see cref="ReadTable"/> gave.</param>
    /// <param name="successor">
    /// Gives what takes the place of a collected object: an object of the new code, with every field carried and no
    /// constructor run; a <see cref="Remnant"/> if its class is gone or is no longer that kind of script; or null for
    /// a delegate that cannot be rebound.
    /// </param>
    void Install(object table, Func<object, object?> successor);

    /// <summary>Switches failed scripts on again and, after a swap, calls <c>OnReloaded</c>.</summary>
    void Resume(bool swapped);
}
