using System.Reflection;
using CreatorEngine.Reload.Carrying;
using static CreatorEngine.Snapshots.Loading.SavedCode;

namespace CreatorEngine.Snapshots.Loading;

internal sealed unsafe partial class GraphReader
{
    /// <summary>A delegate can be that of another's <c>Invoke</c>.</summary>
    const int DeepestDelegate = 64;

    readonly Dictionary<int, (DelegatePlan Plan, int Target)> calls = [];

    /// <summary>The numbers of the parts of a delegate that has several.</summary>
    ReadOnlySpan<int> PartsOf(int number) => IntAt(Entries[number].Record) is not 1 and int count ? new(records + Entries[number].Record + sizeof(int), count) : [];

    void PlanCall(int number)
    {
        ref Entry entry = ref Entries[number];
        if (entry.Plan!.Target is not { } type || IntAt(entry.Record) != 1)
        {
            return;
        }
        int target = IntAt(entry.Record + (2 * sizeof(int)));
        DelegatePlan plan = plans.Of(type, IntAt(entry.Record + sizeof(int)), Entries[target].Plan?.Source, isTrusted);
        if (plan.Loss is { } loss)
        {
            Lose(number, loss);
            return;
        }
        foreach (FieldInfo link in plan.Path)
        {
            Require(link.DeclaringType!.Equals(Entries[target].Plan?.Source), "a lambda has the wrong variables");
            target = IntAt(Entries[target].Record + ((SavedField)link).InRecord);
        }
        calls[number] = (plan, plan.NeedsTarget ? target : 0);
    }

    /// <summary>A delegate cannot be made blank, so it is made after its target.</summary>
    object? Bind(int number, int depth)
    {
        ref Entry entry = ref Entries[number];
        if (entry is not { Value: null, Plan: { Storage: Storage.Delegate, Target: { } type } } || lost.ContainsKey(number))
        {
            return entry.Value;
        }
        Require(depth < DeepestDelegate, "a delegate calls itself");
        if (calls.TryGetValue(number, out var call))
        {
            if ((entry.Value = call.Plan.Bind(Bind(call.Target, depth + 1))) is null)
            {
                Require(!plans.Types.IsSameBuild, "a delegate does not fit its method");
                Lose(number, Loss.Method(plans.Types.Saved.Methods[IntAt(entry.Record + sizeof(int))]));
            }
            return entry.Value;
        }
        Delegate? all = null;
        foreach (int part in PartsOf(number))
        {
            Require(Entries[part].Plan?.Target == type && PartsOf(part).IsEmpty, "a delegate has the wrong parts");
            all = Delegate.Combine(all, (Delegate?)Bind(part, depth + 1));
            NoteLoss(number, null, lost.GetValueOrDefault(part));
        }
        return entry.Value = all;
    }
}
