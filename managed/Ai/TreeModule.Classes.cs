using System.Runtime.InteropServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

// Which node classes there are, and the life of their objects.
internal sealed unsafe partial class TreeModule
{
    /// <summary>By the serial number of a native plan.</summary>
    readonly Dictionary<uint, NodeRecipe[]> recipes = [];
    readonly Dictionary<uint, BlackBoard> boardsByScope = [];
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
        recipes.Clear();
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

    void CreateOrRelease(NodeOperation operation, NodeArguments* arguments)
    {
        if (operation == NodeOperation.Create)
        {
            Arrays.Fit(ref agents, (int)arguments->Instance);
            Arrays.Fit(ref components, (int)arguments->Instance);
            components[arguments->Instance] = arguments->Agent->Component;
            agents[arguments->Instance] = Create(arguments->Agent);
            return;
        }
        foreach (BTNode node in agents[arguments->Instance] ?? [])
        {
            world.Retire(node);
        }
        foreach (BTNode node in agents[arguments->Instance] ?? [])
        {
            node.Board!.EndIfOfSubtree();
        }
        agents[arguments->Instance] = null;
    }

    BTNode[] Create(TreeAgent* agent)
    {
        NodeRecipe[] recipe = RecipeOf(agent);
        Entity entity = world.OwnerOf(agent->Component);
        var nodes = new BTNode[recipe.Length];
        for (int i = 0; i < nodes.Length; i++)
        {
            (_, ScriptClass? type, _, uint scope) = recipe[i];
            if (!boardsByScope.TryGetValue(scope, out BlackBoard? board))
            {
                boardsByScope[scope] = board = new BlackBoard(world, agent, scope);
            }
            nodes[i] = world.Construct<BTNode>(type!, entity, static failed => new MissingNode(failed.FullName));
            (nodes[i].Index, nodes[i].Board, nodes[i].IsPlaced) = (i, board, true);
        }
        boardsByScope.Clear();
        return nodes;
    }

    NodeRecipe[] RecipeOf(TreeAgent* agent) => CollectionsMarshal.GetValueRefOrAddDefault(recipes, TreeCalls.PlanSerial(agent), out _) ??= ReadRecipe(agent);

    NodeRecipe[] ReadRecipe(TreeAgent* agent)
    {
        List<NodeRecipe> nodes = [];
        ScriptNodeRecord record;
        while (TreeCalls.DescribeNode(agent, (uint)nodes.Count, &record) != 0)
        {
            string name = record.Type.ToString();
            ScriptClass? type = classes.GetValueOrDefault(name);
            nodes.Add(new NodeRecipe(name, type, type is null ? NodeKind.Missing : KindOf(type.Type), record.Scope));
        }
        return [.. nodes];
    }

    /// <param name="Type">Null for a tree that waits for its class to return.</param>
    readonly record struct NodeRecipe(string Name, ScriptClass? Type, NodeKind Kind, uint Scope);
}
