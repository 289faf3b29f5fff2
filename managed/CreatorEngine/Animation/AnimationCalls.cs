using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

/// <summary>The first three take the native context, and the others a native animator.</summary>
internal static unsafe class AnimationCalls
{
    public static readonly delegate* unmanaged<nint, StateClassRecord*, int, void> DefineClasses =
        (delegate* unmanaged<nint, StateClassRecord*, int, void>)Boundary.Function("animation.define_classes");
    public static readonly delegate* unmanaged<nint, uint, NativeText> ClassName =
        (delegate* unmanaged<nint, uint, NativeText>)Boundary.Function("animation.class_name");
    public static readonly delegate* unmanaged<nint, ComponentRef, ParameterSet*> Parameters =
        (delegate* unmanaged<nint, ComponentRef, ParameterSet*>)Boundary.Function("animator.parameters");
    public static readonly delegate* unmanaged<nint, NativeText, ParameterType, void> WarnOfParameter =
        (delegate* unmanaged<nint, NativeText, ParameterType, void>)Boundary.Function("animator.warn_of_parameter");
    public static readonly delegate* unmanaged<nint, int> LayerCount =
        (delegate* unmanaged<nint, int>)Boundary.Function("animator.layer_count");
    public static readonly delegate* unmanaged<nint, int, NativeText> CurrentState =
        (delegate* unmanaged<nint, int, NativeText>)Boundary.Function("animator.current_state");
    public static readonly delegate* unmanaged<nint, int, LayerStatus*, void> Status =
        (delegate* unmanaged<nint, int, LayerStatus*, void>)Boundary.Function("animator.status");
    public static readonly delegate* unmanaged<nint, NativeText, int, byte> HasState =
        (delegate* unmanaged<nint, NativeText, int, byte>)Boundary.Function("animator.has_state");
    public static readonly delegate* unmanaged<nint, NativeText, float, int, float*, void> CrossFade =
        (delegate* unmanaged<nint, NativeText, float, int, float*, void>)Boundary.Function("animator.cross_fade");
    public static readonly delegate* unmanaged<nint, float> Speed =
        (delegate* unmanaged<nint, float>)Boundary.Function("animator.speed");
    public static readonly delegate* unmanaged<nint, float, void> SetSpeed =
        (delegate* unmanaged<nint, float, void>)Boundary.Function("animator.set_speed");
    public static readonly delegate* unmanaged<nint, float, void> StopAnimation =
        (delegate* unmanaged<nint, float, void>)Boundary.Function("animator.stop_animation");
    public static readonly delegate* unmanaged<nint, int, float> LayerWeight =
        (delegate* unmanaged<nint, int, float>)Boundary.Function("animator.layer_weight");
    public static readonly delegate* unmanaged<nint, int, float, void> SetLayerWeight =
        (delegate* unmanaged<nint, int, float, void>)Boundary.Function("animator.set_layer_weight");
    public static readonly delegate* unmanaged<nint, int, byte> UsesLayer =
        (delegate* unmanaged<nint, int, byte>)Boundary.Function("animator.uses_layer");
    public static readonly delegate* unmanaged<nint, int, byte, void> SetUseLayer =
        (delegate* unmanaged<nint, int, byte, void>)Boundary.Function("animator.set_use_layer");
    public static readonly delegate* unmanaged<nint, byte> IsPosed =
        (delegate* unmanaged<nint, byte>)Boundary.Function("animator.is_posed");
    public static readonly delegate* unmanaged<nint, byte, void> SetPosed =
        (delegate* unmanaged<nint, byte, void>)Boundary.Function("animator.set_posed");
    public static readonly delegate* unmanaged<nint, NativeText, byte> HasBone =
        (delegate* unmanaged<nint, NativeText, byte>)Boundary.Function("animator.has_bone");
    public static readonly delegate* unmanaged<nint, NativeText, Matrix4x4*, void> BoneMatrix =
        (delegate* unmanaged<nint, NativeText, Matrix4x4*, void>)Boundary.Function("animator.bone_matrix");
    public static readonly delegate* unmanaged<nint, RootMotionRecord*, void> RootMotion =
        (delegate* unmanaged<nint, RootMotionRecord*, void>)Boundary.Function("animator.root_motion");
    public static readonly delegate* unmanaged<nint, RootMotionRecord*, void> TakeRootMotion =
        (delegate* unmanaged<nint, RootMotionRecord*, void>)Boundary.Function("animator.take_root_motion");

    public static void CheckRecords()
    {
        StateClassRecord type;
        Boundary.CheckRecord("StateClassRecord", &type, &type.Name, &type.HasUpdate);
        ParameterSet set;
        Boundary.CheckRecord("ParameterSet", &set, &set.Component, &set.Animator, &set.Declared, &set.Values, &set.Count, &set.Changed);
        DeclaredParameter declared;
        Boundary.CheckRecord("ProgramParameter", &declared, &declared.Name, &declared.Type);
        RootMotionRecord motion;
        Boundary.CheckRecord("RootMotion", &motion, &motion.Translation, &motion.Rotation);
        LayerStatus status;
        Boundary.CheckRecord("LayerStatus", &status, &status.State, &status.Progress, &status.Loops, &status.PreviousState,
            &status.PreviousProgress, &status.Blend, &status.TransitionOwner, &status.Transition);
    }
}

internal enum AnimationOperation : uint { Create = Area.Animation, Enter, Update, Exit, Release }

[StructLayout(LayoutKind.Sequential)]
internal struct StateClassRecord
{
    public NativeText Name;
    public bool HasUpdate;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RootMotionRecord
{
    public Vector3 Translation;
    public Quaternion Rotation;
}

[StructLayout(LayoutKind.Sequential)]
internal struct LayerStatus
{
    public int State;
    public float Progress;
    public long Loops;
    public int PreviousState;
    public float PreviousProgress;
    public float Blend;
    public int TransitionOwner;
    public int Transition;
}
