using System.Diagnostics.CodeAnalysis;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>A dead entity or component was used. Test <c>IsAlive</c> first.</summary>
public sealed class DeadEntityException(string message) : InvalidOperationException(message)
{
    [DoesNotReturn]
    internal static void Throw(Entity entity) => throw For(entity);

    [DoesNotReturn]
    internal static void Throw(ComponentRef component, object view) => throw new DeadEntityException(component.IsNull
        ? $"this {view.GetType().Name} is dead: it is on no entity, as in its constructor or when made with new"
        : $"this {view.GetType().Name} is dead: it has been destroyed, so it is no longer alive");

    static DeadEntityException For(Entity entity) => new(entity == default
        ? "the entity handle is dead: it was never alive, like that of a search which found nothing, or a script's in its constructor"
        : "the entity handle is dead: its entity has been destroyed, so it is no longer alive");
}

/// <summary>A function of the host threw, or does not match its declaration.</summary>
public sealed class HostException(string message) : Exception(message);
