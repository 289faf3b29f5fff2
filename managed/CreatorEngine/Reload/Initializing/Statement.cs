using System.Reflection;
using System.Reflection.Emit;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Initializing;

/// <summary>Instructions that begin and end with an empty stack. A <c>try</c> statement is one as a whole.</summary>
internal sealed class Statement(List<Instruction> steps)
{
    public List<Instruction> Steps => steps;

    public int Start => steps[0].Start;

    public int End => steps[^1].End;

    /// <summary>The fields of objects that it assigns, directly or through a property that stands for one.</summary>
    public IEnumerable<FieldInfo> Stored => steps.Select(step => step.Code == OpCodes.Stfld ? step.Member as FieldInfo : FieldBehind(step, "set_")).OfType<FieldInfo>();

    public IEnumerable<FieldInfo> Loaded =>
        steps.Select(step => step.Code == OpCodes.Ldfld || step.Code == OpCodes.Ldflda ? step.Member as FieldInfo : FieldBehind(step, "get_")).OfType<FieldInfo>();

    /// <summary>The field of this object whose contents it changes, as <c>items.Add(1)</c> and <c>size.X = 2</c> do.</summary>
    public FieldInfo? Filled => steps is [{ LoadsThis: true }, var second, _, ..] && HasEffect ? new Statement([second]).Loaded.FirstOrDefault() : null;

    /// <summary>The same for a local variable, or -1.</summary>
    public int FilledLocal => steps[0].UsesLocal && HasEffect ? steps[0].Variable : -1;

    public bool Jumps => steps[^1].Targets.Length > 0 || steps[^1].Code == OpCodes.Ret;

    bool HasEffect => !Jumps && !steps[^1].MayWriteLocal;

    public static List<Statement> AllOf(MethodBase method)
    {
        List<Statement> statements = [];
        if (method.GetMethodBody() is not { } body)
        {
            return statements;
        }
        List<(int From, int To)> uncut = [.. body.ExceptionHandlingClauses.Select(clause => (clause.TryOffset, clause.HandlerOffset + clause.HandlerLength))];
        Dictionary<int, int> depthAt = [];
        List<Instruction> steps = [];
        int depth = 0;
        foreach (Instruction step in Instruction.Read(method, body.GetILAsByteArray()!))
        {
            steps.Add(step);
            depth = Math.Max(0, depth + step.StackChange);
            foreach (int target in step.Targets)
            {
                depthAt[target] = depth;
                uncut.AddRange(depth > 0 ? [(step.Start, target + 1)] : []);
            }
            depth = step.FallsThrough ? depth : depthAt.GetValueOrDefault(step.End);
            if (depth == 0 && step.Code.OpCodeType != OpCodeType.Prefix && !uncut.Exists(span => span.From < step.End && step.End < span.To))
            {
                statements.Add(new(steps));
                steps = [];
            }
        }
        return statements;
    }

    /// <summary>Whether a jump of this statement may skip or repeat another.</summary>
    public bool Governs(Statement other) => Jumps && other != this
        && (steps[^1].Code == OpCodes.Ret ? [int.MaxValue] : steps[^1].Targets).Any(target => Math.Min(Start, target) < other.End && other.Start < Math.Max(End, target));

    /// <summary>For a call of a method of this object: the instructions of each argument. Null for anything else.</summary>
    public List<Instruction>[]? ArgumentsOfOwnCall()
    {
        if (steps is not [{ LoadsThis: true }, .., { Member: MethodBase { IsStatic: false } callee, Code.FlowControl: FlowControl.Call }])
        {
            return null;
        }
        // An argument ends where the stack has its depth for the last time.
        int count = callee.GetParameters().Length, depth = 1;
        int[] ends = new int[count + 1];
        Dictionary<int, int> depthAt = [];
        for (int index = 1; index < steps.Count - 1; index++)
        {
            Instruction step = steps[index];
            depth += step.StackChange;
            Array.ForEach(step.Targets, target => depthAt[target] = depth);
            if (depth == 1 && step.Targets.Length == 0 && !step.MayWriteLocal)
            {
                return null;
            }
            if (depth > 1 && depth <= count + 1)
            {
                ends[depth - 1] = index;
            }
            depth = step.FallsThrough ? depth : depthAt.GetValueOrDefault(step.End);
        }
        return Enumerable.Range(0, count).All(index => ends[index] < ends[index + 1]) && ends[count] == steps.Count - 2
            ? [.. Enumerable.Range(0, count).Select(index => steps[(ends[index] + 1)..(ends[index + 1] + 1)])]
            : null;
    }

    static FieldInfo? FieldBehind(Instruction step, string accessor) =>
        step.Member is MethodInfo { IsSpecialName: true, IsStatic: false } method && method.Name.StartsWith(accessor, StringComparison.Ordinal)
            ? method.DeclaringType!.GetField($"<{method.Name[accessor.Length..]}>k__BackingField", Reflect.OwnInstance)
            : null;
}
