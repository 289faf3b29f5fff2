using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

// Which node classes there are.
internal sealed unsafe partial class TreeModule
{
    Dictionary<string, ScriptClass> classes = [];

    /// <summary>The type of the keys that a port takes. An enum is held by name.</summary>
    public static BlackBoardType TypeOf(Type type) =>
        type == typeof(bool) ? BlackBoardType.Bool
        : type == typeof(int) ? BlackBoardType.Int
        : type == typeof(float) ? BlackBoardType.Float
        : type == typeof(Vector2) ? BlackBoardType.Vector2
        : type == typeof(Vector3) ? BlackBoardType.Vector3
        : type == typeof(Vector4) ? BlackBoardType.Vector4
        : type == typeof(Entity) ? BlackBoardType.Entity
        : BlackBoardType.String;

    public override void Install(IReadOnlyList<ScriptClass> all)
    {
        ForgetRecipes();
        classes = all.Where(each => each.Type.IsAssignableTo(typeof(BTNode))).DistinctBy(each => each.Name).ToDictionary(each => each.Name);
        Define([.. classes.Values]);
    }

    static NodeKind KindOf(Type type) =>
        type.IsAssignableTo(typeof(ActionNode)) ? NodeKind.Action
        : type.IsAssignableTo(typeof(ConditionNode)) ? NodeKind.Condition
        : type.IsAssignableTo(typeof(ConditionDecoratorNode)) ? NodeKind.Guard
        : type.IsAssignableTo(typeof(DecoratorNode)) ? NodeKind.Decorator
        : NodeKind.Composite;

    void Define(ScriptClass[] types)
    {
        var writer = new ValueWriter();
        var descriptions = new DescriptionWriter(writer);
        writer.Parts(types, type =>
        {
            writer.Parts(3);
            writer.Text(type.Name);
            writer.Int((int)KindOf(type.Type));
            writer.Parts(type.Ports, port =>
            {
                writer.Parts(port.Default is null ? 3 : 4);
                writer.Text(port.Name);
                descriptions.Write(port.Type);
                writer.Int((int)port.Flow);
                if (port.Default is not null)
                {
                    writer.Text(port.Default);
                }
            });
        });
        TreeCalls.Define(System, writer.Packed);
        GC.KeepAlive(writer);
    }
}
