using System.ComponentModel;

namespace CreatorEngine.Hosting;

/// <summary>
/// Lets snapshots hold the objects of an internal type of the engine or of a module, or delegates of such a method.
/// Players swap files, so it must be safe with any values in its fields.
/// </summary>
[EditorBrowsable(EditorBrowsableState.Never)]
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Method)]
public sealed class SavedAttribute : Attribute;

/// <summary>An object that holds something which snapshots leave out, such as a native address.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public interface IReconnected
{
    /// <summary>Called when the native world is back, before modules get their <see cref="ScriptModule.State"/>. It runs none of the game's code.</summary>
    void Reconnect(WorldBridge world);

    /// <summary>The component that <see cref="Reconnect"/> looks up, if any, so that it can be fetched ahead.</summary>
    ComponentRef Subject => default;
}

/// <summary>Work under way, which must end properly if a part of it has no match in an updated game.</summary>
internal interface IInterruptible
{
    /// <summary>Called last in a restore. The lost part's field is null.</summary>
    void Interrupt();
}
