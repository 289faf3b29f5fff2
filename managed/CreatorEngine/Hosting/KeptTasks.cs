using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using CreatorEngine.Generated;
using CreatorEngine.Objects;
using CreatorEngine.Reload;

namespace CreatorEngine.Hosting;

/// <summary>Finds the tasks that the game's objects and static fields hold. No collection reveals that one of these has failed.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "A game's assemblies are never trimmed.")]
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "A game's assemblies are never trimmed.")]
internal sealed class KeptTasks(HashSet<Assembly> game) : ObjectGraph<Node>
{
    readonly Dictionary<Type, Layout?> layouts = [];

    public static List<Task> In(ScriptWorld world)
    {
        var search = new KeptTasks([.. world.Classes.Select(each => each.Type.Assembly)]);
        world.VisitScripts(script =>
        {
            search.AddRoot(script);
            return script;
        });
        search.AddStatics();
        search.Explore();
        return [.. search.Nodes.Select(node => node.Source).OfType<Task>()];
    }

    protected override Node? CreateNode(object value)
    {
        Type type = value.GetType();
        return (layouts.TryGetValue(type, out Layout? known) ? known : layouts[type] = LayoutOf(type)) is { } layout ? new(value, layout) : null;
    }

    protected override object?[] Read(Node node)
    {
        try
        {
            return base.Read(node);
        }
        catch (Exception problem) when (problem is TypeInitializationException or TargetInvocationException or InvalidOperationException)
        {
            // Its class never got set up, or another thread is changing it.
            return [];
        }
    }

    static bool MayHoldTask(Type declared) => !declared.IsValueType && !declared.IsPointer && !declared.IsFunctionPointer && declared != typeof(string);

    static FieldInfo[] FieldsOf(Type type, Form form) => Array.FindAll(Layout.FieldsOf(type, form), field => MayHoldTask(field.FieldType));

    /// <summary>Reading a static field must not be what sets up its class.</summary>
    void AddStatics()
    {
        IEnumerable<Type> owners = game.SelectMany(assembly => Reflect.LoadableTypes(assembly).Concat(StaticGuard.ClassesOf(assembly))).Where(ClassState.HasStatics);
        Nodes.AddRange(owners.Distinct().Select(type => new Node(type, new(Form.Statics) { Fields = FieldsOf(type, Form.Statics) })));
    }

    Layout? LayoutOf(Type type) => Layout.FormOf(type) switch
    {
        _ when type.IsAssignableTo(typeof(Task)) => new(Form.Opaque),
        Form.Array when MayHoldTask(type.GetElementType()!) => new(Form.Array),
        Form.Collection when CollectionKind.Of(type) is { } kind && kind.LevelIn(type).GenericTypeArguments.Any(MayHoldTask) => new(Form.Collection) { Collection = kind },
        Form.Fields when game.Contains(type.Assembly) && FieldsOf(type, Form.Fields) is { Length: > 0 } fields => new(Form.Fields) { Fields = fields },
        _ => null,
    };
}
