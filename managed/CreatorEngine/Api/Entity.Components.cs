using System.Diagnostics.CodeAnalysis;
using CreatorEngine.Hosting;

namespace CreatorEngine;

// Queries match base classes and interfaces, and components that are not enabled.
public readonly unsafe partial struct Entity
{
    /// <summary>Every component in the world that is a T, oldest first.</summary>
    public static List<T> FindAll<T>() where T : class
    {
        List<T> found = [];
        FindAll(found);
        return found;
    }

    /// <summary>The same into a list that is cleared first, so that nothing is allocated.</summary>
    public static void FindAll<T>(List<T> found) where T : class
    {
        found.Clear();
        ScriptWorld.Current.Components.CollectAll(found);
    }

    /// <summary>
    /// Adds a behaviour or a native component. If the entity is active, it gets <c>Awake</c>, <c>OnAddedToScene</c> and
    /// <c>OnEnable</c> before this returns.
    /// </summary>
    /// <returns>Null only after a report: the constructor threw, or the scene is being torn down.</returns>
    public T AddComponent<T>() where T : class => ScriptWorld.Of(this).Components.Add<T>(this)!;

    /// <summary>The oldest component that is a T, enabled or not, or null.</summary>
    public T? GetComponent<T>() where T : class => ScriptWorld.Of(this).Components.First<T>(this);

    /// <summary>Gives the oldest component that is a T, if there is one.</summary>
    public bool TryGetComponent<T>([NotNullWhen(true)] out T? component) where T : class => (component = GetComponent<T>()) is not null;

    public bool HasComponent<T>() where T : class => GetComponent<T>() is not null;

    /// <summary>Its components that are a T, oldest first.</summary>
    public List<T> GetComponents<T>() where T : class
    {
        List<T> found = [];
        GetComponents(found);
        return found;
    }

    /// <summary>The same into a list that is cleared first, so that nothing is allocated.</summary>
    public void GetComponents<T>(List<T> found) where T : class
    {
        found.Clear();
        ScriptWorld.Of(this).Components.Collect(this, found);
    }

    /// <summary>The first T on it or its descendants, parents before their children, or null.</summary>
    public T? GetComponentInChildren<T>(bool includeSelf = true) where T : class
    {
        ScriptWorld world = ScriptWorld.Of(this);
        for (Entity entity = includeSelf ? this : Below(this); entity != default; entity = Below(entity))
        {
            if (world.Components.First<T>(entity) is { } found)
            {
                return found;
            }
        }
        return null;
    }

    /// <summary>Every T on it and its descendants.</summary>
    public List<T> GetComponentsInChildren<T>(bool includeSelf = true) where T : class
    {
        ScriptWorld world = ScriptWorld.Of(this);
        List<T> found = [];
        for (Entity entity = includeSelf ? this : Below(this); entity != default; entity = Below(entity))
        {
            world.Components.Collect(entity, found);
        }
        return found;
    }

    /// <summary>The nearest T on it or its ancestors, or null.</summary>
    public T? GetComponentInParent<T>(bool includeSelf = true) where T : class
    {
        ScriptWorld world = ScriptWorld.Of(this);
        for (Entity entity = includeSelf ? this : Parent; entity != default; entity = entity.Parent)
        {
            if (world.Components.First<T>(entity) is { } found)
            {
                return found;
            }
        }
        return null;
    }

    Entity Below(Entity current) => EntityCalls.NextInSubtree(Context, current, this);
}
