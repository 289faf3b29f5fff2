#include "audio/playback.hpp"
#include "audio/script_bindings.hpp"

#include <algorithm>

namespace creator {

void describe(EnumBuilder<SoundBus>& bus)
{
    bus.choice("Music", SoundBus::Music)
        .choice("Effects", SoundBus::Effects)
        .choice("Player", SoundBus::Player)
        .choice("Monster", SoundBus::Monster)
        .choice("UI", SoundBus::UI);
}

void describe(EnumBuilder<Rolloff>& rolloff)
{
    rolloff.choice("Linear", Rolloff::Linear).choice("Inverse", Rolloff::Inverse).choice("Curve", Rolloff::Curve);
}

void describe(StructBuilder<RolloffPoint>& point)
{
    point.field("distance", &RolloffPoint::distance).field("gain", &RolloffPoint::gain);
}

namespace audio {
namespace {

void install_audio(World& world)
{
    Playback::install(world);
    register_component<SoundSource>(world, "SoundComponent")
        .unhashed()
        .field("clipKey", &SoundSource::clip)
        .asset(std::string(sound_kind.name))
        .field("bus", &SoundStyle::bus)
        .field("volume", &SoundStyle::volume)
        .slider(0, greatest_volume)
        .field("pitch", &SoundStyle::pitch)
        .slider(0.01, 4)
        .field("priority", &SoundStyle::priority)
        .tooltip("When voices run out, the lowest numbers are heard")
        .field("loop", &SoundSource::loop)
        .field("playOnStart", &SoundSource::play_on_start)
        .field("spatial", &SoundStyle::spatial)
        .header("In space")
        .field("spatialBlend", &SoundStyle::spatial_blend)
        .slider(0, 1)
        .field("rolloff", &SoundStyle::rolloff)
        .field("minDistance", &SoundStyle::min_distance)
        .field("maxDistance", &SoundStyle::max_distance)
        .field("localRolloffCurve", &SoundStyle::curve)
        .field("velocity", &SoundStyle::velocity)
        .tooltip("Metres a second, for the Doppler effect");
}

Setting voice_setting(std::string name, std::int32_t usual, std::string tooltip)
{
    DataType count = FieldType::Int;
    count.least = 1;
    count.greatest = 256;
    return {{.name = std::move(name), .type = count, .tooltip = std::move(tooltip)}, usual};
}

void attach_audio(World& world, const std::shared_ptr<Project>& project)
{
    const ProjectSettings settings = project->settings();
    Playback::of(world).limits = {std::get<std::int32_t>(settings.get("audio.voices")),
                                  std::get<std::int32_t>(settings.get("audio.effectVoices"))};
    on_assets_changed(world, [](World& changed, std::span<const AssetFile> files) {
        if (std::ranges::count(files, sound_kind, &AssetFile::kind) != 0) {
            Playback::of(changed).reload_clips();
        }
    });
}

std::vector<Counter> count_sounds(World& world)
{
    const Playback& playback = Playback::of(world);
    const auto playing = std::ranges::count(playback.plays, false, &Play::is_over);
    return {{"sounds/started", playback.started}, {"sounds/playing", static_cast<std::uint64_t>(playing)}};
}

} // namespace
} // namespace audio

constinit const AssetKind sound_kind{
    .name = "sound", .extensions = ".wav .ogg .flac .mp3", .check_binary = audio::check_clip};

Module audio_module()
{
    return {.name = "audio",
            .asset_kinds = {sound_kind},
            .install = audio::install_audio,
            .attach = audio::attach_audio,
            .counters = audio::count_sounds,
            .assembly = CREATOR_MODULE_ASSEMBLY,
            .bind = audio::bind_sound,
            .settings = {audio::voice_setting("voices", audio::VoiceLimits().all, "The most sounds heard at once"),
                         audio::voice_setting("effectVoices", audio::VoiceLimits().effects,
                                              "The most of them on the bus Effects")}};
}

} // namespace creator
