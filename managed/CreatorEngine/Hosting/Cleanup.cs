namespace CreatorEngine.Hosting;

/// <summary>What a <see cref="Scope"/> does when it ends.</summary>
[Saved]
internal class Cleanup(Action? action)
{
    /// <summary>That of a subscription.</summary>
    public virtual Delegate? Handler => null;

    public virtual void Run() => action!();

    /// <summary>Undoes <see cref="Run"/>, for a subscription.</summary>
    public virtual void Renew() { }
}

/// <param name="resource">Null in a snapshot, if that cannot hold it.</param>
internal sealed class OwnedResource(IDisposable? resource) : Cleanup(null)
{
    public IDisposable? Resource => resource;

    public override void Run() => resource?.Dispose();
}

internal sealed class Subscription<THandler>(Action<THandler> add, Action<THandler> remove, THandler handler) : Cleanup(null)
    where THandler : Delegate
{
    public override Delegate Handler => handler;

    public override void Run() => remove(handler);

    public override void Renew() => add(handler);
}
