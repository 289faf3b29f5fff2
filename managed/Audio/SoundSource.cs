using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>How a spatial sound fades with distance.</summary>
public enum Rolloff : byte { Linear, Inverse, Curve }

/// <summary>Plays clips on an entity. A number outside its range counts as the nearest inside.</summary>
[HostComponent("SoundComponent")]
public sealed partial class SoundSource : NativeComponent
{
    /// <summary>The name of a sound file, for the next <see cref="Play"/>.</summary>
    [HostField("clipKey")]
    public partial string Clip { get; set; }

    public partial SoundBus Bus { get; set; }

    /// <summary>A linear gain, from 0 to 4.</summary>
    public partial float Volume { get; set; }

    /// <summary>The speed, from 0.01 to 4.</summary>
    public partial float Pitch { get; set; }

    /// <summary>When voices run out, the lowest numbers are heard.</summary>
    public partial int Priority { get; set; }

    public partial bool Loop { get; set; }

    /// <summary>Also whenever it is enabled again.</summary>
    public partial bool PlayOnStart { get; set; }

    /// <summary>Whether it is heard from its entity's place.</summary>
    public partial bool Spatial { get; set; }

    /// <summary>From 0, as if it were not spatial, to 1.</summary>
    public partial float SpatialBlend { get; set; }

    public partial Rolloff Rolloff { get; set; }

    /// <summary>Nearer than this, it is at its full volume.</summary>
    public partial float MinDistance { get; set; }

    /// <summary>Beyond this, it fades no further.</summary>
    public partial float MaxDistance { get; set; }

    /// <summary>In metres a second, for the Doppler effect.</summary>
    public partial Vector3 Velocity { get; set; }

    /// <summary>Whether what <see cref="Play"/> started is under way and not paused. No device, bus or lack of voices changes it.</summary>
    public bool IsPlaying => SoundCalls.IsPlaying(Living);

    public bool IsPaused => SoundCalls.IsPaused(Living);

    /// <summary>Seconds into what <see cref="Play"/> started. Set it after that call.</summary>
    public float Time
    {
        get => (float)SoundCalls.Time(Living);
        set => SoundCalls.Seek(Living, value);
    }

    ComponentRef Living
    {
        get
        {
            _ = this.RequireWorld();
            return this.NativeRef();
        }
    }

    /// <summary>Plays <see cref="Clip"/> from its start, until it ends or the source is disabled or destroyed.</summary>
    public void Play() => SoundCalls.Check(SoundCalls.Play(Living));

    /// <summary>Plays a clip once, beside all else, with the source's present settings. It follows the entity, and outlives it.</summary>
    public void PlayOneShot(string clip, float volumeScale = 1) => SoundCalls.Check(SoundCalls.PlayOneShot(Living, clip, volumeScale));

    /// <summary>Plays <see cref="Clip"/> as a one-shot.</summary>
    public void PlayOneShot() => PlayOneShot(Clip);

    /// <summary>Stops its one-shots too.</summary>
    public void Stop() => SoundCalls.Stop(Living);

    /// <summary>Holds what <see cref="Play"/> started at its place.</summary>
    public void Pause() => SoundCalls.SetPaused(Living, true);

    public void Resume() => SoundCalls.SetPaused(Living, false);
}
