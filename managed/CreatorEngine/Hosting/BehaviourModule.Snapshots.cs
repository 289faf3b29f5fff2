using System.Runtime.CompilerServices;

namespace CreatorEngine.Hosting;

internal sealed unsafe partial class BehaviourModule
{
    /// <summary>By component index, during a restore. It is kept, since making one so large would bring on a full collection.</summary>
    Behaviour?[] restored = [];

    /// <summary>Setting it takes the creations that a restore has logged, and gives each its saved object or a placeholder.</summary>
    public override object? State
    {
        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        get
        {
            List<Behaviour?> all = new(lists.Sum(list => list?.Count ?? 0));
            foreach (BehaviourList? list in lists)
            {
                all.AddRange(list is null ? [] : list.Items.AsSpan(0, list.Count));
            }
            return all;
        }
        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        set
        {
            Array.ForEach(lists, list => list?.Clear());
            Behaviour?[] saved = restored;
            foreach (Behaviour? script in value as List<Behaviour?> ?? [])
            {
                if (script is not null && (script.Ref.Index < saved.Length || ComponentCalls.IsAlive(world.Native, script.Ref) != 0))
                {
                    Arrays.Fit(ref saved, (int)script.Ref.Index);
                    saved[script.Ref.Index] = script;
                }
            }
            BehaviourChange change;
            while (BehaviourCalls.TakeChange(world.Native, &change) != 0)
            {
                BehaviourList list = lists[change.Type]!;
                Behaviour? script = change.Component.Index < saved.Length ? saved[change.Component.Index] : null;
                if (script?.Ref.Bits != change.Component.Bits || (script is not MissingBehaviour && script.GetType() != list.Class?.Type))
                {
                    script = new MissingBehaviour(list.Name);
                }
                script.Owner = change.Entity;
                Place(script, change, list, list.Reserve(change.Entity));
            }
            Array.Clear(restored = saved);
        }
    }
}
