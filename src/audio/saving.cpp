// What a snapshot holds of a world's sound.

#include "audio/playback.hpp"

#include <creator/input.hpp>

#include <fmt/format.h>

namespace creator::audio {
namespace {

void visit_style(SoundStyle& style, StateVisitor& visitor)
{
    visitor.value("bus", style.bus);
    visitor.value("volume", style.volume);
    visitor.value("pitch", style.pitch);
    visitor.value("priority", style.priority);
    visitor.value("spatial", style.spatial);
    visitor.value("blend", style.spatial_blend);
    visitor.value("rolloff", style.rolloff);
    visitor.value("min distance", style.min_distance);
    visitor.value("max distance", style.max_distance);
    visitor.list("curve", style.curve);
    visitor.value("velocity", style.velocity);
}

} // namespace

void Playback::visit_state(StateVisitor& visitor)
{
    if (!visitor.wants_unhashed()) {
        return;
    }
    visitor.value("started", started);
    visitor.value("samples due", samples_due_);
    samples_due_ = std::abs(samples_due_) <= 0.5 ? samples_due_ : 0;
    // Volumes are the player's settings, which loading a game leaves alone, as it does their bindings.
    const bool loads_game = visitor.restores() && !world_->resource<Input>().restores_whole();
    const auto visit_volume = [&](std::string_view name, float& volume) {
        float of_save = volume;
        visitor.value(name, loads_game ? of_save : volume);
    };
    visit_volume("master volume", mix.master_volume);
    visitor.value("listener", mix.listener);
    visitor.value("listener velocity", mix.listener_velocity);
    for (SoundMix::Bus& bus : mix.buses) {
        visit_volume("bus volume", bus.volume);
        visitor.value("bus paused", bus.is_paused);
    }
    visitor.list("plays", plays, [&](Play& play) { visit_play(play, visitor); });
}

void Playback::visit_play(Play& play, StateVisitor& visitor)
{
    std::string clip = play.named != nullptr ? play.named->name : "";
    visitor.text("clip", clip);
    visitor.value("role", play.role);
    visitor.value("source", play.source);
    visit_style(play.style, visitor);
    visitor.value("place", play.place);
    visitor.value("seconds", play.seconds);
    visitor.value("drift", play.drift);
    visitor.value("loops", play.loops);
    visitor.value("paused", play.is_paused);
    visitor.value("fade", play.fade);
    visitor.value("fade rate", play.fade_rate);
    visitor.value("over", play.is_over);
    if (!visitor.restores()) {
        return;
    }
    visitor.require(play.role <= Role::FormerMusic && play.style.bus <= SoundBus::UI, "plays");
    play.named = &find_clip(clip, true);
    if (!play.named->clip) {
        visitor.lose(fmt::format("the clip '{}' is gone", clip));
        play.is_over = true;
    }
}

void Playback::before_restore(World& /*world*/)
{
    plays.clear();
}

void Playback::after_restore(World& world)
{
    const ComponentType* sources = world.find_type(typeid(SoundSource));
    for (Play& play : plays) {
        if (play.role == Role::Source && (!world.is_alive(play.source) || world.type_of(play.source) != sources)) {
            play.is_over = true;
        }
        if (!play.is_over) {
            const double drift = play.drift;
            seek(play, play.seconds);
            play.drift = std::abs(drift) < 1e6 ? drift : 0;
        }
    }
    tidy();
}

} // namespace creator::audio
