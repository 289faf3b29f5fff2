using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

/// <summary>The first three take the native world, and the others a native animator.</summary>
internal static unsafe class AnimationCalls
{
    [HostFunction] public static delegate* unmanaged<nint, StateClassRecord*, int, uint, void> DefineClasses;
    [HostFunction] public static delegate* unmanaged<nint, uint, NativeText> ClassName;
    [HostFunction] public static delegate* unmanaged<nint, ComponentRef, ScriptedAnimator*> Find;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, ParameterType, void> WarnOfParameter;
    [HostFunction] public static delegate* unmanaged<nint, int> LayerCount;
    [HostFunction] public static delegate* unmanaged<nint, int, NativeText> CurrentState;
    [HostFunction] public static delegate* unmanaged<nint, int, LayerStatus*, void> Status;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, int, byte> HasState;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, float, int, float*, void> CrossFade;
    [HostFunction] public static delegate* unmanaged<nint, float> Speed;
    [HostFunction] public static delegate* unmanaged<nint, float, void> SetSpeed;
    [HostFunction] public static delegate* unmanaged<nint, float, void> StopAnimation;
    [HostFunction] public static delegate* unmanaged<nint, int, float> LayerWeight;
    [HostFunction] public static delegate* unmanaged<nint, int, float, void> SetLayerWeight;
    [HostFunction] public static delegate* unmanaged<nint, int, byte> UsesLayer;
    [HostFunction] public static delegate* unmanaged<nint, int, byte, void> SetUseLayer;
    [HostFunction] public static delegate* unmanaged<nint, byte> IsPosed;
    [HostFunction] public static delegate* unmanaged<nint, byte, void> SetPosed;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, byte> HasBone;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, Matrix4x4*, void> BoneMatrix;
    [HostFunction] public static delegate* unmanaged<nint, RootMotion*, void> RootMotion;
    [HostFunction] public static delegate* unmanaged<nint, RootMotion*, void> TakeRootMotion;
}

internal enum AnimationOperation : uint { Create, Enter, Update, Exit, Release }

[StructLayout(LayoutKind.Sequential)]
internal struct StateClassRecord
{
    public NativeText Name;
    public bool HasUpdate;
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
