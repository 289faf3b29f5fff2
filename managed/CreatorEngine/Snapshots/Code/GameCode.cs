using System.Reflection;
using CreatorEngine.Generated;
using CreatorEngine.Objects;
using CreatorEngine.Reload;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Snapshots.Code;

/// <summary>What snapshots ask of the code that runs, whether it was loaded or compiled ahead of time.</summary>
/// <param name="tables">Those of the game and of the host, with all that they reference.</param>
internal abstract class GameCode(IReadOnlyList<ScriptTable> tables) : ICode
{
    /// <summary>The home of the game's scripts, whatever their assemblies are called.</summary>
    public const string Scripts = "";

    public DelegateTargets Delegates => field ??= new(this);

    /// <summary>Of the scripts.</summary>
    public abstract IEnumerable<Type> Types { get; }

    /// <summary>Whether it has been patched or swapped since the game began, and so may hold delegates that it would no longer make.</summary>
    public virtual bool HasReloaded => false;

    /// <summary>The classes whose static fields are the game's state, and have been set up.</summary>
    public IEnumerable<Type> StaticClasses =>
        StaticCandidates.Concat(ScriptAssemblies.Concat(OtherScripts).SelectMany(StaticGuard.ClassesOf).Where(type => !Reflect.HasPart(type, part => !CanFind(part))))
            .Distinct().Where(ClassState.HasStatics);

    protected abstract Assembly[] ScriptAssemblies { get; }

    /// <summary>The libraries and the host's assemblies that have a table.</summary>
    protected IEnumerable<Assembly> TableAssemblies => tables.Select(table => table.GetType().Assembly).Distinct();

    /// <summary>Those beside the scripts' own whose static fields are saved: a host's only if it has scripts.</summary>
    Assembly[] OtherScripts => field ??=
    [
        .. tables.Where(table => table.Classes.Length > 0).Concat(tables.SelectMany(table => table.References)).Select(table => table.GetType().Assembly)
            .Where(assembly => Reflect.IsGames(assembly) && !ScriptAssemblies.Contains(assembly)).Distinct(),
    ];

    Type[] StaticCandidates => field ??= [.. WithInstantiations([.. Types.Concat(OtherScripts.SelectMany(Reflect.LoadableTypes)).Where(StaticOwners.MayHaveState)])];

    public abstract bool Knows(Type type);

    public abstract ClassOutline? Describe(Type written);

    public abstract MethodInfo MethodOf(Type written, int token);

    public abstract Type MachineOf(Type written, int token);

    /// <summary>Whether a class is, or may become, one of <see cref="StaticClasses"/>.</summary>
    public bool HasStaticState(Type type) => (Runs(type) || OtherScripts.Contains(type.Assembly)) && !type.HasElementType && StaticOwners.MayHaveState(type);

    public virtual bool IsReadOnly(FieldInfo field) => field.IsInitOnly;

    /// <inheritdoc cref="DelegateTargets.MadeIn"/>
    public abstract IEnumerable<string> DelegatesMade();

    /// <summary>Sets some fields of objects as their constructor would. Gives those for which that may not have worked.</summary>
    public abstract IEnumerable<FieldInfo> Initialize(Type type, FieldInfo[] fields, List<object> objects);

    public abstract void SetStatic(FieldInfo field, object? value);

    /// <summary>What files call an assembly.</summary>
    public string HomeOf(Assembly assembly) => ScriptAssemblies.Contains(assembly) ? Scripts : assembly.GetName().Name!;

    /// <summary>Changes with each build of a game's assembly. It is empty for the engine's and the framework's.</summary>
    public string StampOf(string home) => string.Join(' ', (home == Scripts ? ScriptAssemblies : FindAssembly(home) is { } found && Reflect.IsGames(found) ? [found] : [])
        .Select(assembly => assembly.ManifestModule.ModuleVersionId));

    public Type? Find(string home, string fullName) => home == Scripts ? FindScript(fullName) : FindAssembly(home)?.GetType(fullName);

    /// <summary>Whether a type's definition is what its name would find.</summary>
    public bool CanFind(Type type) => !Reflect.IsGames(type) || Runs(type) || FindAssembly(type.Assembly.GetName().Name!) == type.Assembly;

    protected abstract bool Runs(Type type);

    protected abstract Type? FindScript(string fullName);

    protected abstract Assembly? FindLibrary(string name);

    /// <summary>Adds the generic classes in use that have no guards to tell of them.</summary>
    protected virtual IEnumerable<Type> WithInstantiations(List<Type> classes) => classes;

    Assembly? FindAssembly(string name)
    {
        if ((FindLibrary(name) ?? TableAssemblies.Append(typeof(GameCode).Assembly).FirstOrDefault(each => each.GetName().Name == name)) is { } own)
        {
            return ScriptAssemblies.Contains(own) ? null : own;
        }
        try
        {
            return name.StartsWith("System.", StringComparison.Ordinal) && name.All(letter => char.IsAsciiLetterOrDigit(letter) || letter == '.') ? Assembly.Load(name) : null;
        }
        catch (FileNotFoundException)
        {
            return null;
        }
    }
}
