using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

// The life of node objects. Where no code could tell, all agents of a plan share one object for a node. An agent
// gets an object of its own as soon as the engine must know one from another: for a fault, or to own an async call.
internal sealed unsafe partial class TreeModule
{
    /// <summary>By the serial number of a native plan.</summary>
    readonly Dictionary<uint, Recipe> recipes = [];

    /// <summary>By native instance.</summary>
    AgentScripts[] agents = [];

    /// <summary>How a shared object is called.</summary>
    enum Shortcut : byte
    {
        None,

        /// <summary>With the root's blackboard, and no other method to call.</summary>
        Check,
        Tick,
    }

    public override Script? AnswerableScript => RunningNode is >= 0 and int node ? OwnObject(instance, node) : null;

    /// <summary>The root's blackboard of an agent, which its nodes and its component both give.</summary>
    public BlackBoard BoardOf(TreeAgent* agent, uint id)
    {
        Arrays.Fit(ref agents, (int)id);
        ref BlackBoard? board = ref agents[id].Board;
        return board?.Component.Bits == agent->Component.Bits ? board : board = new BlackBoard(world, agent, 0);
    }

    public override void VisitScripts(Func<Script, Script> visit)
    {
        foreach (ref AgentScripts scripts in agents.AsSpan())
        {
            BTNode?[]? nodes = scripts.Own;
            for (int i = 0; i < nodes?.Length; i++)
            {
                nodes[i] = nodes[i] is { } node ? (BTNode)visit(node) : null;
            }
        }
    }

    void Create(TreeAgent* agent, uint id)
    {
        Recipe recipe = Join(agent, id);
        foreach (int node in recipe.Unshared)
        {
            MakeOwn(id, node, recipe);
        }
    }

    Recipe Join(TreeAgent* agent, uint id)
    {
        BoardOf(agent, id);
        Recipe recipe = RecipeOf(agent);
        (agents[id].Shared, agents[id].Owner) = (recipe.Shared, world.OwnerOf(agent->Component));
        return recipe;
    }

    void Release(uint id)
    {
        if (id >= agents.Length)
        {
            return;
        }
        BTNode?[] nodes = agents[id].Own ?? [];
        foreach (BTNode? node in nodes)
        {
            if (node is not null)
            {
                world.Retire(node);
            }
        }
        foreach (BTNode? node in nodes)
        {
            node?.Board!.EndIfOfSubtree();
        }
        (agents[id].Shared, agents[id].Own) = (null, null);
    }

