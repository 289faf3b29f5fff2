using System.Reflection;
using CreatorEngine.Generated;
using CreatorEngine.Objects;
using CreatorEngine.Reload;

namespace CreatorEngine.Snapshots.Code;

/// <summary>Code that was compiled ahead of time has no IL and no tokens. What they would tell comes from its <see cref="Survey"/>.</summary>
internal sealed class CompiledCode : GameCode
{
    readonly Type survey = Type.GetType($"{Survey.Name}, {Survey.Name}", throwOnError: true)!;
    readonly Assembly scripts;
    readonly Dictionary<string, byte[]> outlines;
    readonly Dictionary<int, (string Type, string Method)> functions;
    readonly HashSet<string> libraries, readOnly, doubtful, surveyed;
    readonly string[] delegates;

    public CompiledCode(ScriptTable game, IReadOnlyList<ScriptTable> tables) : base(tables)
    {
        scripts = game.GetType().Assembly;
        var reader = new WireReader(Convert.FromBase64String((string)survey.GetMethod(Survey.Facts)!.Invoke(null, null)!));
        outlines = reader.List(() => (reader.Text(), reader.Bytes())).ToDictionary();
        functions = reader.List(() => (reader.Number(), (reader.Text(), reader.Text()))).ToDictionary();
        (libraries, readOnly, doubtful, surveyed) = ([.. reader.List(reader.Text)], [.. reader.List(reader.Text)], [.. reader.List(reader.Text)], [.. reader.List(reader.Text)]);
        delegates = reader.List(reader.Text);
        FrameworkTypes.Compiled = [.. reader.List(reader.Text)];
    }

    public override IEnumerable<Type> Types => Reflect.LoadableTypes(scripts);

    protected override Assembly[] ScriptAssemblies => field ??= [scripts];

    public override bool Knows(Type type) => type.Assembly == scripts;

    public override ClassOutline? Describe(Type written) =>
        !Knows(written) ? null : outlines.TryGetValue(written.FullName!, out byte[]? bytes) ? ClassOutline.Read(new(bytes)) : new([], [], [], StartsThreads: false);

    /// <summary>Overloads are not told apart, since only a lambda is ever bound through its token.</summary>
    public override MethodInfo MethodOf(Type written, int token) =>
        MachineOf(written, token).GetMethods(Reflect.OwnInstance | Reflect.OwnStatic).First(method => method.Name == functions[token].Method);

    public override Type MachineOf(Type written, int token) => scripts.GetType(functions[token].Type, throwOnError: true)!;

    public override bool IsReadOnly(FieldInfo field) => field.IsInitOnly || readOnly.Contains(Survey.KeyOf(field.DeclaringType!, field));

    public override IEnumerable<string> DelegatesMade() => delegates;

    public override IEnumerable<FieldInfo> Initialize(Type type, FieldInfo[] fields, List<object> objects)
    {
        if (!surveyed.Contains(type.FullName!))
        {
            return fields;
        }
        foreach (FieldInfo field in Reflect.Lineage(type).Reverse().SelectMany(Reflect.OwnFields).Where(fields.Contains))
        {
            if (survey.GetMethod(Survey.KeyOf(type, field))?.CreateDelegate<Action<object>>() is { } initialize)
            {
                objects.ForEach(initialize);
            }
        }
        return Array.FindAll(fields, field => doubtful.Contains(Survey.KeyOf(type, field)));
    }

    public override void SetStatic(FieldInfo field, object? value) => field.SetValue(null, value);

    protected override bool Runs(Type type) => type.Assembly == scripts;

    protected override Type? FindScript(string fullName) => scripts.GetType(fullName);

    protected override Assembly? FindLibrary(string name) => libraries.Contains(name) ? Assembly.Load(name) : null;
}
