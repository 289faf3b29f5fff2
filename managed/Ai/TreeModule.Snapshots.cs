using System.Runtime.CompilerServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>The nodes of each agent, and its component: a restore gives agents other instances.</summary>
[Saved]
internal sealed record SavedAgents(ComponentRef[] Components, BTNode?[]?[] Nodes);

internal sealed unsafe partial class TreeModule
{
    /// <summary>By native instance.</summary>
    ComponentRef[] components = [];

    /// <summary>Setting it gives each agent that has scripts all its nodes, whatever a file says: the hot loops check nothing.</summary>
    public override object? State
    {
        get => new SavedAgents(components, agents);
        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        set
        {
            var saved = value as SavedAgents;
            uint count = TreeCalls.InstanceCount(System);
            // A failed load hands the running nodes back.
            foreach (BTNode node in saved?.Nodes == agents ? agents.SelectMany(nodes => nodes ?? []) : [])
            {
                node.IsPlaced = false;
            }
            (agents, components) = (new BTNode[]?[count], new ComponentRef[count]);
            recipes.Clear();
            Strings.Forget();
            for (int place = 0; place < saved?.Nodes?.Length && place < saved.Components?.Length; place++)
            {
                int found = saved.Nodes[place] is null ? -1 : TreeCalls.InstanceOf(System, saved.Components[place]);
                if (found >= 0 && agents[found] is null && TreeCalls.Agent(System, (uint)found) is var agent && agent->HasScripts)
                {
                    (agents[found], components[found]) = (Adopt(agent, saved.Nodes[place]!), agent->Component);
                }
            }
            for (uint other = 0; other < count; other++)
            {
                if (agents[other] is null && TreeCalls.Agent(System, other) is var agent && agent->HasScripts && TreeCalls.InstanceOf(System, agent->Component) == other)
                {
                    (agents[other], components[other]) = (Adopt(agent, []), agent->Component);
                }
            }
        }
    }

    /// <summary>A node that is missing, or not of the class that the tree asks for, becomes a placeholder.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    BTNode[] Adopt(TreeAgent* agent, BTNode?[] saved)
    {
        NodeRecipe[] recipe = RecipeOf(agent);
        BTNode?[] nodes = saved.Length == recipe.Length && saved.GetType() == typeof(BTNode[]) ? saved : new BTNode[recipe.Length];
        for (int i = 0; i < nodes.Length; i++)
        {
            (string name, ScriptClass? type, NodeKind kind, uint scope) = recipe[i];
            if (nodes[i] is not { IsPlaced: false } node || (node.GetType() != type?.Type && node is not MissingNode))
            {
                // The array is another agent's if its nodes are.
                nodes = nodes == saved ? [.. saved] : nodes;
                nodes[i] = node = WorldBridge.Placeholder(new MissingNode(name), world.OwnerOf(agent->Component));
            }
            (node.Index, node.Kind, node.IsPlaced) = (i, node is MissingNode ? NodeKind.Missing : kind, true);
            if (node.Board?.TryJoin(world, agent, scope) != true)
            {
                node.Board = new(world, agent, scope);
            }
        }
        return nodes!;
    }
}
