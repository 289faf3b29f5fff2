// What a game asks of its playback: sources, one-shots and music.

#include "audio/playback.hpp"

#include <fmt/format.h>

namespace creator {
namespace {

using audio::Play;
using audio::Playback;
using audio::Role;

/// The change of a fade in a second, or 0 for none.
float fade_rate_of(float seconds)
{
    return seconds > 1e-3F ? 1 / std::min(seconds, 1e6F) : 0;
}

} // namespace

void SoundSource::play()
{
    Playback& playback = Playback::of(world());
    if (!world().is_active(component())) {
        playback.complain(
            {Severity::Warning,
             {},
             fmt::format("the sound source of '{}' is disabled, so it does not play", world().name(entity())),
             "enable it and its entity first, or play a one-shot"});
        return;
    }
    on_disable();
    if (Play* play = playback.start(clip, Role::Source, *this, component())) {
        play->loops = loop;
    }
}

void SoundSource::play_one_shot(std::string_view one_shot, float volume_scale)
{
    if (Play* play = Playback::of(world()).start(one_shot, Role::OneShot, *this, component())) {
        play->style.volume *= volume_scale;
    }
}

void SoundSource::stop()
{
    for (Play& play : Playback::of(world()).plays) {
        play.is_over = play.is_over || play.source == component();
    }
}

void SoundSource::set_paused(bool paused)
{
    if (Play* play = Playback::of(world()).play_of(component())) {
        play->is_paused = paused;
    }
}

bool SoundSource::is_paused() const
{
    const Play* play = Playback::of(world()).play_of(component());
    return play != nullptr && play->is_paused;
}

bool SoundSource::is_playing() const
{
    const Play* play = Playback::of(world()).play_of(component());
    return play != nullptr && !play->is_paused;
}

double SoundSource::time() const
{
    const Play* play = Playback::of(world()).play_of(component());
    return play != nullptr ? play->seconds : 0;
}

void SoundSource::seek(double seconds)
{
    Playback& playback = Playback::of(world());
    if (Play* play = playback.play_of(component())) {
        play->loops = loop;
        playback.seek(*play, seconds);
    }
}

void SoundSource::awake()
{
    // Decoding now keeps the pause out of the frame in which it is first played.
    const ComponentTemplate* record = world().source_of(component());
    if (const DataNode* key = record != nullptr ? record->data.find("clipKey") : nullptr) {
        Playback::of(world()).find_clip(key->text, true);
    }
}

void SoundSource::on_enable()
{
    // Before its start, whatever has made it may still be setting it up.
    if (world().is_ticking(component())) {
        start();
    }
}

void SoundSource::start()
{
    if (play_on_start && Playback::of(world()).play_of(component()) == nullptr) {
        play();
    }
}

void SoundSource::on_disable()
{
    if (Play* play = Playback::of(world()).play_of(component())) {
        play->is_over = true;
    }
}

void play_sound(World& world, std::string_view clip, const SoundStyle& style, Vec3 place)
{
    if (Play* play = Playback::of(world).start(clip, Role::OneShot, style)) {
        play->place = place;
    }
}

void stop_sounds(World& world, SoundBus bus)
{
    for (Play& play : Playback::of(world).plays) {
        play.is_over = play.is_over || play.style.bus == bus;
    }
}

double sound_length(World& world, std::string_view clip)
{
    const audio::NamedClip& named = Playback::of(world).find_clip(clip);
    return named.clip ? named.clip->seconds() : 0;
}

void play_music(World& world, std::string_view clip, const MusicOptions& options)
{
    Playback& playback = Playback::of(world);
    Play* music = playback.music();
    if (music == nullptr || music->named->clip != playback.find_clip(clip).clip) {
        stop_music(world, options.fade_seconds);
        music = playback.start(clip, Role::Music, {.bus = SoundBus::Music, .priority = 0});
        if (music == nullptr) {
            return;
        }
        music->fade_rate = fade_rate_of(options.fade_seconds);
        music->fade = music->fade_rate > 0 ? 0 : 1;
    }
    music->style.volume = options.volume;
    music->loops = options.loop;
}

void stop_music(World& world, float fade_seconds)
{
    const float rate = fade_rate_of(fade_seconds);
    for (Play& play : Playback::of(world).plays) {
        if (play.role == Role::Music || play.role == Role::FormerMusic) {
            play.role = Role::FormerMusic;
            play.fade_rate = std::min(play.fade_rate, -rate);
            play.is_over = play.is_over || rate == 0;
        }
    }
}

std::string_view playing_music(World& world)
{
    const Play* music = Playback::of(world).music();
    return music != nullptr ? std::string_view(music->named->name) : std::string_view();
}

double music_time(World& world)
{
    const Play* music = Playback::of(world).music();
    return music != nullptr ? music->seconds : 0;
}

SoundMix& SoundMix::of(World& world)
{
    return Playback::of(world).mix;
}

} // namespace creator
