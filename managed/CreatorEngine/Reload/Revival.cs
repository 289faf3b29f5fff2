using System.Runtime.CompilerServices;
using CreatorEngine.Generated;
using CreatorEngine.Hosting;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload;

/// <summary>Starts the scripts that never ran: their constructor threw, or their class was gone when they were made.</summary>
internal static unsafe class Revival
{
    /// <summary>After a reload: switches all scripts on, starts those that never ran, and calls <c>OnReloaded</c> on these.</summary>
    public static void Resume(ScriptWorld world, List<Script> reloaded)
    {
        world.SwitchAllOn();
        Run(world);
        foreach (Script script in reloaded.Where(script => HasWoken(world, script)))
        {
            Call(world, script, nameof(Script.OnReloaded), script.OnReloaded);
        }
    }

    static void Run(ScriptWorld world)
    {
        // Constructors may change the world, so none runs while its scripts are being visited.
        Dictionary<Script, Script> made = new(ReferenceEqualityComparer.Instance);
        List<Script> placeholders = [];
        world.VisitScripts([MethodImpl(MethodImplOptions.AggressiveOptimization)] (script) =>
        {
            if (script is IPlaceholder && ScriptParts.RemnantOf(script) is null)
            {
                placeholders.Add(script);
            }
            return script;
        });
        foreach (Script script in placeholders)
        {
            if (ClassFor(script, world) is { } type && world.Construct(type, script.Owner) is { } fresh)
            {
                fresh.TakePlaceOf(script);
                made[script] = fresh;
            }
        }
        if (made.Count == 0)
        {
            return;
        }
        world.VisitScripts(script => made.GetValueOrDefault(script, script));
        // The hooks that the placeholder swallowed are made up for. The world calls the rest when they are due.
        List<Behaviour> woken = [.. made.Values.OfType<Behaviour>().Where(behaviour => HasWoken(world, behaviour))];
        foreach (Behaviour behaviour in woken)
        {
            Call(world, behaviour, nameof(Behaviour.Awake), behaviour.Awake);
            Call(world, behaviour, nameof(Behaviour.OnAddedToScene), behaviour.OnAddedToScene);
            if (behaviour.IsActive)
            {
                Call(world, behaviour, nameof(Behaviour.OnEnable), behaviour.OnEnable);
            }
        }
        foreach (Behaviour behaviour in woken.Where(behaviour => ComponentCalls.HasStarted(world.Native, behaviour.Ref) != 0))
        {
            Call(world, behaviour, nameof(Behaviour.Start), behaviour.Start);
        }
    }

    /// <summary>Only behaviours wake; any other script is ready once it is made.</summary>
    static bool HasWoken(ScriptWorld world, Script script) =>
        script is not Behaviour behaviour || ComponentCalls.HasWoken(world.Native, behaviour.Ref) != 0;

    /// <summary>Calls a hook as the world does: not after a fault, and letting no exception out.</summary>
    public static void Call(ScriptWorld world, Script script, string name, Action hook)
    {
        world.Running = script;
        try
        {
            if (!script.Faulted && !script.Retired)
            {
                hook();
            }
        }
        catch (Exception problem)
        {
            world.Faults.Report(problem, script, name);
        }
        world.Running = null;
    }

    static ScriptClass? ClassFor(Script placeholder, ScriptWorld world) => world.Classes.FirstOrDefault(type =>
        type.Name == ((IPlaceholder)placeholder).ClassName && GameType.KindOf(type.Type) == GameType.KindOf(placeholder.GetType()));
}
