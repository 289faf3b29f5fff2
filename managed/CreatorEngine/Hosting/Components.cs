using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>Finds the objects that stand for a world's components: behaviours, and views of native components.</summary>
internal sealed unsafe class Components(ScriptWorld world)
{
    sealed record View(string NativeName, Type Type, Func<NativeComponent> Create, bool OfHost)
    {
        public int TypeIndex { get; set; } = -1;

        public bool IsStateful { get; } = Type.IsAssignableTo(typeof(IStatefulView));
    }

    readonly List<View> views = [];
    /// <summary>By native type index.</summary>
    View?[] viewsByType = [];
    /// <summary>By component index. A view stays until its index is used again.</summary>
    object?[] objects = [];
    bool resolved;
    /// <summary>Whether one was ever made. Looking for them reads every object.</summary>
    bool hasStatefulViews;

    /// <summary>Lets scripts reach the components of a native type through objects of T.</summary>
    public void Register<T>(string nativeName, Func<T> create) where T : NativeComponent
    {
        views.Add(new View(nativeName, typeof(T), create, OfHost: false));
        resolved = false;
    }

    public void InstallHostComponents(IEnumerable<HostComponentClass> classes)
    {
        views.RemoveAll(view => view.OfHost);
        views.AddRange(classes.Select(each => new View(each.Name, each.Type, each.Create, OfHost: true)));
        Resolve();
        for (int i = 0; i < objects.Length; i++)
        {
            if (objects[i] is NativeComponent view && view.GetType() != ViewOf((int)view.TypeIndex)?.Type)
            {
                objects[i] = null;
            }
        }
    }

    /// <summary>The native types whose views are of this class or interface.</summary>
    public IEnumerable<string> NativeNamesOf(Type type) => views.Where(view => view.Type.IsAssignableTo(type)).Select(view => view.NativeName);

    /// <summary>The living ones that are an <see cref="IStatefulView"/>. It lets go of the dead ones.</summary>
    public List<NativeComponent> StatefulViews()
    {
        List<NativeComponent> alive = [];
        foreach (ref object? held in hasStatefulViews ? objects.AsSpan() : [])
        {
            if (held is NativeComponent view and IStatefulView)
            {
                if (ComponentCalls.IsAlive(world.Native, view.Ref) != 0)
                {
                    alive.Add(view);
                }
                else
                {
                    held = null;
                }
            }
        }
        return alive;
    }

    /// <summary>By component index.</summary>
    public IEnumerable<object?> Objects => objects;

    /// <summary>For a restore. The objects are dead to whatever still holds them, even if their components come back.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Abandon()
    {
        const int Lead = 24;
        for (int index = 0; index < objects.Length; index++)
        {
            CreatorEngine.Objects.FieldOffsets.Prefetch(At((uint)index + Lead));
            object? held = objects[index];
            if (held is Behaviour script)
            {
                (script.Ref, script.Retired) = (default, true);
            }
            else if (held is NativeComponent view)
            {
                view.Bind(view.Entity, default, 0, 0);
                view.ForgetAddresses();
            }
        }
        Array.Clear(objects);
    }

    /// <summary>Gives a restored view its component. It is dead if that is, or is of another type.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Rebind(NativeComponent view)
    {
        Prepare();
        ComponentRef component = view.Ref;
        if (ComponentCalls.Type(world.Native, component) is >= 0 and int type && ViewOf(type) is { } known && known.Type == view.GetType())
        {
            hasStatefulViews |= known.IsStateful;
            view.Bind(view.Entity, component, (uint)type, ComponentCalls.Instance(world.Native, component));
            Set(component.Index, view);
        }
        else
        {
            view.Bind(view.Entity, default, 0, 0);
        }
    }

    public object? At(uint index) => index < objects.Length ? objects[index] : null;

    public void Set(uint index, object? value)
    {
        Arrays.Fit(ref objects, (int)index);
        objects[index] = value;
    }

    /// <summary>The world, after checking that a component is alive.</summary>
    public ScriptWorld Require(ComponentRef component, object view)
    {
        if (ComponentCalls.IsAlive(world.Native, component) == 0)
        {
            DeadEntityException.Throw(component, view);
        }
        return world;
    }

    public void SetEnabled(ComponentRef component, bool enabled)
    {
        nint hooks;
        ComponentCalls.SetEnabled(world.Native, component, enabled ? (byte)1 : (byte)0, &hooks);
        world.Drain(hooks);
    }

    /// <summary>The object of a component. Null if it is dead, or scripts have no class for it.</summary>
    public object? Find(ComponentRef component)
    {
        Prepare();
        int type = ComponentCalls.Type(world.Native, component);
        return type < 0 ? null : ObjectOf<object>(ComponentCalls.Owner(world.Native, component), component, type);
    }

