using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

// Which script classes run, and the life of their objects.
internal sealed unsafe partial class ScriptWorld
{
    Dictionary<Type, ScriptClass> classesByType = [];

    /// <summary>The classes that now run, of every kind.</summary>
    public IReadOnlyList<ScriptClass> Classes { get; private set; } = [];

    /// <summary>Those of the modules, the host and the game.</summary>
    public IReadOnlyList<ScriptTable> Tables { get; private set; } = [];

    /// <summary>Null for a placeholder, or an object of replaced code.</summary>
    public ScriptClass? ClassOf(Script script) => ClassOf(script.GetType());

    public ScriptClass? ClassOf(Type type) => classesByType.GetValueOrDefault(type);

    /// <summary>Makes a table the game's, in place of the last. The host's tables stay.</summary>
    public void Install(ScriptTable? table)
    {
        CatchUp();
        List<ScriptTable> tables = WithReferences(table is null ? lastingTables : [.. lastingTables, table]);
        (Tables, snapshots) = (tables, null);
        Classes = [.. tables.SelectMany(each => each.Classes)];
        classesByType = Classes.ToDictionary(each => each.Type);
        Components.InstallHostComponents(tables.SelectMany(each => each.HostComponents));
        Data.Install(tables.SelectMany(each => each.DataClasses));
        foreach (ScriptModule? module in modules)
        {
            module?.Install(Classes);
        }
    }

    /// <summary>Replaces each live script object, of every kind, by what <paramref name="visit"/> gives for it.</summary>
    public void VisitScripts(Func<Script, Script> visit)
    {
        CatchUp();
        foreach (ScriptModule? module in modules)
        {
            module?.VisitScripts(visit);
        }
    }

    /// <summary>Null, after reporting why, if the constructor throws.</summary>
    public Script? Construct(ScriptClass type, Entity entity)
    {
        ScriptClass? outer = Constructing;
        Constructing = type;
        try
        {
            Script script = type.Create();
            script.Owner = entity;
            return script;
        }
        catch (Exception problem)
        {
            Faults.ReportConstructor(problem, type, entity);
            return null;
        }
        finally
        {
            Constructing = outer;
        }
    }

    /// <summary>The class whose constructor is running, for the watchdog.</summary>
    public ScriptClass? Constructing { get; private set; }

    /// <summary>Ends a script's scope for good.</summary>
    public void Retire(Script script)
    {
        script.Retired = true;
        script.OwnScope?.End(this);
    }

    /// <summary>Gives failed scripts another chance.</summary>
    public void SwitchAllOn()
    {
        VisitScripts([MethodImpl(MethodImplOptions.AggressiveOptimization)] (script) =>
        {
            if (script.Faulted)
            {
                script.Faulted = false;
                script.OwnScope?.Reopen();
            }
            return script;
        });
        Faults.Summarise();
        WorldCalls.SwitchAllOn(Native);
    }

    /// <summary>Whether any class that now runs is from this assembly.</summary>
    public bool Runs(Assembly assembly) => Classes.Any(each => each.Type.Assembly == assembly);

    static List<ScriptTable> WithReferences(IEnumerable<ScriptTable> roots)
    {
        List<ScriptTable> all = [];
        HashSet<Type> seen = [];
        void Add(ScriptTable table)
        {
            if (seen.Add(table.GetType()))
            {
                Array.ForEach(table.References, Add);
                all.Add(table);
            }
        }
        foreach (ScriptTable root in roots)
        {
            Add(root);
        }
        return all;
    }
}
