using System.ComponentModel;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>A move over the ground, in the space that the animator's entity had before it.</summary>
public readonly record struct RootMotion(Vector3 Translation, Quaternion Rotation);

/// <summary>
/// Plays a state machine on an entity's skeleton. A name or layer that does not exist, or a parameter of another type,
/// gives one warning; it reads as zero and is ignored on writing.
/// </summary>
public sealed unsafe class Animator : NativeComponent
{
    [NotSaved]
    WorldBridge world;

    [NotSaved]
    ScriptedAnimator* native;

    internal Animator() { }

    public int LayerCount => AnimationCalls.LayerCount(Self);

    /// <summary>Multiplies the time of all its clips and fades.</summary>
    public float Speed
    {
        get => AnimationCalls.Speed(Self);
        set => AnimationCalls.SetSpeed(Self, value);
    }

    /// <summary>False skips the pose in each frame, and entities stop following joints. States, events and root motion go on.</summary>
    public bool Posed
    {
        get => AnimationCalls.IsPosed(Self) != 0;
        set => AnimationCalls.SetPosed(Self, Flag(value));
    }

    /// <summary>The root motion of the animator's last step.</summary>
    public RootMotion RootMotion => ReadMotion(AnimationCalls.RootMotion);

    /// <summary>The native animator, after checking that it is alive and that this is the game's thread.</summary>
    nint Self => (nint)Native;

    ScriptedAnimator* Native
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => world.IsCurrent && native->Component.Bits == this.NativeRef().Bits ? native : FindNative();
    }

    /// <summary>Gives no warning.</summary>
    public bool HasParameter(string name) => Native->IndexOf(world.HashOf(name)) >= 0;

    public void SetFloat(string name, float value) => Write(name, ParameterType.Float, BitConverter.SingleToUInt32Bits(value));

    public void SetInt(string name, int value) => Write(name, ParameterType.Int, (uint)value);

    public void SetBool(string name, bool value) => Write(name, ParameterType.Bool, Flag(value));

    /// <summary>Every layer sees a trigger in the animator's next step, which then clears it, used or not.</summary>
    public void SetTrigger(string name) => Write(name, ParameterType.Trigger, 1);

    /// <summary>Takes back a trigger that no step has seen yet.</summary>
    public void ResetTrigger(string name) => Write(name, ParameterType.Trigger, 0);

    public float GetFloat(string name) => BitConverter.UInt32BitsToSingle(Read(name, ParameterType.Float, ParameterType.Float));

    public int GetInt(string name) => (int)Read(name, ParameterType.Int, ParameterType.Int);

    /// <summary>Reads a trigger too.</summary>
    public bool GetBool(string name) => Read(name, ParameterType.Bool, ParameterType.Trigger) != 0;

    /// <summary>The state's name: from the frame in which a transition fires, its destination's.</summary>
    public string CurrentState(int layer = 0)
    {
        NativeText name = AnimationCalls.CurrentState(Self, layer);
        return name.Size == 0 ? "" : WorldBridge.Current.Read(name);
    }

    /// <summary>The place in the current state's clip, from 0 to 1. It wraps in a looping clip, and stops at the end in any other.</summary>
    public float StateProgress(int layer = 0) => Status(layer).Progress;

    /// <summary>The whole passes through the current state's looping clip, in either direction.</summary>
    public long StateLoops(int layer = 0) => Status(layer).Loops;

    /// <summary>Whether the current state is still fading in.</summary>
    public bool IsInTransition(int layer = 0) => Status(layer).Blend < 1;

    /// <summary>Gives no warning.</summary>
    public bool HasState(string state, int layer = 0)
    {
        using var text = new Utf8(state, stackalloc byte[Utf8.StackSize]);
        return AnimationCalls.HasState(Self, text.Text, layer) != 0;
    }

    /// <summary>
    /// Enters a state in the animator's next step, in place of any transition, at a fraction of its clip.
    /// A looping state that plays already goes on, unless a progress is given.
    /// </summary>
    public void Play(string state, int layer = 0, float? progress = null) => CrossFade(state, 0, layer, progress);

    /// <summary>The same as <see cref="Play"/>, fading over <paramref name="seconds"/>.</summary>
    public void CrossFade(string state, float seconds, int layer = 0, float? progress = null)
    {
        using var text = new Utf8(state, stackalloc byte[Utf8.StackSize]);
        float given = progress ?? 0;
        AnimationCalls.CrossFade(Self, text.Text, seconds, layer, progress is null ? null : &given);
    }

    /// <summary>Holds clip time for a while, then adds all the held time at once. Transitions go on.</summary>
    public void StopAnimation(float seconds) => AnimationCalls.StopAnimation(Self, seconds);

    public float GetLayerWeight(int layer) => AnimationCalls.LayerWeight(Self, layer);

    /// <summary>The weight is clamped to between 0 and 1.</summary>
    public void SetLayerWeight(int layer, float weight) => AnimationCalls.SetLayerWeight(Self, layer, weight);

    public bool GetUseLayer(int layer) => AnimationCalls.UsesLayer(Self, layer) != 0;

    /// <summary>False leaves the layer out of the pose, except while it fades between states.</summary>
    public void SetUseLayer(int layer, bool use) => AnimationCalls.SetUseLayer(Self, layer, Flag(use));

    /// <summary>Gives no warning.</summary>
    public bool HasBone(string name)
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        return AnimationCalls.HasBone(Self, text.Text) != 0;
    }

    /// <summary>A joint in world space, as of the animator's last step. The entity's own matrix if there is no such joint.</summary>
    public Matrix4x4 GetBoneMatrix(string name)
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        Matrix4x4 matrix;
        AnimationCalls.BoneMatrix(Self, text.Text, &matrix);
        return matrix;
    }

    /// <summary>All root motion since the last call, for a controller that moves in <c>FixedUpdate</c>.</summary>
    public RootMotion TakeRootMotion() => ReadMotion(AnimationCalls.TakeRootMotion);

    [EditorBrowsable(EditorBrowsableState.Never)]
    protected override void ForgetAddresses() => world = default;

    static byte Flag(bool value) => value ? (byte)1 : (byte)0;

    [MethodImpl(MethodImplOptions.NoInlining)]
    ScriptedAnimator* FindNative()
    {
        WorldBridge current = this.RequireWorld();
        native = AnimationCalls.Find(current.Address, this.NativeRef());
        current.NoteHot(native);
        world = current;
        return native;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    uint Read(string name, ParameterType type, ParameterType other)
    {
        ScriptedAnimator* set = Native;
        int index = set->IndexOf(world.HashOf(name));
        if (index >= 0 && (set->Declared[index].Type == type || set->Declared[index].Type == other))
        {
            return set->Values[index];
        }
        WarnOfParameter(name, type);
        return 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void Write(string name, ParameterType type, uint bits)
    {
        ScriptedAnimator* set = Native;
        int index = set->IndexOf(world.HashOf(name));
        if (index >= 0 && set->Declared[index].Type == type)
        {
            set->Changed |= set->Values[index] != bits;
            set->Values[index] = bits;
        }
        else
        {
            WarnOfParameter(name, type);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    void WarnOfParameter(string name, ParameterType type)
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        AnimationCalls.WarnOfParameter(Self, text.Text, type);
    }

    LayerStatus Status(int layer)
    {
        LayerStatus status;
        AnimationCalls.Status(Self, layer, &status);
        return status;
    }

    RootMotion ReadMotion(delegate* unmanaged<nint, RootMotion*, void> read)
    {
        RootMotion motion;
        read(Self, &motion);
        return motion;
    }
}