    /// <summary>The entity's oldest match.</summary>
    public T? First<T>(Entity entity) where T : class
    {
        Prepare();
        ComponentRef cursor = default;
        return Next<T>(entity, &cursor);
    }

    public void Collect<T>(Entity entity, List<T> found) where T : class
    {
        Prepare();
        for (ComponentRef cursor = default; Next<T>(entity, &cursor) is { } match;)
        {
            found.Add(match);
        }
    }

    /// <summary>Adds every match in the world, oldest first.</summary>
    public void CollectAll<T>(List<T> found) where T : class
    {
        Prepare();
        int first = found.Count;
        int sources = CollectBehaviours(found);
        if (views.Exists(static view => view.Type.IsAssignableTo(typeof(T))))
        {
            found.RemoveRange(first, found.Count - first);
            sources = int.MaxValue;
            for (Entity root = EntityCalls.FirstChild(world.Native, default); root != default; root = EntityCalls.NextSibling(world.Native, root))
            {
                for (Entity entity = root; entity != default; entity = EntityCalls.NextInSubtree(world.Native, entity, root))
                {
                    Collect(entity, found);
                }
            }
        }
        if (sources > 1)
        {
            CollectionsMarshal.AsSpan(found)[first..].Sort(static (a, b) => CreationOrder(a).CompareTo(CreationOrder(b)));
        }
    }

    /// <summary>Null if the world refuses, or the constructor throws.</summary>
    public T? Add<T>(Entity entity) where T : class
    {
        nint hooks;
        ComponentRef added = ComponentCalls.Add(world.Native, entity, TypeIndexOf(typeof(T)), &hooks);
        world.Drain(hooks);
        return added.IsNull ? null : Find(added) as T;
    }

    static ulong CreationOrder(object component) =>
        ComponentCalls.CreationOrder(ScriptWorld.Current.Native, component is Behaviour script ? script.Ref : ((NativeComponent)component).Ref);

    int CollectBehaviours<T>(List<T> found) where T : class
    {
        int sources = 0;
        foreach (BehaviourList? list in world.Behaviours.Lists)
        {
            if (list is { Count: > 0, Class: { } type } && type.Type.IsAssignableTo(typeof(T)))
            {
                sources++;
                foreach (Behaviour? script in list.Items.AsSpan(0, list.Count))
                {
                    if (script is T match and not IPlaceholder)
                    {
                        found.Add(match);
                    }
                }
            }
        }
        return sources;
    }

    uint TypeIndexOf(Type type)
    {
        if (world.Behaviours.ListOf(type) is { } list)
        {
            return list.TypeIndex;
        }
        Prepare();
        foreach (View view in views)
        {
            if (view.Type == type && view.TypeIndex >= 0)
            {
                return (uint)view.TypeIndex;
            }
        }
        throw new InvalidOperationException(
            $"{type.Name} cannot be added: it is neither a behaviour class that is not abstract or generic, nor a component of this world");
    }

    T? Next<T>(Entity entity, ComponentRef* cursor) where T : class
    {
        for (int type; (type = ComponentCalls.Step(world.Native, entity, cursor)) >= 0;)
        {
            if (ObjectOf<T>(entity, *cursor, type) is { } match)
            {
                return match;
            }
        }
        return null;
    }

    T? ObjectOf<T>(Entity entity, ComponentRef component, int type) where T : class
    {
        object? known = At(component.Index);
        if (known is Behaviour)
        {
            return known is T match and not MissingBehaviour ? match : null;
        }
        if (known is NativeComponent seen && seen.Ref.Generation == component.Generation)
        {
            return known as T;
        }
        if (ViewOf(type) is not { } view || !view.Type.IsAssignableTo(typeof(T)))
        {
            return null;
        }
        hasStatefulViews |= view.IsStateful;
        NativeComponent made = view.Create();
        made.Bind(entity, component, (uint)type, ComponentCalls.Instance(world.Native, component));
        Set(component.Index, made);
        return made as T;
    }

    View? ViewOf(int type) => type < viewsByType.Length ? viewsByType[type] : null;

    void Prepare()
    {
        world.CatchUp();
        if (!resolved)
        {
            Resolve();
        }
    }

    void Resolve()
    {
        resolved = true;
        Array.Clear(viewsByType);
        foreach (View view in views)
        {
            view.TypeIndex = world.Bindings.FindType(view.NativeName);
            if (view.TypeIndex >= 0)
            {
                Arrays.Fit(ref viewsByType, view.TypeIndex);
                viewsByType[view.TypeIndex] = view;
            }
        }
    }
}
