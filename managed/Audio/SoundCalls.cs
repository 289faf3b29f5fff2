using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>Those that name a clip answer whether they left a complaint, for <see cref="Check"/>.</summary>
internal static partial class SoundCalls
{
    /// <summary>Reports a complaint at the script's line.</summary>
    public static void Check(bool hasComplained)
    {
        if (hasComplained)
        {
            string cause = ComplaintCause();
            string remedy = TakeComplaint(out bool isError);
            BadCalls.Report(isError ? Severity.Error : Severity.Warning, cause, remedy);
        }
    }

    public static SoundBus Known(SoundBus bus) => bus <= SoundBus.UI ? bus : throw new ArgumentOutOfRangeException(nameof(bus), "this is no member of SoundBus");

    [HostFunction] public static partial bool Play(ComponentRef source);
    [HostFunction] public static partial bool PlayOneShot(ComponentRef source, string clip, float volume);
    [HostFunction] public static partial void Stop(ComponentRef source);
    [HostFunction] public static partial void SetPaused(ComponentRef source, bool paused);
    [HostFunction] public static partial bool IsPaused(ComponentRef source);
    [HostFunction] public static partial bool IsPlaying(ComponentRef source);
    [HostFunction] public static partial double Time(ComponentRef source);
    [HostFunction] public static partial void Seek(ComponentRef source, double seconds);

    [HostFunction] public static partial bool PlayAlone(string clip, float volume, float pitch, SoundBus bus, int priority, bool spatial, Vector3 place, float nearest, float farthest);
    [HostFunction] public static partial void StopBus(SoundBus bus);
    [HostFunction] public static partial bool Length(string clip, out double seconds);
    [HostFunction] public static partial bool PlayMusic(string clip, float fade, float volume, bool loop);
    [HostFunction] public static partial void StopMusic(float fade);
    [HostFunction] public static partial string Music();
    [HostFunction] public static partial double MusicTime();

    [HostFunction] public static partial float MasterVolume();
    [HostFunction] public static partial void SetMasterVolume(float volume);
    [HostFunction] public static partial float BusVolume(SoundBus bus);
    [HostFunction] public static partial void SetBusVolume(SoundBus bus, float volume);
    [HostFunction] public static partial bool IsBusPaused(SoundBus bus);
    [HostFunction] public static partial void SetBusPaused(SoundBus bus, bool paused);
    [HostFunction] public static partial Entity Listener();
    [HostFunction] public static partial void SetListener(Entity entity);
    [HostFunction] public static partial Vector3 ListenerVelocity();
    [HostFunction] public static partial void SetListenerVelocity(Vector3 velocity);

    [HostFunction] private static partial string ComplaintCause();
    [HostFunction] private static partial string TakeComplaint(out bool isError);
}
