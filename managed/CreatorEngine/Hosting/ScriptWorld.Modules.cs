using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

// The code that never reloads: the assemblies of the world's modules and of its host, or a compiled library.
internal sealed unsafe partial class ScriptWorld
{
    public const string ModulePrefix = "CreatorEngine.Modules.";

    readonly List<ScriptTable> lastingTables = [];

    /// <summary>Inlined, each test of a sealed class is one comparison.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public T Module<T>() where T : ScriptModule
    {
        foreach (ScriptModule? module in modules)
        {
            if (module is T found)
            {
                return found;
            }
        }
        throw NoModule(typeof(T));
    }

    /// <summary>Reports what a game's table declares that the host does not offer. False if there is any.</summary>
    public bool Validate(ScriptTable table)
    {
        List<ScriptTable> tables = WithReferences([table]);
        if (tables.Find(each => each.Modules.Length > 0 && !lastingTables.Exists(kept => kept.GetType() == each.GetType())) is { } stray)
        {
            Report(Severity.Error, stray.Modules[0].Where, "a [HostModule] class must outlive reloads", "move it to one of ScriptOptions::host_assemblies");
            return false;
        }
        return Bindings.Validate(tables);
    }

    /// <summary>Reports the modules that an assembly uses and that this world lacks. False if there is any.</summary>
    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Not reached in code compiled ahead of time.")]
    public bool HasModulesOf(Assembly assembly, string file)
    {
        bool hasAll = true;
        foreach (AssemblyName used in assembly.GetReferencedAssemblies())
        {
            if (used.Name!.StartsWith(ModulePrefix, StringComparison.Ordinal) && !lastingTables.Exists(kept => NameOf(kept) == used.Name))
            {
                ReportMissingModule(used.Name, file);
                hasAll = false;
            }
        }
        return hasAll;
    }

    static HostException NoModule(Type type) => new($"this world has no {type.Name}");

    static string NameOf(ScriptTable table) => table.GetType().Assembly.GetName().Name!;

    void ReportMissingModule(string assembly, string file) => Report(Severity.Error, new SourcePlace(file, 0, 0),
        $"this code uses the module {assembly[ModulePrefix.Length..]}, which this world does not have", "install the module before attaching scripts");

    void LoadLastingTables()
    {
        List<string> files = [];
        NativeText path;
        while (WorldCalls.HostAssembly(Native, (uint)files.Count, &path) != 0)
        {
            files.Add(path.ToString());
        }
        if (Entries.CompiledTables is { } compiled)
        {
            KeepCompiled(compiled, files);
        }
        else if (RuntimeFeature.IsDynamicCodeSupported)
        {
            LoadAssemblies(files);
        }
        foreach (ScriptTable table in WithReferences(lastingTables))
        {
            foreach (HostModuleClass type in table.Modules)
            {
                modules = [.. modules, type.Create(new WorldBridge(this), (uint)modules.Length * ScriptModule.Operations)];
            }
        }
        Install(null);
    }

    bool Keep(ScriptTable table)
    {
        bool fits = Bindings.Validate(WithReferences([table]));
        if (fits)
        {
            lastingTables.Add(table);
        }
        return fits;
    }

    void KeepCompiled(ScriptTable[] tables, List<string> files)
    {
        foreach (ScriptTable table in tables)
        {
            string name = NameOf(table);
            if (name.StartsWith(ModulePrefix, StringComparison.Ordinal) && !files.Exists(file => Path.GetFileNameWithoutExtension(file) == name))
            {
                ReportMissingModule(name, "");
                return;
            }
            if (!Keep(table))
            {
                return;
            }
        }
    }

    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Not reached in code compiled ahead of time.")]
    [UnconditionalSuppressMessage("SingleFile", "IL3000", Justification = "Not reached in code compiled ahead of time.")]
    void LoadAssemblies(List<string> files)
    {
        List<Assembly> loaded = [];
        foreach (string file in files)
        {
            try
            {
                loaded.Add(AssemblyLoadContext.Default.LoadFromAssemblyPath(Path.GetFullPath(file)));
            }
            catch (Exception problem) when (problem is IOException or BadImageFormatException or ArgumentException)
            {
                Report(Severity.Error, new SourcePlace(file, 0, 0), $"this host assembly cannot be loaded: {problem.Message.Trim()}",
                    "build it, or take it out of ScriptOptions::host_assemblies or the world's modules");
            }
        }
        foreach (Assembly assembly in loaded)
        {
            if (HasModulesOf(assembly, assembly.Location) && ScriptTable.Of(assembly) is { } table)
            {
                Keep(table);
            }
        }
    }
}
