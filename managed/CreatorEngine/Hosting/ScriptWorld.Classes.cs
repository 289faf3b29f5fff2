using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

// Which script classes run, and the life of their objects.
internal sealed unsafe partial class ScriptWorld
{
    readonly List<ScriptTable> lastingTables = [];
    Dictionary<Type, ScriptClass> classesByType = [];

    /// <summary>The classes that now run, of every kind.</summary>
    public IReadOnlyList<ScriptClass> Classes { get; private set; } = [];

    /// <summary>Null for a placeholder, or an object of replaced code.</summary>
    public ScriptClass? ClassOf(Script script) => ClassOf(script.GetType());

    public ScriptClass? ClassOf(Type type) => classesByType.GetValueOrDefault(type);

    /// <summary>Reports what a table declares that the host does not offer, changing nothing. False if there is any.</summary>
    public bool Validate(ScriptTable table) => Bindings.Validate(WithReferences([table]));

    /// <summary>Makes a table the game's, in place of the last. The host's tables stay.</summary>
    public void Install(ScriptTable? table)
    {
        CatchUp();
        List<ScriptTable> tables = WithReferences(table is null ? lastingTables : [.. lastingTables, table]);
        Classes = [.. tables.SelectMany(each => each.Classes)];
        classesByType = Classes.ToDictionary(each => each.Type);
        Components.InstallHostComponents(tables.SelectMany(each => each.HostComponents));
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

    /// <summary>Installs the code that never reloads: a compiled library's, or that of the host's assemblies.</summary>
    void LoadLastingTables()
    {
        if (Entries.CompiledTable is { } compiled)
        {
            lastingTables.Add(compiled);
        }
        else if (RuntimeFeature.IsDynamicCodeSupported)
        {
            LoadHostAssemblies();
        }
        lastingTables.RemoveAll(table => !Validate(table));
        Install(null);
    }

    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Not reached in code compiled ahead of time.")]
    void LoadHostAssemblies()
    {
        List<Assembly> loaded = [];
        NativeText path;
        for (uint i = 0; WorldCalls.HostAssembly(Native, i, &path) != 0; i++)
        {
            try
            {
                loaded.Add(AssemblyLoadContext.Default.LoadFromAssemblyPath(Path.GetFullPath(path.ToString())));
            }
            catch (Exception problem) when (problem is IOException or BadImageFormatException or ArgumentException)
            {
                Report(Severity.Error, new SourcePlace(path.ToString(), 0, 0), $"this host assembly cannot be loaded: {problem.Message.Trim()}",
                    "build it, or take it out of ScriptOptions::host_assemblies");
            }
        }
        lastingTables.AddRange(loaded.Select(ScriptTable.Of).OfType<ScriptTable>());
    }
}
