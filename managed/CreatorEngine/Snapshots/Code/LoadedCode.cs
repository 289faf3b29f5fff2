using System.Reflection;
using CreatorEngine.Generated;
using CreatorEngine.Objects;
using CreatorEngine.Reload;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Initializing;

namespace CreatorEngine.Snapshots.Code;

/// <param name="reloader">It has no generation if all scripts are the host's.</param>
internal sealed class LoadedCode(Reloader reloader, IReadOnlyList<ScriptTable> tables) : GameCode(tables)
{
    readonly Generation? scripts = reloader.Running;
    readonly ConstructorSlices constructors = new();
    readonly Dictionary<FieldInfo, Action<object?>> setters = [];

    public override IEnumerable<Type> Types => scripts?.Types ?? [];

    public override bool HasReloaded => reloader.Loads > 1;

    protected override Assembly[] ScriptAssemblies => field ??= [.. scripts?.Assemblies.Select(each => each.Assembly) ?? []];

    public override bool Knows(Type type) => scripts?.Knows(type) == true;

    public override ClassOutline? Describe(Type written) => scripts?.Describe(written);

    public override MethodInfo MethodOf(Type written, int token) => scripts!.MethodOf(written, token);

    public override Type MachineOf(Type written, int token) => scripts!.MachineOf(written, token);

    public override bool IsReadOnly(FieldInfo field) =>
        field.IsInitOnly || (field.Module.Assembly == scripts?.Whole.Assembly && scripts.Whole.Unlocked.Contains(field.MetadataToken));

    public override IEnumerable<string> DelegatesMade() =>
        DelegateTargets.MadeIn(Types.Concat(TableAssemblies.Where(Reflect.IsGames).Union(scripts?.Libraries.Referenced(ScriptAssemblies) ?? []).Except(ScriptAssemblies).SelectMany(Reflect.LoadableTypes)));

    public override IEnumerable<FieldInfo> Initialize(Type type, FieldInfo[] fields, List<object> objects)
    {
        ConstructorSlice slice = constructors.For(type, type, fields);
        slice.Run(objects);
        return slice.Doubtful;
    }

    public override void SetStatic(FieldInfo field, object? value) => (setters.GetValueOrDefault(field) ?? (setters[field] = Initialization.SetterOf(field)))(value);

    protected override bool Runs(Type type) => scripts?.Runs(type) == true;

    protected override Type? FindScript(string fullName) => scripts?.Find(fullName);

    protected override Assembly? FindLibrary(string name) => scripts?.Libraries.Find(new AssemblyName { Name = name });

    protected override IEnumerable<Type> WithInstantiations(List<Type> classes) =>
        classes.FindAll(type => type.IsGenericTypeDefinition && !Knows(type)) is { Count: > 0 } unguarded
            ? classes.Concat(StaticOwners.Instantiations(unguarded, ScriptAssemblies.Union(unguarded.Select(type => type.Assembly)), Types))
            : classes;
}
