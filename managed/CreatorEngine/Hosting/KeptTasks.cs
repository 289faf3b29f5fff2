using System.Reflection;
using CreatorEngine.Generated;
using CreatorEngine.Objects;
using CreatorEngine.Reload;

namespace CreatorEngine.Hosting;

/// <summary>Finds the tasks, threads and timers that the game's objects and static fields hold.</summary>
internal sealed class KeptTasks : ObjectWalker
{
    const string NotSaved = nameof(NotSaved);

    readonly HashSet<Assembly> game;

    KeptTasks(ScriptWorld world)
    {
        game = [.. world.Classes.Select(each => each.Type.Assembly)];
        world.VisitScripts(script =>
        {
            NumberRoot(script, "");
            foreach (OwnedResource owned in script.OwnScope?.Cleanups.OfType<OwnedResource>() ?? [])
            {
                NumberRoot(owned.Resource, NotSaved);
            }
            return script;
        });
        // Reading a static field must not be what sets up its class.
        IEnumerable<Type> owners = game.SelectMany(assembly => Reflect.LoadableTypes(assembly).Concat(StaticGuard.ClassesOf(assembly))).Where(ClassState.HasStatics);
        foreach (FieldInfo field in owners.Distinct().SelectMany(type => FieldsOf(type, Form.Statics)))
        {
            Try(() => NumberRoot(field.GetValue(null), Snapshots.Holdable.IsMarkedNotSaved(field) ? NotSaved : ""));
        }
        Explore();
    }

    IEnumerable<int> All => Enumerable.Range(1, Numbers.Count);

    /// <summary>No collection reveals that one of these has failed.</summary>
    public static List<Task> In(ScriptWorld world) => new KeptTasks(world) is var search ? [.. search.All.Select(number => search.Numbers[number]).OfType<Task>()] : [];

    /// <summary>Whether the game has said of some work under way that snapshots may leave it out.</summary>
    public static bool HasUnsavedWork(ScriptWorld world) => new KeptTasks(world) is var search && search.All.Any(number =>
        search.Numbers[number] is Task { IsCompleted: false } or Thread { IsAlive: true } or Timer
        && (search.RootLabelOf(number) == NotSaved || search.StepsBackFrom(number).Any(step => step.Field is { } field && Snapshots.Holdable.IsMarkedNotSaved(field))));

    protected override Layout? Plan(Type type) => Layout.FormOf(type) switch
    {
        _ when type.IsAssignableTo(typeof(Task)) || type == typeof(Thread) || type == typeof(Timer) => new(Form.Opaque),
        Form.Array when MayHoldTask(type.GetElementType()!) => new Layout(Form.Array).Read(type, []),
        Form.Collection when CollectionKind.Of(type)!.LevelIn(type).GenericTypeArguments.Any(MayHoldTask) => new Layout(Form.Collection).Read(type, []),
        Form.Fields when game.Contains(type.Assembly) && FieldsOf(type, Form.Fields) is { Length: > 0 } fields => new Layout(Form.Fields).Read(type, fields),
        _ => null,
    };

    protected override void Visit(int number) => Try(() => base.Visit(number));

    static void Try(Action read)
    {
        try
        {
            read();
        }
        catch (Exception problem) when (problem is TypeInitializationException or TargetInvocationException or InvalidOperationException)
        {
            // Its class never got set up, or another thread is changing it.
        }
    }

    static bool MayHoldTask(Type declared) => Reflect.IsReference(declared) && declared != typeof(string);

    static FieldInfo[] FieldsOf(Type type, Form form) => Array.FindAll(Layout.FieldsOf(type, form), field => MayHoldTask(field.FieldType));
}
