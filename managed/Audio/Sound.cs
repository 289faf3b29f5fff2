namespace CreatorEngine;

/// <summary>A group of sounds with one volume.</summary>
public enum SoundBus : byte { Music, Effects, Player, Monster, UI }

/// <summary>Sounds that need no entity, the music, and the volumes. A clip is the name of a sound file.</summary>
public static class Sound
{
    /// <summary>A linear gain over all buses, from 0 to 4.</summary>
    public static float MasterVolume
    {
        get => SoundCalls.MasterVolume();
        set => SoundCalls.SetMasterVolume(value);
    }

    /// <summary>While this is no living entity the main camera listens, and without one the origin.</summary>
    public static Entity Listener
    {
        get => SoundCalls.Listener();
        set => SoundCalls.SetListener(value);
    }

    /// <summary>In metres a second, for the Doppler effect.</summary>
    public static Vector3 ListenerVelocity
    {
        get => SoundCalls.ListenerVelocity();
        set => SoundCalls.SetListenerVelocity(value);
    }

    /// <summary>The clip that <see cref="PlayMusic"/> is playing, or empty.</summary>
    public static string Music => SoundCalls.Music();

    /// <summary>Seconds into the music.</summary>
    public static float MusicTime => (float)SoundCalls.MusicTime();

    /// <summary>Plays a clip once, as it was recorded.</summary>
    public static void Play(string clip, float volume = 1, float pitch = 1, SoundBus bus = SoundBus.Effects, int priority = 128) =>
        SoundCalls.Check(SoundCalls.PlayAlone(clip, volume, pitch, SoundCalls.Known(bus), priority, false, default, 0, 0));

    /// <summary>Plays a clip once, from a point of the world. It fades with the inverse of the distance, between the two given.</summary>
    public static void PlayAt(
        string clip, Vector3 point, float volume = 1, float pitch = 1, SoundBus bus = SoundBus.Effects, int priority = 128, float minDistance = 1, float maxDistance = 50) =>
        SoundCalls.Check(SoundCalls.PlayAlone(clip, volume, pitch, SoundCalls.Known(bus), priority, true, point, minDistance, maxDistance));

    /// <summary>Replaces the music, which goes on across scenes. Music that is already playing is not restarted.</summary>
    public static void PlayMusic(string clip, float fadeSeconds = 0, float volume = 1, bool loop = true) =>
        SoundCalls.Check(SoundCalls.PlayMusic(clip, fadeSeconds, volume, loop));

    public static void StopMusic(float fadeSeconds = 0) => SoundCalls.StopMusic(fadeSeconds);

    /// <summary>Stops all that plays on a bus.</summary>
    public static void Stop(SoundBus bus) => SoundCalls.StopBus(SoundCalls.Known(bus));

    /// <summary>A linear gain, from 0 to 4.</summary>
    public static float GetVolume(SoundBus bus) => SoundCalls.BusVolume(SoundCalls.Known(bus));

    /// <summary>A linear gain, from 0 to 4.</summary>
    public static void SetVolume(SoundBus bus, float volume) => SoundCalls.SetBusVolume(SoundCalls.Known(bus), volume);

    public static bool IsPaused(SoundBus bus) => SoundCalls.IsBusPaused(SoundCalls.Known(bus));

    /// <summary>A paused bus's sounds keep their places, and new ones wait.</summary>
    public static void SetPaused(SoundBus bus, bool paused) => SoundCalls.SetBusPaused(SoundCalls.Known(bus), paused);

    /// <summary>In seconds; 0 if it cannot be played. It loads the clip, so that its first play has no pause.</summary>
    public static float LengthOf(string clip)
    {
        SoundCalls.Check(SoundCalls.Length(clip, out double seconds));
        return (float)seconds;
    }
}
