using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload;
using CreatorEngine.Reload.Matching;
using CreatorEngine.Snapshots.Code;

namespace CreatorEngine.Snapshots.Saving;

/// <summary>
/// A waiting call of unoptimised code keeps variables that it will never read again. Those must not fail a save that
/// the optimised game would make.
/// </summary>
internal sealed class DeadVariables(Type machine, CodePart function)
{
    readonly int stateOffset = FieldOffsets.Of(machine.GetField(MachineMatch.StateField, Reflect.OwnInstance)!);
    readonly Dictionary<int, int[]> offsetsByState = [];

    /// <summary>Null unless the type is such a state machine.</summary>
    public static DeadVariables? Of(Type type, GameCode code) =>
        !type.IsValueType && Reflect.IsStateMachine(type) && Reflect.WrittenClassOf(type) is var owner && code.Describe(owner) is { } outline
        && CodePart.FunctionsIn(outline.Members).FirstOrDefault(part => part.IsUnoptimised && part.Function!.Machine == type.MetadataToken) is { } function
            ? new(type, function)
            : null;

    /// <summary>The call itself, or a copy without the dead variables that cannot be held.</summary>
    public object Without(object call, Func<object, bool> canHold)
    {
        int state = FieldOffsets.At<int>(call, stateOffset);
        object kept = call;
        foreach (int offset in offsetsByState.GetValueOrDefault(state) ?? (offsetsByState[state] = OffsetsAt(state)))
        {
            if (FieldOffsets.ReferenceAt(call, offset) is { } value && !canHold(value))
            {
                FieldOffsets.ReferenceAt(kept = kept == call ? Blanks.Copy(call) : kept, offset) = null;
            }
        }
        return kept;
    }

    int[] OffsetsAt(int state) =>
    [
        .. MachineMatch.PathTo(function, state).TakeLast(1).SelectMany(step => step.Pauses).Where(pause => pause.State == state).SelectMany(pause => pause.Variables)
            .Where(variable => !variable.IsNeeded).Select(variable => machine.GetField(variable.Field, Reflect.OwnInstance))
            .OfType<FieldInfo>().Where(field => Reflect.IsReference(field.FieldType)).Select(FieldOffsets.Of),
    ];
}
