#include "audio/script_bindings.hpp"

#include "audio/playback.hpp"

namespace creator::audio {
namespace {

/// An entity may have several, so scripts name the component. They have checked that it is alive.
SoundSource& source_at(World& world, ComponentRef component)
{
    return *static_cast<SoundSource*>(world.instance_of(component).object);
}

/// Whether the call left a complaint, which the script then takes.
template <class Call>
bool complains(World& world, const Call& call)
{
    const std::vector<Diagnostic>& complaints = Playback::of(world).complaints;
    const std::size_t before = complaints.size();
    call();
    return complaints.size() > before;
}

void bind_sources(HostBindings& bindings)
{
    bindings.function("SoundCalls.Play", [](World& world, ComponentRef source) {
        return complains(world, [&] { source_at(world, source).play(); });
    });
    bindings.function("SoundCalls.PlayOneShot",
                      [](World& world, ComponentRef source, std::string_view clip, float volume) {
                          return complains(world, [&] { source_at(world, source).play_one_shot(clip, volume); });
                      });
    bindings.function("SoundCalls.Stop", [](World& world, ComponentRef source) { source_at(world, source).stop(); });
    bindings.function("SoundCalls.SetPaused", [](World& world, ComponentRef source, bool paused) {
        source_at(world, source).set_paused(paused);
    });
    bindings.function("SoundCalls.IsPaused",
                      [](World& world, ComponentRef source) { return source_at(world, source).is_paused(); });
    bindings.function("SoundCalls.IsPlaying",
                      [](World& world, ComponentRef source) { return source_at(world, source).is_playing(); });
    bindings.function("SoundCalls.Time",
                      [](World& world, ComponentRef source) { return source_at(world, source).time(); });
    bindings.function("SoundCalls.Seek", [](World& world, ComponentRef source, double seconds) {
        source_at(world, source).seek(seconds);
    });
}

void bind_free_sounds(HostBindings& bindings)
{
    bindings.function("SoundCalls.PlayAlone",
                      [](World& world, std::string_view clip, float volume, float pitch, SoundBus bus,
                         std::int32_t priority, bool spatial, Vec3 place, float nearest, float farthest) {
                          const SoundStyle style{.bus = bus,
                                                 .volume = volume,
                                                 .pitch = pitch,
                                                 .priority = priority,
                                                 .spatial = spatial,
                                                 .min_distance = nearest,
                                                 .max_distance = farthest};
                          return complains(world, [&] { play_sound(world, clip, style, place); });
                      });
    bindings.function("SoundCalls.StopBus", stop_sounds);
    bindings.function("SoundCalls.Length", [](World& world, std::string_view clip, double& seconds) {
        return complains(world, [&] { seconds = sound_length(world, clip); });
    });
    bindings.function("SoundCalls.PlayMusic",
                      [](World& world, std::string_view clip, float fade, float volume, bool loop) {
                          return complains(world, [&] { play_music(world, clip, {fade, volume, loop}); });
                      });
    bindings.function("SoundCalls.StopMusic", stop_music);
    bindings.function("SoundCalls.Music", playing_music);
    bindings.function("SoundCalls.MusicTime", music_time);
}

void bind_mix(HostBindings& bindings)
{
    bindings.function("SoundCalls.MasterVolume", [](World& world) { return SoundMix::of(world).master_volume; });
    bindings.function("SoundCalls.SetMasterVolume", [](World& world, float volume) {
        SoundMix::of(world).master_volume = within(volume, 0, greatest_volume, 1);
    });
    bindings.function("SoundCalls.BusVolume",
                      [](World& world, SoundBus bus) { return SoundMix::of(world)[bus].volume; });
    bindings.function("SoundCalls.SetBusVolume", [](World& world, SoundBus bus, float volume) {
        SoundMix::of(world)[bus].volume = within(volume, 0, greatest_volume, 1);
    });
    bindings.function("SoundCalls.IsBusPaused",
                      [](World& world, SoundBus bus) { return SoundMix::of(world)[bus].is_paused; });
    bindings.function("SoundCalls.SetBusPaused",
                      [](World& world, SoundBus bus, bool paused) { SoundMix::of(world)[bus].is_paused = paused; });
    bindings.function("SoundCalls.Listener", [](World& world) { return SoundMix::of(world).listener; });
    bindings.function("SoundCalls.SetListener",
                      [](World& world, EntityRef entity) { SoundMix::of(world).listener = entity; });
    bindings.function("SoundCalls.ListenerVelocity",
                      [](World& world) { return SoundMix::of(world).listener_velocity; });
    bindings.function("SoundCalls.SetListenerVelocity",
                      [](World& world, Vec3 velocity) { SoundMix::of(world).listener_velocity = velocity; });
}

} // namespace

void bind_sound(HostBindings& bindings)
{
    bind_sources(bindings);
    bind_free_sounds(bindings);
    bind_mix(bindings);
    bindings.function("SoundCalls.ComplaintCause",
                      [](World& world) { return Playback::of(world).complaints.back().cause; });
    bindings.function("SoundCalls.TakeComplaint", [](World& world, bool& is_error) {
        std::vector<Diagnostic>& complaints = Playback::of(world).complaints;
        std::string remedy = std::move(complaints.back().remedy);
        is_error = complaints.back().severity == Severity::Error;
        complaints.pop_back();
        return remedy;
    });
}

} // namespace creator::audio