    /// <summary>The object to call for a node, which knows its agent.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    BTNode ObjectOf(uint id, int node)
    {
        ref AgentScripts scripts = ref agents[id];
        if (scripts.Shared![node] is not { Object: { } shared, FirstOfScope: int first })
        {
            return scripts.Own?[node] ?? OwnObject(id, node);
        }
        WorldBridge.Lend(shared, scripts.Owner);
        shared.Board = first < 0 ? scripts.Board : OwnObject(id, first).Board;
        return shared;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    BTNode OwnObject(uint id, int node) => agents[id].Own?[node] ?? MakeOwn(id, node, RecipeOf(TreeCalls.Agent(System, id)));

    BTNode MakeOwn(uint id, int node, Recipe recipe)
    {
        NodeRecipe wanted = recipe.Nodes[node];
        BTNode?[] own = agents[id].Own ??= new BTNode[recipe.Nodes.Length];
        BlackBoard board = wanted.FirstOfScope < 0 ? agents[id].Board!
            : wanted.FirstOfScope == node ? new(world, TreeCalls.Agent(System, id), wanted.Scope)
            : OwnObject(id, wanted.FirstOfScope).Board!;
        BTNode made = wanted.Type is { } type
            ? world.Construct<BTNode>(type, agents[id].Owner, static failed => new MissingNode(failed.FullName))
            : WorldBridge.Placeholder(new MissingNode(wanted.Name), agents[id].Owner);
        (made.Index, made.Board, made.IsPlaced) = (node, board, true);
        StopSharing(ref agents[id], node);
        return own[node] = made;
    }

    static void StopSharing(ref AgentScripts scripts, int node)
    {
        if (scripts.Shared![node].Object is not null)
        {
            SharedNode[] fewer = [.. scripts.Shared];
            fewer[node] = default;
            scripts.Shared = fewer;
        }
    }

    /// <summary>For new code. Agents that have shared an object get their own when they next need it.</summary>
    void ForgetRecipes()
    {
        recipes.Clear();
        Dictionary<int, SharedNode[]> emptied = [];
        foreach (ref AgentScripts scripts in agents.AsSpan())
        {
            if (scripts.Shared is { Length: int count })
            {
                scripts.Shared = CollectionsMarshal.GetValueRefOrAddDefault(emptied, count, out _) ??= new SharedNode[count];
            }
        }
    }

    Recipe RecipeOf(TreeAgent* agent) => CollectionsMarshal.GetValueRefOrAddDefault(recipes, TreeCalls.PlanSerial(agent), out _) ??= ReadRecipe(agent);

    Recipe ReadRecipe(TreeAgent* agent)
    {
        List<NodeRecipe> nodes = [];
        Dictionary<uint, int> firstOfScope = new() { [0] = -1 };
        ScriptNodeRecord record;
        while (TreeCalls.DescribeNode(agent, (uint)nodes.Count, &record) != 0)
        {
            string name = record.Type.ToString();
            ScriptClass? type = classes.GetValueOrDefault(name);
            firstOfScope.TryAdd(record.Scope, nodes.Count);
            nodes.Add(new(name, type, type is null ? NodeKind.Missing : KindOf(type.Type), record.Scope, firstOfScope[record.Scope]));
        }
        SharedNode[] shared = [.. nodes.Select(Share)];
        return new([.. nodes], shared, [.. Enumerable.Range(0, nodes.Count).Where(node => shared[node].Object is null)]);
    }

    /// <summary>Code that can be unloaded is going to be swapped, and a swap carries the objects of each agent.</summary>
    static SharedNode Share(NodeRecipe node, int index)
    {
        if (node.Type is not { Needs: not NodeNeeds.Object } type || node.FirstOfScope == index
            || (RuntimeFeature.IsDynamicCodeSupported && type.Type.IsCollectible))
        {
            return default;
        }
        var made = (BTNode)type.Create();
        (made.Index, made.IsPlaced) = (index, true);
        Shortcut shortcut = node.Scope != 0 ? Shortcut.None
            : node.Kind == NodeKind.Condition ? Shortcut.Check
            : node.Kind == NodeKind.Action && !type.Overrides(nameof(ActionNode.OnStart)) ? Shortcut.Tick
            : Shortcut.None;
        return new(made, shortcut, type.Needs == NodeNeeds.Agent, node.FirstOfScope);
    }

    /// <summary>Both arrays are by script node.</summary>
    struct AgentScripts
    {
        /// <summary>Null unless the agent has scripts.</summary>
        public SharedNode[]? Shared;

        /// <summary>Null while it would hold nothing.</summary>
        public BTNode?[]? Own;

        /// <summary>It may be that of an agent which had the instance before.</summary>
        public BlackBoard? Board;
        public Entity Owner;
    }

    /// <param name="Object">Null if the agent has its own, or is to make one.</param>
    /// <param name="FirstOfScope">As in <see cref="NodeRecipe"/>.</param>
    readonly record struct SharedNode(BTNode? Object, Shortcut Shortcut, bool NeedsAgent, int FirstOfScope);

    /// <param name="Type">Null for a tree that waits for its class to return.</param>
    /// <param name="FirstOfScope">In a subtree: the node whose own object holds the blackboard. Otherwise -1.</param>
    readonly record struct NodeRecipe(string Name, ScriptClass? Type, NodeKind Kind, uint Scope, int FirstOfScope);

    sealed record Recipe(NodeRecipe[] Nodes, SharedNode[] Shared, int[] Unshared);
}
