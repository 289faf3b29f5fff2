using System.Runtime.CompilerServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>The own nodes of each agent that has any, and its component: a restore gives agents other instances.</summary>
[Saved]
internal sealed record SavedAgents(ComponentRef[] Components, BTNode?[]?[] Nodes);

internal sealed unsafe partial class TreeModule
{
    /// <summary>
    /// Shared objects are left out, since another build may not share them. A node that a snapshot lacks is shared, or
    /// made when it is first called. Setting it prepares each agent that has scripts, whatever a file says.
    /// </summary>
    public override object? State
    {
        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        get
        {
            (List<ComponentRef> components, List<BTNode?[]?> nodes) = ([], []);
            foreach (ref AgentScripts scripts in agents.AsSpan())
            {
                if (scripts.Own is not null)
                {
                    components.Add(scripts.Board!.Component);
                    nodes.Add(scripts.Own);
                }
            }
            return new SavedAgents([.. components], [.. nodes]);
        }
        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        set
        {
            // A failed load hands the running nodes back.
            VisitScripts(static script =>
            {
                ((BTNode)script).IsPlaced = false;
                return script;
            });
            // Making so large an array would bring on a full collection.
            int count = (int)TreeCalls.InstanceCount(System);
            agents = agents.Length < count ? new AgentScripts[count] : agents;
            Array.Clear(agents);
            recipes.Clear();
            Strings.Forget();
            for (uint id = 0; id < count; id++)
            {
                TreeAgent* agent = TreeCalls.Agent(System, id);
                world.Fetch(agent[id + Lead < count ? Lead : 0].Component);
                if (agent->HasScripts && TreeCalls.InstanceOf(System, agent->Component) == id)
                {
                    Join(agent, id);
                }
            }
            var saved = value as SavedAgents;
            for (int place = 0; place < saved?.Nodes?.Length && place < saved.Components?.Length; place++)
            {
                int id = TreeCalls.InstanceOf(System, saved.Components[place]);
                if (id >= 0 && saved.Nodes[place] is { } nodes && agents[id] is { Shared: not null, Own: null })
                {
                    Adopt(TreeCalls.Agent(System, (uint)id), ref agents[id], nodes);
                }
            }
        }
    }

    /// <summary>A node that is not of the class that the tree asks for, or is another agent's, becomes a placeholder.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Adopt(TreeAgent* agent, ref AgentScripts scripts, BTNode?[] saved)
    {
        NodeRecipe[] recipe = RecipeOf(agent).Nodes;
        BTNode?[] own = scripts.Own = new BTNode[recipe.Length];
        for (int i = 0; i < recipe.Length && saved.Length == recipe.Length; i++)
        {
            if (saved[i] is not { } node)
            {
                continue;
            }
            (string name, ScriptClass? type, NodeKind kind, uint scope, _) = recipe[i];
            if (node.IsPlaced || (node.GetType() != type?.Type && node is not MissingNode))
            {
                node = WorldBridge.Placeholder(new MissingNode(name), scripts.Owner);
            }
            (node.Index, node.Kind, node.IsPlaced) = (i, node is MissingNode ? NodeKind.Missing : kind, true);
            if (node.Board?.TryJoin(world, agent, scope) != true)
            {
                node.Board = new(world, agent, scope);
            }
            StopSharing(ref scripts, i);
            own[i] = node;
        }
    }
}
